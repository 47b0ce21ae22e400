import { type Cypher, cypher } from "../cypher.ts";
import type { Graph } from "../graph.ts";
import type { Value } from "../../values/value.ts";
import { degree, type DegreeOptions } from "../conditions/links.ts";
import { addTo, totalOf } from "./totals.ts";
import type { Population } from "../population.ts";

/** How many nodes have each degree. */
export type Histogram = Map<number, number>;

/** Nodes with one degree, and the `id()` of the first and the last. */
export interface Bar {
  degree: number;
  count: number;
  ids: bigint[];
}

/** The quantiles of degree that baselines keep. */
export const QUANTILES = { p50: 50, p95: 95, max: 100 } as const;

/** A degree at each of the {@linkcode QUANTILES}. */
export type Quantiles = Record<keyof typeof QUANTILES, number>;

const COST_OF_NODE = 2;

/** The degrees of the nodes that pass `where` and `conditions`. A degree may have several bars. */
export async function readDegrees(
  graph: Graph,
  population: Population,
  links: DegreeOptions,
  ...conditions: Cypher[]
): Promise<Bar[]> {
  const ofSlice = (slice: Cypher): Cypher =>
    barsQuery(graph.members(population, slice, ...conditions), links);
  const rows = await graph.sliced(population, ofSlice, COST_OF_NODE);
  return rows.map(barOf);
}

/** The degrees of the nodes that some clauses bind to `n`, such as a sample. */
export async function readDegreesAmong(
  graph: Graph,
  members: Cypher,
  links: DegreeOptions,
  cost: number,
): Promise<Bar[]> {
  const rows = await graph.query(barsQuery(members, links), cost);
  return rows.map(barOf);
}

function barsQuery(members: Cypher, links: DegreeOptions): Cypher {
  return cypher`${members} RETURN ${degree(links)} AS degree, count(*), min(id(n)), max(id(n))`;
}

function barOf([degree, count, ...ids]: Value[]): Bar {
  return { degree: Number(degree), count: Number(count), ids: ids as bigint[] };
}

/** Bars added up by degree. */
export function histogramOf(bars: Bar[]): Histogram {
  const histogram: Histogram = new Map();
  for (const { degree, count } of bars) addTo(histogram, degree, count);
  return histogram;
}

/** The degrees of all the nodes, added up. */
export function linksOf(histogram: Histogram): number {
  return histogram.entries().reduce((sum, [degree, count]) => sum + degree * count, 0);
}

/** The number of nodes, and the mean and standard deviation of their degrees: 0, if there is none. */
export function momentsOf(bars: Bar[]): { size: number; mean: number; deviation: number } {
  const size = totalOf(bars);
  if (size === 0) return { size, mean: 0, deviation: 0 };
  const average = (of: (degree: number) => number): number =>
    bars.reduce((sum, { degree, count }) => sum + of(degree) * count, 0) / size;
  const mean = average((degree) => degree);
  return { size, mean, deviation: Math.sqrt(average((degree) => (degree - mean) ** 2)) };
}

/** Quantiles by nearest rank. Of no nodes, they are 0. */
export function quantilesOf(histogram: Histogram): Quantiles {
  const sorted = [...histogram].sort(([a], [b]) => a - b);
  const size = sorted.reduce((sum, [, count]) => sum + count, 0);
  const at = (percent: number): number => {
    const rank = Math.ceil(percent * size / 100);
    let passed = 0;
    for (const [degree, count] of sorted) {
      passed += count;
      if (passed >= rank) return degree;
    }
    return 0;
  };
  return { p50: at(QUANTILES.p50), p95: at(QUANTILES.p95), max: at(QUANTILES.max) };
}
