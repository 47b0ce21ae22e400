import { cypher, raw } from "../cypher.ts";
import type { Graph } from "../graph.ts";
import { matchAll, nodes } from "../population.ts";
import { streamGroups } from "../measure/grouped.ts";
import { profileSizes } from "./sizes.ts";
import { addTo, totalOf } from "../measure/totals.ts";

/** The nodes that have just these labels, which may be none. */
export interface LabelSet {
  labels: string[];
  count: number;
}

/** Each combination of labels that occurs. */
export async function labelSets(graph: Graph): Promise<LabelSet[]> {
  const labels = await profileSizes(graph, "node");
  const size = graph.catalog.nodes;
  // If the sizes add up and every node has a label, then none has two.
  if (totalOf(labels) === size) {
    const unlabelled = await graph.query(cypher`MATCH (n:!%) RETURN 1 LIMIT 1`, size);
    if (unlabelled.length === 0) {
      return labels.map(({ name, count }) => ({ labels: [name], count }));
    }
  }
  const counts = new Map<string, number>();
  await streamGroups(
    graph,
    { rows: matchAll(nodes()), columns: raw("labels(n)"), cost: size },
    ([labels], count) => addTo(counts, JSON.stringify((labels as string[]).sort()), count),
  );
  return [...counts].map(([labels, count]) => ({ labels: JSON.parse(labels), count }));
}
