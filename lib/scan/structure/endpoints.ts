import type { RelPatternCount } from "../../graph/profile/patterns.ts";
import type { PopulationProfile } from "../../graph/profile/profile.ts";
import { type Cypher, cypher, id, join } from "../../graph/cypher.ts";
import type { Graph } from "../../graph/graph.ts";
import { ENDS_COST, endsAmong } from "../../graph/measure/ends.ts";
import { nodes } from "../../graph/population.ts";
import { formatCount } from "../../values/text.ts";
import type { LabelTree } from "../labels.ts";
import type { Observation } from "../observation.ts";

type Labelled = RelPatternCount & { from: string; to: string };

const MAX_PAIRS = 8;
// At most this many point backwards for each that points the usual way.
const MINORITY = 1 / 3;

/** The relationships of a type that point against the rest. */
export async function observeEndpoints(
  graph: Graph,
  population: PopulationProfile,
  patterns: RelPatternCount[],
  labels: LabelTree,
): Promise<Observation[]> {
  const labelled = patterns.filter((it): it is Labelled => it.from !== null && it.to !== null)
    .sort((a, b) => b.count - a.count);
  const counts = new Map(labelled.map(({ from, to, count }) => [`${from}\0${to}`, count]));
  const count = (from: string, to: string): number => counts.get(`${from}\0${to}`) ?? 0;
  // A type that also joins a label to itself has no habit of direction, as with FOLLOWS.
  const opposed = labelled.filter(({ from, to, count: usual }) =>
    count(to, from) > 0 && count(to, from) <= usual * MINORITY && !count(from, from) &&
    !count(to, to)
  );
  // The pair with the most offenders tells of them, and of equal ones that with the narrowest labels.
  const depthOf = ({ from, to }: Labelled): number =>
    labels.around(nodes(from)).length + labels.around(nodes(to)).length;
  opposed.sort((a, b) => count(b.to, b.from) - count(a.to, a.from) || depthOf(b) - depthOf(a));
  const pairs = opposed.length > 1 ? await withOwnOffenders(graph, population, opposed) : opposed;
  return pairs.slice(0, MAX_PAIRS).map((it) => reversal(population, it, count(it.to, it.from)));
}

// Ends with several labels show the same relationships under several pairs. This keeps each pair
// that has a reversed relationship which no pair before it has.
async function withOwnOffenders(
  graph: Graph,
  { name, count }: PopulationProfile,
  pairs: Labelled[],
): Promise<Labelled[]> {
  const anyAt = (end: "from" | "to"): Cypher =>
    join([...new Set(pairs.map((pair) => pair[end]))].map(id), "|");
  const backwards = cypher`MATCH (:${anyAt("to")})-[r:${id(name)}]->(:${anyAt("from")})`;
  const groups = await endsAmong(graph, [backwards], count / ENDS_COST);
  const firsts = groups.map(({ starts, ends }) =>
    pairs.find(({ from, to }) => starts.includes(to) && ends.includes(from))
  );
  return pairs.filter((pair) => firsts.includes(pair));
}

function reversal(
  population: PopulationProfile,
  { from, to, count: usual }: Labelled,
  count: number,
): Observation {
  const backwards = cypher`MATCH (:${id(to)})-[r:${id(population.name)}]->(:${id(from)})`;
  const query = cypher`${backwards} WITH r, null AS value`;
  const options = { from_label: from, rel_type: population.name, to_label: to };
  return {
    population,
    topic: "direction",
    assertion: { check: "rel_direction", with: options },
    basis: {
      kind: "reversed_rels",
      offenders: { population, count, query },
      population: population.count,
      complaint: `point from ${to} to ${from}, while ${formatCount(usual)} point the other way`,
    },
  };
}
