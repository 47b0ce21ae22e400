import type { DriftTolerance } from "../../project/definitions.ts";

// Percentages are floats, and a value exactly at its limit must pass.
const SLACK = 1e-9;

const IN_WORDS: Record<keyof DriftTolerance, (limit: number) => string> = {
  max_drop_pct: (limit) => `it may fall by at most ${limit}%`,
  max_increase_pct: (limit) => `it may rise by at most ${limit}%`,
  max_change_pct: (limit) => `it may change by at most ${limit}%`,
  max_delta: (limit) => `it may change by at most ${limit}`,
  absolute: (limit) => `it may change by at most ${limit}`,
  min: (limit) => `it must be at least ${limit}`,
  max: (limit) => `it must be at most ${limit}`,
};

/** The change in percent of the baseline. Infinite from a baseline of 0. */
export function changePercent(current: number, baseline: number): number {
  return current === baseline ? 0 : 100 * (current - baseline) / Math.abs(baseline);
}

/**
 * The limits that a value breaks, in words: `it may fall by at most 10%`. If `current` was rounded
 * as its baseline is, `min` and `max` judge the `exact` value, since they need no baseline.
 */
export function brokenLimits(
  current: number,
  baseline: number,
  limits: DriftTolerance,
  exact = current,
): string[] {
  const change = changePercent(current, baseline);
  const distance = Math.abs(current - baseline);
  const excess: Record<keyof DriftTolerance, (limit: number) => number> = {
    max_drop_pct: (limit) => -change - limit,
    max_increase_pct: (limit) => change - limit,
    max_change_pct: (limit) => Math.abs(change) - limit,
    max_delta: (limit) => distance - limit,
    absolute: (limit) => limits.max_delta === undefined ? distance - limit : 0,
    min: (limit) => limit - exact,
    max: (limit) => exact - limit,
  };
  return (Object.entries(limits) as [keyof DriftTolerance, number][])
    .filter(([key, limit]) => excess[key](limit) > SLACK)
    .map(([key, limit]) => IN_WORDS[key](limit));
}
