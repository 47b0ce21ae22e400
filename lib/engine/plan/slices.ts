import { type Cypher, cypher, raw } from "../../rules/cypher.ts";
import { member, type Population } from "../../rules/graph.ts";

/** When and how a scan is split between workers. */
export interface Slicing {
  /** A scan of fewer property reads than this is over too soon to gain. */
  minCost: number;
  /** Consecutive ids stay together, so that workers read different pages. */
  block: number;
}

/** What measurement chose. */
export const SLICING: Slicing = { minCost: 200_000, block: 512 };

/**
 * The conditions that pick each slice of a scan: one empty list if it should stay whole. It is
 * split if it is a large part of one worker's share of `allCost`, since each slice walks every id.
 */
export function slicesOf(
  population: Population,
  cost: number,
  allCost: number,
  workers: number,
  { minCost, block }: Slicing,
): Cypher[][] {
  const count = cost < minCost ? 1 : Math.min(workers, Math.ceil(cost / (0.6 * allCost / workers)));
  if (!(count > 1)) return [[]];
  const position = cypher`id(${member(population)}) / ${raw(block)} % ${raw(count)}`;
  return Array.from({ length: count }, (_, index) => [cypher`${position} = ${BigInt(index)}`]);
}
