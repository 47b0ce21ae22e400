// Distances between two distributions, each given as evenly spaced quantiles.
import type { Spread } from "../../../results/baseline/baseline.ts";
import { moved } from "../words.ts";

/**
 * The largest share of values that must have risen for `before` to become `now`: the one-sided
 * Kolmogorov-Smirnov distance. A value that stays at or below `reach(value)` has not risen.
 */
export function shareRisen(before: Spread, now: Spread, reach = (it: number) => it): number {
  let largest = 0;
  let passed = 0;
  before.forEach((value, at) => {
    while (passed < now.length && now[passed] <= reach(value)) passed++;
    largest = Math.max(largest, (at + 1) / before.length - passed / now.length);
  });
  return largest;
}

/** The share of the values that pass a test. */
export function shareWhere(spread: Spread, test: (value: number) => boolean): number {
  return spread.filter(test).length / spread.length;
}

/** The value below which this share of the values lie. */
export function quantile(spread: Spread, share: number): number {
  return spread[Math.min(spread.length - 1, Math.floor(share * spread.length))];
}

const LANDMARKS: [share: number, name: string][] = [
  [0.5, "median"],
  [0.25, "lower quartile"],
  [0.75, "upper quartile"],
  [0.1, "10th percentile"],
  [0.9, "90th percentile"],
  [0, "lowest"],
  [1, "highest"],
];

/** A later landmark is named only if it moved this many times as far as an earlier one. */
const CLEARER = 3;

/** `the median length fell from 31 to 10`, or the same of the quantile that shows the move best. */
export function shiftInWords(
  before: Spread,
  now: Spread,
  noun: string,
  format: (value: number) => string,
): string {
  const distance = (share: number): number =>
    Math.abs(quantile(now, share) - quantile(before, share));
  const [share, name] = LANDMARKS.reduce((best, it) =>
    distance(it[0]) > CLEARER * distance(best[0]) ? it : best
  );
  return `the ${name} ${noun} ${moved(quantile(before, share), quantile(now, share), format)}`;
}
