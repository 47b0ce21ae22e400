import { type Cypher, cypher, raw } from "../../rules/cypher.ts";
import { member, type Population } from "../../rules/graph.ts";

/** When and how a scan is split between workers. */
export interface Slicing {
  /** A scan of fewer property reads than this is over too soon to gain. */
  minCost: number;
  /** A slice takes at most this part of one worker's share of all the work. */
  share: number;
  /** Each slice walks every id, so slicing must cut the expected time to this part of it. */
  gain: number;
  /** Consecutive ids stay together, so that workers read different pages. */
  block: number;
}

/** What measurement chose. */
export const SLICING: Slicing = { minCost: 200_000, share: 0.6, gain: 0.92, block: 512 };

/** Into how many slices to split each of some scans, given the costs of the other work. */
export function sliceCounts(
  costs: number[],
  others: number[],
  workers: number,
  { minCost, share, gain }: Slicing,
): number[] {
  const largest = share * [...costs, ...others].reduce((sum, cost) => sum + cost, 0) / workers;
  const counts = costs.map((cost) =>
    cost < minCost ? 1 : Math.min(workers, Math.ceil(cost / largest)) || 1
  );
  if (counts.every((count) => count === 1)) return counts;
  const sliced = counts.flatMap((count, i) => Array<number>(count).fill(costs[i] / count));
  const time = (jobs: number[]): number => timeOf([...jobs, ...others], workers);
  return time(sliced) < gain * time(costs) ? counts : costs.map(() => 1);
}

// When the last worker finishes, if each takes the longest job that is left.
function timeOf(jobs: number[], workers: number): number {
  const ends = Array<number>(Math.min(workers, jobs.length)).fill(0);
  for (const job of jobs.sort((a, b) => b - a)) ends[ends.indexOf(Math.min(...ends))] += job;
  return Math.max(...ends);
}

/** The conditions that pick each of `count` slices: one empty list if there is only one. */
export function slicesOf(population: Population, count: number, { block }: Slicing): Cypher[][] {
  if (count === 1) return [[]];
  const position = cypher`id(${member(population)}) / ${raw(block)} % ${raw(count)}`;
  return Array.from({ length: count }, (_, index) => [cypher`${position} = ${BigInt(index)}`]);
}
