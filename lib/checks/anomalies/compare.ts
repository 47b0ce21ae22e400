// The judging of an anomalies check. It is a pure function of observations.
import type { Anomaly } from "../../results/outcome/anomalies.ts";
import { byCodePoint } from "../../values/compare.ts";
import { findingsOf } from "./causes.ts";
import { apartFromCohorts, type Moved } from "./cohorts.ts";
import { lostDefinitions } from "./definitions.ts";
import { figuresOf } from "./figures.ts";
import { deviationOf, type Past } from "./limits.ts";
import type { Observation } from "./observation.ts";
import { unseenRenames } from "./renames.ts";
import type { Scope } from "./scope.ts";
import { unseenSwaps } from "./swaps.ts";

/** What moved oddly, worst first, and how many figures were compared. */
export interface Comparison {
  anomalies: Anomaly[];
  figures: number;
}

/** Compares an observation with the accepted ones. Each limit is divided by `sensitivity`. */
export function compareWithPast(
  now: Observation,
  past: Past,
  scope: Scope,
  sensitivity: number,
): Comparison {
  const before = past.last;
  const watched = scope.within(before.baseline);
  const moves: Moved[] = [];
  let figures = 0;
  for (const figure of figuresOf(before, watched)) {
    const move = figure.move(before, now);
    if (move) figures++;
    if (move && move.size > 0) moves.push({ figure, move });
  }
  const deviations = apartFromCohorts(moves, before, now)
    .flatMap(({ figure, move }) => deviationOf(figure, move, past, now, sensitivity) ?? []);
  const anomalies = [
    ...findingsOf(deviations, { before, now }),
    ...unseenSwaps(deviations, before, now, watched),
    ...unseenRenames(deviations, before, now, watched),
    ...lostDefinitions(before.baseline, now.baseline, watched),
  ];
  anomalies.sort((a, b) => b.excess - a.excess || byCodePoint(a.id, b.id));
  return { anomalies, figures };
}
