import { type Cypher, cypher, id } from "../cypher.ts";
import type { Graph, Read, RowTest } from "../graph.ts";

/** Whether `r` runs from a node with one label to a node with another. */
export function joins({ ends: [start, end] }: Read, from: string, to: string): Cypher {
  return cypher`(${start}:${id(from)} AND ${end}:${id(to)})`;
}

/** Shows the labels at both ends of `r`. */
export const END_LABELS: RowTest["shows"] = {
  value: () => cypher`{from: labels(startNode(r)), to: labels(endNode(r))}`,
};

/** How many relationships of a type join two labels, if the count store can tell. */
export async function countJoining(
  graph: Graph,
  type: string,
  from: string,
  to: string,
): Promise<number | undefined> {
  const [all, starting, ending] = await Promise.all([
    graph.countRels({ type }),
    graph.countRels({ type, from }),
    graph.countRels({ type, to }),
  ]);
  const fewer = Math.min(starting, ending);
  return fewer === 0 || Math.max(starting, ending) === all ? fewer : undefined;
}
