// Where numbers span several powers of ten, a changed unit in some of them hardly moves their
// cumulative curve. It does move the mean of their logarithms, whose power is their typical size.
import { type Spread, SPREAD_POINTS } from "../../../results/baseline/baseline.ts";
import { type Aspect, chanceOfMean } from "../aspect.ts";
import { formatNumber, moved } from "../words.ts";
import { shareRisen } from "./curves.ts";
import { rangeOfAdvance, type ValuesView } from "./values_view.ts";

/** Quantiles give a mean only to within this part of the step from one to the next. */
const STEP_ERROR = 0.25;
/** Where curves part by one quantile, a single member may have moved it, and across any gap. */
const FEWEST_QUANTILES = 1.5;
const SHOWN_DIGITS = 3;

/** Numbers get larger or smaller by a factor. Sizes are logarithms. */
export const SCALE: Aspect<ValuesView> = {
  name: "scale",
  limit: { first: 0.2, least: 0.16 },
  move(before, now, turnover) {
    if (!before.numbers || !now.numbers || rangeOfAdvance(before, now)) return undefined;
    const spreads = { before: before.numbers, now: now.numbers };
    const old = logarithmsOf(spreads.before);
    const current = logarithmsOf(spreads.now);
    if (!old || !current) return undefined;
    const from = meanOf(old);
    const to = meanOf(current);
    const variance = meanOf(old.map((it) => (it - from) ** 2));
    const step = (Math.max(...old) - Math.min(...old)) / old.length;
    const share = Math.max(
      shareRisen(before.numbers, now.numbers),
      shareRisen(now.numbers, before.numbers),
    );
    return {
      size: share < FEWEST_QUANTILES / SPREAD_POINTS ? 0 : Math.abs(to - from),
      share,
      chance: chanceOfMean(variance, before.count, now.count, turnover) + STEP_ERROR * step,
      mayBeNatural: true,
      words: () => `the typical size of a value ${moved(from, to, formatPower)}`,
      chart: () => ({ kind: "spread", unit: "number", ...spreads }),
    };
  },
};

/** Undefined if most values are 0, which has no logarithm. */
function logarithmsOf(spread: Spread): number[] | undefined {
  const logarithms = spread.filter((it) => it !== 0).map((it) => Math.log(Math.abs(it)));
  return 2 * logarithms.length >= spread.length ? logarithms : undefined;
}

function meanOf(numbers: number[]): number {
  return numbers.reduce((sum, it) => sum + it, 0) / numbers.length;
}

function formatPower(logarithm: number): string {
  return formatNumber(Number(Math.exp(logarithm).toPrecision(SHOWN_DIGITS)));
}
