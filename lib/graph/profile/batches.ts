import { type Cypher, cypher, id, join } from "../cypher.ts";
import type { Catalog } from "../catalog.ts";
import { matchAll, member, type Population } from "../population.ts";
import { populationNames } from "../measure/members.ts";
import { totalOf } from "../measure/totals.ts";
import type { Sized } from "../measure/sizes.ts";

/** Reading fewer members than this takes less time than planning a query for them. */
export const SMALL = 20_000;
/** How many small labels or types share a query. */
export const NAMES_PER_BATCH = 64;
/** Planning a query for one more name takes about as long as passing over this many members. */
const MEMBERS_PER_NAME = 2000;
/** With no more names than this, planning takes too little time to matter. */
const FEW_NAMES = 2 * NAMES_PER_BATCH;
/** Above this average, reading each node once is cheaper than reading it for each label. */
const LABELS_PER_NODE = 1.6;

/** Labels or types in groups that are each worth one query. */
export function inBatches<T extends Sized>(populations: T[]): T[][] {
  const large = populations.filter(({ count }) => count >= SMALL).map((population) => [population]);
  const small = populations.filter(({ count }) => count < SMALL);
  const groups = Map.groupBy(small, (_, index) => Math.floor(index / NAMES_PER_BATCH));
  return [...large, ...groups.values()];
}

/** The same, but very many small ones are one group, if one pass over all members is quicker. */
export function inPasses<T extends Sized>(
  kind: Population["kind"],
  populations: T[],
  catalog: Catalog,
): T[][] {
  const { small = [], large = [] } = Object.groupBy(
    populations,
    ({ count }) => count < SMALL ? "small" : "large",
  );
  if (!isOnePassQuicker(kind, small.length, catalog)) return inBatches(populations);
  return [...inBatches(large), small];
}

/** Whether to pass over all nodes, or all relationships, rather than name so many labels or types. */
export function isOnePassQuicker(
  kind: Population["kind"],
  names: number,
  { nodes, relationships }: Catalog,
): boolean {
  return names > FEW_NAMES && names * MEMBERS_PER_NAME > (kind === "node" ? nodes : relationships);
}

/** Whether nodes have so many of these labels each that one pass beats a pass for each label. */
export function labelsOverlap(labels: Sized[], { nodes }: Catalog): boolean {
  return totalOf(labels) > LABELS_PER_NODE * nodes;
}

/**
 * The clauses that bind, once each, the members of any of some labels or types. A `WHERE` may follow.
 * More names than a batch has are a parameter, which needs no planning but a pass over all members.
 */
export function matchAny(kind: Population["kind"], populations: Sized[]): Cypher {
  if (populations.length > NAMES_PER_BATCH) {
    const isWanted = Object.fromEntries(populations.map(({ name }) => [name, true]));
    return cypher`${matchAll({ kind })}
WHERE any(name IN ${populationNames({ kind })} WHERE ${isWanted}[name])
WITH ${member({ kind })}`;
  }
  const names = join(populations.map(({ name }) => id(name)), "|");
  return kind === "node" ? cypher`MATCH (n:${names})` : cypher`MATCH ()-[r:${names}]->()`;
}
