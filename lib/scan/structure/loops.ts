import { cypher, id } from "../../graph/cypher.ts";
import { linksOf } from "../../graph/measure/histogram.ts";
import type { DegreeProfile } from "../../graph/profile/degree_tally.ts";
import type { PopulationProfile } from "../../graph/profile/profile.ts";
import { words } from "../names.ts";
import { nameWords } from "../../evidence/personal.ts";
import { type Observation, ruleOn } from "../observation.ts";

/** The share of a type that may be loops, for that to be surely a defect, and to be one at all. */
const MAX_LOOPS = { sure: 0.02, doubtful: 0.25 };
/** Nothing is its own parent, so under such a name even a larger share is a defect. */
const HIERARCHIES = words(
  "parent child reports manages part subclass subcategory sub next contains",
);

/** The relationships of a type that end where they start. `links` are its degrees. */
export function observeLoops(population: PopulationProfile, links?: DegreeProfile): Observation[] {
  if (!links) return [];
  // A loop counts in both directions, but only once in `both`.
  const count = linksOf(links.out) + linksOf(links.in) - linksOf(links.both);
  const share = count / population.count;
  if (count <= 0 || share > MAX_LOOPS.doubtful) return [];
  const isHierarchy = nameWords(population.name).some((word) => HIERARCHIES.has(word));
  const query = cypher`MATCH (a)-[r:${id(population.name)}]->(a) WITH r, null AS value`;
  return [{
    population,
    topic: "no-self-loops",
    assertion: ruleOn(population, "assert", { condition: "startNode(r) <> endNode(r)" }),
    basis: {
      kind: "self_loops",
      offenders: { population, count, query },
      population: population.count,
      complaint: "end at the node where they start",
      doubtful: count > 1 && share > MAX_LOOPS.sure && !isHierarchy,
    },
  }];
}
