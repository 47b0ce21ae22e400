// Which members a pilot looks at. New ones may be unlike old ones, so it takes some from all over.
import type { Catalog } from "../catalog.ts";
import { type Cypher, cypher, raw } from "../cypher.ts";
import { matchAll, member, type Population } from "../population.ts";

/** The fractions of its multiples are spread evenly, however many are taken. */
export const GOLDEN_RATIO = 0.6180339887;

const FIRST = 32;

/** About how many members to take from all over, and under at most how many ids to look for them. */
export interface Spread {
  members: number;
  maxSeeks: number;
}

/** Two lists of ids in a population that has `size`: of its first members, and from all over. */
export function pilotIds(
  population: Population,
  size: number,
  { nodes, relationships }: Catalog,
  { members, maxSeeks }: Spread,
): { first: Cypher; spread: Cypher } {
  const x = member(population);
  const all = population.kind === "node" ? nodes : relationships;
  const seeks = BigInt(Math.min(maxSeeks, Math.ceil(members * all / size)));
  return {
    first: cypher`COLLECT { ${matchAll(population)} RETURN id(${x}) LIMIT ${raw(FIRST)} }`,
    spread: cypher`[i IN range(1, ${seeks}) | toInteger(i * ${GOLDEN_RATIO} % 1 * ${all})]`,
  };
}
