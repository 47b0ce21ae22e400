import type { Graph } from "../graph.ts";
import { type Sized, sizesOf, totalsByName } from "../measure/sizes.ts";
import type { Population } from "../population.ts";
import { isOnePassQuicker } from "./batches.ts";

/** What `sizesOf` gives. Of very many labels or types, it reads them in one pass over the members. */
export async function profileSizes(graph: Graph, kind: Population["kind"]): Promise<Sized[]> {
  const names = kind === "node" ? graph.catalog.labels : graph.catalog.types;
  if (!isOnePassQuicker(kind, names.length, graph.catalog)) return await sizesOf(graph, kind);
  const totals = await graph.once(`sizes of each ${kind}`, () => totalsByName(graph, { kind }, []));
  return names.filter((name) => totals.has(name))
    .map((name) => ({ name, count: totals.get(name)! }));
}
