import { type Spread, SPREAD_POINTS } from "../../../results/baseline/baseline.ts";

/** The quantiles that stand for some values, each of which occurs `count` times. */
export function spreadOfHistogram(bars: [value: number, count: number][]): Spread {
  const size = bars.reduce((sum, [, count]) => sum + count, 0);
  const points = Math.min(size, SPREAD_POINTS);
  const spread: Spread = [];
  let passed = 0;
  for (const [value, count] of bars.toSorted(([a], [b]) => a - b)) {
    passed += count;
    // Each point is in the middle of an equal part of the values, so none is an extreme.
    while ((spread.length + 0.5) * size / points < passed) spread.push(value);
  }
  return spread;
}

/** The quantiles that stand for some values. */
export function spreadOf(values: number[]): Spread {
  return spreadOfHistogram(values.map((value) => [value, 1]));
}
