import type { RelPatternCount } from "../../graph/profile/patterns.ts";
import type { PopulationProfile } from "../../graph/profile/profile.ts";
import { cypher, id } from "../../graph/cypher.ts";
import type { Graph } from "../../graph/graph.ts";
import { formatCount } from "../../values/text.ts";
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
  const reversed = await Promise.all(
    opposed.slice(0, MAX_PAIRS).map((it) => reversal(graph, population, it, count(it.to, it.from))),
  );
  // Ends with two labels show the same relationships under several pairs.
  const alike = Map.groupBy(reversed, ({ same }) => same);
  return [...alike.values()].map(([first]) => first.seen);
}

async function reversal(
  graph: Graph,
  population: PopulationProfile,
  { from, to, count: usual }: Labelled,
  count: number,
): Promise<{ same: string; seen: Observation }> {
  const backwards = cypher`MATCH (:${id(to)})-[r:${id(population.name)}]->(:${id(from)})`;
  const [[first]] = await graph.query(cypher`${backwards} RETURN min(id(r))`);
  const query = cypher`${backwards} WITH r, null AS value`;
  const options = { from_label: from, rel_type: population.name, to_label: to };
  return {
    same: `${first} ${count}`,
    seen: {
      population,
      topic: "direction",
      assertion: { check: "rel_direction", with: options },
      basis: {
        kind: "reversed_rels",
        offenders: { population, count, query },
        population: population.count,
        complaint: `point from ${to} to ${from}, while ${formatCount(usual)} point the other way`,
      },
    },
  };
}
