// A row that was loaded twice, where no identifier or name shows it: nodes that have the same
// properties and the same relationships.

import { keysOf } from "../graph/catalog.ts";
import { type Cypher, cypher, raw } from "../graph/cypher.ts";
import { type Graph, isOutOfMemory } from "../graph/graph.ts";
import { matchAll } from "../graph/population.ts";
import { valueKey } from "../values/compare.ts";
import { namesUniqueId } from "./names.ts";
import type { Observation } from "./observation.ts";
import { distinctShare, type Sample } from "./sample.ts";

/** The topic of this finding. */
export const CLONES = "no-clones";

/** The server holds all properties of a label to compare them, so a larger one is left alone. */
const MAX_NODES = 100_000;
const MIN_NODES = 20;
/** Where more than this share have a clone, or fewer than that share differ, nodes may rightly be alike. */
const MAX_CLONED = 0.05;
const MIN_DISTINCT = 0.5;
/** Nodes with no relationship are clones only if they agree in this many properties. */
const MIN_ALIKE = 3;
const COST_OF_NODE = 10;

/** The nodes of a label that nothing tells from another. */
export async function observeClones(graph: Graph, sample: Sample): Promise<Observation[]> {
  const { population } = sample;
  if (keysOf(graph.catalog, population).length > 0 || !mayHaveClones(sample)) return [];
  const clones = cypher`${matchAll(population)}
WITH properties(n) AS values, collect(n) AS alike WHERE size(alike) > 1
UNWIND alike AS n
WITH values, n, COLLECT { MATCH (n)-[r]-(far)
  RETURN [type(r), startNode(r) = n, elementId(far), properties(r)] AS link ORDER BY link } AS links
WITH values, links, labels(n) AS labels, collect(n) AS clones
WHERE size(clones) > 1 AND (size(links) > 0 OR size(keys(values)) >= ${raw(MIN_ALIKE)})
UNWIND clones AS n`;
  const count = await countIfRoom(graph, clones, population.count * COST_OF_NODE);
  if (count === 0) return [];
  return [{
    population,
    topic: CLONES,
    assertion: {
      question: `Does each ${population.name} differ from all others?`,
      query: cypher`${clones}\nRETURN n`.compile().text,
      expect: { empty: true },
    },
    basis: {
      kind: "same_thing",
      offenders: { population, count, query: cypher`${clones}\nWITH n, null AS value` },
      population: population.count,
      complaint: "have the same properties and relationships as another",
      doubtful: count > MAX_CLONED * population.count,
    },
  }];
}

// Nodes that hold long texts may be too much for the server to compare.
async function countIfRoom(graph: Graph, members: Cypher, cost: number): Promise<number> {
  try {
    const [[count]] = await graph.query(cypher`${members}\nRETURN count(*)`, cost);
    return Number(count);
  } catch (error) {
    if (!isOutOfMemory(error)) throw error;
    return 0;
  }
}

function mayHaveClones({ population, properties, columns, ids, whole }: Sample): boolean {
  const { kind, count } = population;
  if (kind !== "node" || count < MIN_NODES || count > MAX_NODES) return false;
  // The sample lacks embeddings, which are costly to compare, and what another label judges.
  if (properties.length < population.properties.length) return false;
  const rows = ids.map((_, at) => valueKey(properties.map((it) => columns.get(it)![at])));
  const distinct = distinctShare(rows);
  if (distinct < 1) return distinct >= MIN_DISTINCT;
  // A partial sample seldom has both of a pair. But a repeated identifier is found as a duplicate.
  return !whole && !properties.some(({ name }) => namesUniqueId(name));
}
