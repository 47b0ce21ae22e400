import type { RelPatternCount } from "../../graph/profile/patterns.ts";
import type { PopulationProfile } from "../../graph/profile/profile.ts";
import { type Cypher, cypher, id, join } from "../../graph/cypher.ts";
import type { Graph } from "../../graph/graph.ts";
import { formatCount } from "../../values/text.ts";
import type { Value } from "../../values/value.ts";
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
  const pairs = opposed.slice(0, MAX_PAIRS);
  // Ends with two labels show the same relationships under several pairs.
  const firsts = pairs.length > 1 ? await firstReversed(graph, population, pairs) : [];
  const alike = Map.groupBy(pairs, ({ from, to }, index) => `${firsts[index]} ${count(to, from)}`);
  return [...alike.values()].map(([pair]) => reversal(population, pair, count(pair.to, pair.from)));
}

// For each pair, the lowest `id()` of a relationship that points against it.
async function firstReversed(
  graph: Graph,
  population: PopulationProfile,
  pairs: Labelled[],
): Promise<Value[]> {
  const anyAt = (end: "from" | "to"): Cypher =>
    join([...new Set(pairs.map((pair) => pair[end]))].map(id), "|");
  const firsts = pairs.map(({ from, to }) =>
    cypher`min(CASE WHEN a:${id(to)} AND b:${id(from)} THEN id(r) END)`
  );
  const [[ids]] = await graph.query(
    cypher`MATCH (a:${anyAt("to")})-[r:${id(population.name)}]->(b:${anyAt("from")})
RETURN [${join(firsts, ", ")}]`,
  );
  return ids as Value[];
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
