import type { DegreeProfile } from "../../graph/profile/degree_tally.ts";
import type { PopulationProfile } from "../../graph/profile/profile.ts";
import { cypher, id, raw } from "../../graph/cypher.ts";
import { type Graph, isOutOfMemory } from "../../graph/graph.ts";
import { quantilesOf } from "../../graph/measure/histogram.ts";
import { namesId } from "../names.ts";
import { type Observation, ruleOn } from "../observation.ts";
import {
  type DuplicateGroups,
  duplicateGroups,
  mayHaveDuplicates,
} from "../../graph/measure/duplicates.ts";
import { sameEnds } from "../../graph/measure/duplicate_queries.ts";

/** Up to this share of relationships, repeats are against the habit. */
const RARE = 0.25;
// Both ends in one integer. Two pairs may share one only past two billion nodes.
const ENDS = raw("id(a) % 2147483647 * 2654435761 + id(b)");
const COST_OF_ENDS = 3;

/** Whether relationships of a type repeat one another, against its habit. `own` are its degrees. */
export async function observeParallels(
  graph: Graph,
  population: PopulationProfile,
  own?: DegreeProfile,
): Promise<Observation[]> {
  const names = population.properties.map(({ name }) => name);
  const observed = (properties: string[], basis: Observation["basis"]): Observation[] => {
    const assertion = ruleOn(
      population,
      "no_duplicate_rels",
      properties.length > 0 ? { properties } : {},
    );
    return [{ population, topic: "not-repeated", assertion, basis }];
  };
  const possible = own && quantilesOf(own.out).max > 1 && quantilesOf(own.in).max > 1;
  if (!possible || !await mayShareEnds(graph, population)) {
    return observed(isEvent(population) ? names : [], "No two join the same nodes.");
  }
  const twins = await duplicateGroups(graph, sameEnds(population, names));
  if (twins.members === 0) return observed(names, "No two have the same ends and properties.");
  if (twins.members > RARE * population.count && !looksReloaded(twins, population.count)) return [];
  const found = twins.ids.map((id) => ({ id }));
  return observed(names, {
    kind: "duplicate_rels",
    offenders: { population, count: twins.members, found },
    population: population.count,
    complaint: `have the same ends${names.length > 0 ? " and properties" : ""} as another`,
  });
}

// Ends that a pattern binds cost less than the `startNode(r)` of a search that can be cut into parts.
async function mayShareEnds(graph: Graph, population: PopulationProfile): Promise<boolean> {
  const counting = cypher`MATCH (a)-[:${id(population.name)}]->(b)
RETURN count(*), count(DISTINCT ${ENDS})`;
  try {
    const [[size, distinct]] = await graph.query(counting, population.count * COST_OF_ENDS);
    return size !== distinct;
  } catch (error) {
    if (!isOutOfMemory(error)) throw error;
    return await mayHaveDuplicates(graph, sameEnds(population, []));
  }
}

// Where repeats are the habit, groups come in all sizes. A load that ran again makes equal ones.
function looksReloaded({ members, smallest, largest }: DuplicateGroups, size: number): boolean {
  return smallest === largest || (members === size && largest <= 2 * smallest);
}

// What has a time or an identifier can well happen twice between the same nodes.
function isEvent({ properties }: PopulationProfile): boolean {
  return properties.some(({ name, types }) =>
    namesId(name) || /date|time/i.test(name + Object.keys(types))
  );
}
