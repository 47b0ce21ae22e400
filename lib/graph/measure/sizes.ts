import { type Cypher, cypher } from "../cypher.ts";
import type { Graph } from "../graph.ts";
import type { Population } from "../population.ts";
import { populationNames } from "./members.ts";
import { addTo } from "./totals.ts";

/** A label or type, and how many members it has. */
export interface Sized {
  name: string;
  count: number;
}

/** The labels, or the types, that have members. */
export async function sizesOf(graph: Graph, kind: Population["kind"]): Promise<Sized[]> {
  const names = kind === "node" ? graph.catalog.labels : graph.catalog.types;
  const counts = await Promise.all(names.map((name) => graph.count({ kind, name })));
  return names.map((name, i) => ({ name, count: counts[i] })).filter(({ count }) => count > 0);
}

/** How many members of each label or type pass `where` and some conditions, from one pass. */
export async function totalsByName(
  graph: Graph,
  all: Population,
  conditions: Cypher[],
): Promise<Map<string, number>> {
  const count = (slice: Cypher): Cypher =>
    cypher`${graph.members(all, slice, ...conditions)}
UNWIND ${populationNames(all)} AS name
RETURN name, count(*)`;
  const totals = new Map<string, number>();
  for (const [name, total] of await graph.sliced(all, count, 1) as [string, bigint][]) {
    addTo(totals, name, Number(total));
  }
  return totals;
}
