// The distributions of numbers, times and lengths.
import type { Spread } from "../../../results/baseline/baseline.ts";
import { formatCount } from "../../../values/text.ts";
import { type Aspect, chanceOfGap, type Move } from "../aspect.ts";
import { formatDay, formatNumber, percent } from "../words.ts";
import { quantile, shareRisen, shareWhere, shiftInWords } from "./curves.ts";
import {
  areCalendarYears,
  magnitudesOf,
  rangeOfAdvance,
  type ValuesView,
  yearOf,
} from "./values_view.ts";

/** A value that moves by this part of the distribution's width has not moved. */
const SLACK = 0.02;
/** Text or a list may get this many times as long, and where lengths vary, as much shorter. */
const LONGER = 1.25;
/** A value is far out if it is this many times the old range away from it. */
const FAR_RANGES = 3;
/** And times, if they are also this many seconds away: ten years. */
const FAR_SECONDS = 10 * 366 * 86_400;
/** This many values may be far out, or this many long ones gone, by chance. */
const FEW_VALUES = 8;

/** Numbers or times shift, as when a unit changes. Those that advance may only not go back or leap. */
export const SHIFT: Aspect<ValuesView> = {
  name: "distribution",
  limit: { first: 0.12, least: 0.06 },
  creep: 0.4,
  move(before, now, turnover) {
    const [old, spread] = comparable(before, now) ?? [];
    if (!old || !spread) return undefined;
    const slack = SLACK * (quantile(old, 0.9) - quantile(old, 0.1));
    const reach = (value: number): number => value + slack;
    const advance = rangeOfAdvance(before, now);
    const risen = advance
      ? shareWhere(spread, (value) => value > advance.to)
      : shareRisen(old, spread, reach);
    const overwritten = areCalendarYears(before)
      ? shareRisenInPast(old, spread, yearOf(now), turnover)
      : 0;
    const format = before.times ? formatDay : formatNumber;
    return {
      size: Math.max(risen, overwritten, shareRisen(spread, old, reach)),
      chance: chanceOfGap(before.count, now.count, turnover),
      mayBeNatural: true,
      words: () => shiftInWords(old, spread, before.times ? "time" : "value", format),
      chart: () => chartOf(before, old, spread),
    };
  },
};

/** Some numbers or times lie far outside the range that all were in. */
export const FAR_OUT: Aspect<ValuesView> = {
  name: "range",
  limit: { first: 0.06, least: 0.04 },
  move(before, now, turnover) {
    const [old, spread] = comparable(before, now) ?? [];
    if (!old || !spread) return undefined;
    const lowest = old[0];
    const highest = quantile(old, 1);
    const range = highest - lowest;
    const margin = before.times ? Math.max(FAR_SECONDS, range / 2) : FAR_RANGES * range;
    const top = Math.max(highest + margin, rangeOfAdvance(before, now)?.to ?? -Infinity);
    const share = shareWhere(spread, (value) => value < lowest - margin || value > top);
    const format = before.times ? formatDay : formatNumber;
    const farthest = spread[0] < lowest - margin ? spread[0] : quantile(spread, 1);
    return {
      size: share,
      chance: chanceOfFew(before, now, turnover),
      words: () =>
        `${percent(share)} are far outside the usual ${format(lowest)} to ${format(highest)}, ` +
        `as ${format(farthest)} is`,
      chart: () => chartOf(before, old, spread),
    };
  },
};

/** Text or lists get longer or shorter. */
export const LENGTHS: Aspect<ValuesView> = {
  name: "lengths",
  limit: { first: 0.12, least: 0.1 },
  creep: 0.4,
  move(before, now, turnover) {
    const old = before.lengths;
    const spread = now.lengths;
    if (!old || !spread || before.lists !== now.lists) return undefined;
    // Text and lists grow as they are edited, and a running number gains a digit now and then.
    const risen = shareRisen(old, spread, (length) => length * LONGER + 1);
    const varies = !before.lists && quantile(old, 0.25) < quantile(old, 0.75);
    const fallen = shareRisen(spread, old, (length) => varies ? length * LONGER : length);
    return {
      size: Math.max(risen, fallen, shareCutToOneLength(old, spread)),
      chance: chanceOfGap(before.count, now.count, turnover),
      mayBeNatural: true,
      words: () => shiftInWords(old, spread, "length", formatCount),
      chart: () => ({ kind: "spread", unit: "length", before: old, now: spread }),
    };
  },
};

/** The longer texts are gone, as when a column is too narrow. */
export const CUT: Aspect<ValuesView> = {
  name: "longest",
  limit: { first: 0.04, least: 0.04 },
  move(before, now, turnover): Move | undefined {
    const old = before.lengths;
    const { lengths: spread, longest } = now;
    if (!old || !spread || longest === undefined || before.lists !== now.lists) return undefined;
    const share = shareWhere(old, (length) => length > longest);
    // What was cut is now as long as the column is wide, or one less if a space was trimmed.
    const atLimit = shareWhere(spread, (length) => length >= longest - 1);
    const commonest = (now.common[0]?.[1] ?? 0) / now.count;
    return {
      size: atLimit < share / 2 ? 0 : share,
      chance: chanceOfFew(before, now, turnover),
      mayBeNatural: before.common.length > 0 && commonest > atLimit / 2,
      words: () => `none is longer than ${formatCount(longest)}, as ${percent(share)} were`,
      chart: () => ({ kind: "spread", unit: "length", before: old, now: spread }),
    };
  },
};

// Years advance when new members come, and when old ones get a recent year. This is the share that
// rose otherwise.
function shareRisenInPast(before: Spread, now: Spread, present: number, turnover: number): number {
  const recent = Math.min(quantile(before, 1), present - 1);
  const isRecent = (year: number): boolean => year >= recent;
  const capped = (years: Spread): Spread => years.map((year) => Math.min(year, recent));
  const renewed = shareWhere(now, isRecent) - shareWhere(before, isRecent);
  // The turnover is a share of the members of both observations, so up to twice as many are new.
  return shareRisen(capped(before), capped(now)) - Math.max(0, renewed) - 2 * turnover;
}

// Where only some texts are cut, longer ones remain, but one length gains, and at least half of
// that comes from texts that were much longer.
function shareCutToOneLength(before: Spread, now: Spread): number {
  const gain = (test: (length: number) => boolean): number =>
    shareWhere(now, test) - shareWhere(before, test);
  const shares = [...new Set(now)].map((limit) =>
    Math.min(gain((length) => length === limit), -2 * gain((length) => length > limit * LONGER))
  );
  return Math.max(...shares);
}

function chanceOfFew(before: ValuesView, now: ValuesView, turnover: number): number {
  return FEW_VALUES * Math.sqrt(turnover) / Math.min(before.count, now.count);
}

function comparable(before: ValuesView, now: ValuesView): [Spread, Spread] | undefined {
  const old = magnitudesOf(before);
  const spread = before.times ? now.times : now.numbers;
  return old && spread && [old, spread];
}

function chartOf({ times }: ValuesView, before: Spread, now: Spread): ReturnType<Move["chart"]> {
  return { kind: "spread", unit: times ? "time" : "number", before, now };
}
