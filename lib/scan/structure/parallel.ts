import type { DegreeProfile } from "../../graph/profile/degree_tally.ts";
import type { PopulationProfile } from "../../graph/profile/profile.ts";
import { type Cypher, cypher, id } from "../../graph/cypher.ts";
import type { Graph } from "../../graph/graph.ts";
import { linksOf, quantilesOf } from "../../graph/measure/histogram.ts";
import { nodes } from "../../graph/population.ts";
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
const COST_OF_LINK = 2;

/** Whether relationships of a type repeat one another, against its habit. `degrees` are over it. */
export async function observeParallels(
  graph: Graph,
  population: PopulationProfile,
  degrees: DegreeProfile[],
): Promise<Observation[]> {
  const own = degrees.find(({ label }) => label === null);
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
  if (!possible || !await mayShareEnds(graph, population, degrees)) {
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

// Going from node to node, the server holds only one node's far ends. That is twice as fast as holding
// all pairs, unless the nodes far outnumber the relationships.
async function mayShareEnds(
  graph: Graph,
  type: PopulationProfile,
  degrees: DegreeProfile[],
): Promise<boolean> {
  const starts = degrees.find((it) => it.label !== null && linksOf(it.out) === type.count);
  const size = starts ? await graph.count(nodes(starts.label!)) : Infinity;
  if (size > type.count) return await mayHaveDuplicates(graph, sameEnds(type, []));
  const population = nodes(starts!.label!);
  const repeats = (slice: Cypher): Cypher =>
    cypher`${graph.members(population, slice)}
WITH n ORDER BY n
MATCH (n)-[:${id(type.name)}]->(far)
WITH n, count(*) AS links, count(DISTINCT far) AS ends WHERE links > ends
RETURN true LIMIT 1`;
  const found = await graph.sliced(population, repeats, COST_OF_LINK * type.count / size);
  return found.length > 0;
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
