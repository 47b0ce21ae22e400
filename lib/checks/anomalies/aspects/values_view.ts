import type { Spread, Trait, ValueSummary } from "../../../results/baseline/baseline.ts";
import { type Aspect, type Share, shareOf } from "../aspect.ts";
import { quantile } from "./curves.ts";

/** The values of a property in one observation. */
export interface ValuesView extends ValueSummary {
  /** The share of the members that have it. */
  coverage: number;
  /** When they were observed, in seconds since 1970. */
  at: number;
}

const YEAR_SECONDS = 366 * 86_400;
/** A load may bring times this much later than the latest before it, beyond the time that passed. */
const NEW_TIMES_SECONDS = 2 * YEAR_SECONDS;

/** Numbers from 2001 to 2096 in seconds, or in milliseconds, since 1970 are taken for times. */
const EPOCH = { from: 1e9, to: 4e9, units: [1, 1000] };

/** Whole numbers from this one up to about the present year are taken for calendar years. */
const EARLIEST_YEAR = 1800;
/** The latest of them is at most this many years from the present. */
const YEARS_FROM_PRESENT = 5;

/** New ids may go on for this many times the range of the old ones. */
const NEW_IDS_RANGES = 3;

/** Its times, or else its numbers. */
export function magnitudesOf({ times, numbers }: ValuesView): Spread | undefined {
  return times ?? numbers;
}

/**
 * For values that advance with each load, as times and ids do: the range in which new ones are to
 * be expected. Undefined for values that should stay as they are.
 */
export function rangeOfAdvance(
  before: ValuesView,
  now: ValuesView,
): { from: number; to: number } | undefined {
  const spread = magnitudesOf(before);
  if (!spread) return undefined;
  const lowest = spread[0];
  const highest = quantile(spread, 1);
  const perSecond = before.times
    ? 1
    : EPOCH.units.find((unit) => lowest >= EPOCH.from * unit && highest <= EPOCH.to * unit);
  if (perSecond) {
    const seconds = NEW_TIMES_SECONDS + Math.abs(now.at - before.at);
    return { from: highest, to: highest + seconds * perSecond };
  }
  if (areCalendarYears(before)) {
    const latest = Math.max(highest, yearOf(now));
    return { from: highest, to: latest + NEW_TIMES_SECONDS / YEAR_SECONDS };
  }
  if (!before.serial) return undefined;
  const room = Math.max(NEW_IDS_RANGES * (highest - lowest), Math.abs(highest));
  return { from: highest, to: highest + room };
}

/** Whether numbers are years that reach the present, so that the next year will come too. */
export function areCalendarYears(view: ValuesView): boolean {
  const { numbers } = view;
  if (!numbers || view.serial || !numbers.every(Number.isInteger)) return false;
  const distance = Math.abs(quantile(numbers, 1) - yearOf(view));
  return numbers[0] >= EARLIEST_YEAR && distance <= YEARS_FROM_PRESENT;
}

/** The year in which values were observed. */
export function yearOf({ at }: ValuesView): number {
  return new Date(at * 1000).getUTCFullYear();
}

/** The share of all members whose text or list says nothing. */
export function blankShareOf(view: ValuesView): number {
  return view.coverage * blanksOf(view) / view.count;
}

function blanksOf({ lengths, numbers, traits, count }: ValuesView): number {
  if (!lengths) return 0;
  const defaults = traits.default ?? 0;
  // Among numbers written as text, "0" may say something. "N/A", which has no digit, does not.
  return numbers ? Math.min(defaults, count - (traits.digit ?? 0)) : defaults;
}

/** How many of the values have a trait. */
export function withTrait({ traits, count }: ValuesView, trait: Trait): Share {
  return { members: count, having: traits[trait] ?? 0 };
}

/** How many of the values that are not blank have a trait. Blanks that go do not move this share. */
export function withTraitAmongFilled(view: ValuesView, trait: Trait): Share {
  const { members, having } = withTrait(view, trait);
  return { members: Math.max(1, having, members - blanksOf(view)), having };
}

/** How far filled gaps and removed blanks can move a share of the values. */
export function roomForGaps(before: ValuesView, now: ValuesView): number {
  const filled = Math.max(0, 1 - before.coverage / now.coverage);
  const gone = Math.min(before.coverage - now.coverage, blankShareOf(before) - blankShareOf(now));
  const cleared = Math.max(0, gone) / before.coverage;
  // A real value in place of a blank fills a gap too.
  const [blank, stillBlank] = [before, now].map((it) => blankShareOf(it) / it.coverage);
  // Another default, such as "0" in place of "N/A", is no real value.
  const fewerDefaults = shareOf(withTrait(before, "default")) - shareOf(withTrait(now, "default"));
  const mended = Math.min(blank - stillBlank, fewerDefaults);
  const replaced = mended > 0 ? mended / (1 - stillBlank) : 0;
  return filled + Math.max(cleared, replaced);
}

/** The same aspect, which may move as far as filled gaps and removed blanks can account for. */
export function allowingForGaps(aspect: Aspect<ValuesView>): Aspect<ValuesView> {
  return {
    ...aspect,
    move(before, now, turnover) {
      const move = aspect.move(before, now, turnover);
      return move && { ...move, chance: move.chance + roomForGaps(before, now) };
    },
  };
}
