import { type Cypher, cypher, id, join } from "../cypher.ts";
import type { Catalog } from "../catalog.ts";
import type { Population } from "../population.ts";
import { totalOf } from "../measure/totals.ts";
import type { Sized } from "../measure/sizes.ts";

/** Reading fewer members than this takes less time than planning a query for them. */
export const SMALL = 20_000;
/** How many small labels or types share a query. */
export const NAMES_PER_BATCH = 64;
/** Above this average, reading each node once is cheaper than reading it for each label. */
const LABELS_PER_NODE = 1.6;

/** Labels or types in groups that are each worth one query. */
export function inBatches<T extends Sized>(populations: T[]): T[][] {
  const large = populations.filter(({ count }) => count >= SMALL).map((population) => [population]);
  const small = populations.filter(({ count }) => count < SMALL);
  const groups = Map.groupBy(small, (_, index) => Math.floor(index / NAMES_PER_BATCH));
  return [...large, ...groups.values()];
}

/** Whether nodes have so many of these labels each that one pass beats a pass for each label. */
export function labelsOverlap(labels: Sized[], { nodes }: Catalog): boolean {
  return totalOf(labels) > LABELS_PER_NODE * nodes;
}

/** The `MATCH` that binds, once each, the members of any of some labels or types. */
export function matchAny(kind: Population["kind"], populations: Sized[]): Cypher {
  const names = join(populations.map(({ name }) => id(name)), "|");
  return kind === "node" ? cypher`MATCH (n:${names})` : cypher`MATCH ()-[r:${names}]->()`;
}
