import type { Condition, LinkCondition } from "../conditions/condition.ts";
import type { Graph } from "../graph.ts";
import type { RowCount } from "../offenders.ts";
import { nodes } from "../population.ts";
import type { DegreeOptions } from "../conditions/links.ts";

/** Tests the relationships of each node with a label, or of those `among` them. */
export async function scanDegrees(
  graph: Graph,
  label: string,
  ok: LinkCondition,
  among?: Condition,
): Promise<RowCount> {
  const { links } = ok;
  return await graph.scan({
    population: nodes(label),
    among,
    ok: { ...ok, farLabelImplied: await farLabelIsImplied(graph, links) },
    shows: { kind: "degree", links },
  });
}

// Whether the count store shows that every relationship of the type leads to the far label.
async function farLabelIsImplied(graph: Graph, links: DegreeOptions): Promise<boolean> {
  const { direction, rel_type: type, to_label: label } = links;
  if (label == null) return true;
  const [all, ...labelled] = await Promise.all([
    graph.countRels({ type }),
    ...direction === "in" ? [] : [graph.countRels({ type, to: label })],
    ...direction === "out" ? [] : [graph.countRels({ type, from: label })],
  ]);
  return graph.unchanged() && labelled.every((count) => count === all);
}
