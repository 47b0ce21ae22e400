// The values that many members share, and what values are like.
import { COMMON_VALUES, type Trait, TRAITS } from "../../../results/baseline/baseline.ts";
import {
  type Aspect,
  chanceOfShare,
  type Move,
  type Share,
  shareLevels,
  shareOf,
} from "../aspect.ts";
import { moved, percent } from "../words.ts";
import { quantile } from "./curves.ts";
import {
  areCalendarYears,
  rangeOfAdvance,
  roomForGaps,
  type ValuesView,
  withTrait,
  withTraitAmongFilled,
} from "./values_view.ts";

/** A value that is not listed as common may have up to this many members. */
const UNLISTED = COMMON_VALUES.count - 1;
/** Of each category's move, this part of what chance allows is not counted towards the mix. */
const NOISE = 0.35;
/** Times or ids of which no value had this share were all different, and should stay so. */
const ALL_DIFFERENT = 0.02;
/** Sound members of any sort do not have a default more often than not. */
const MOST = 0.5;
/** Nobody matches on text that is as a rule this long, so a space at its end does no harm. */
const PROSE_LENGTH = 100;
/** Nor does it where this share of the text has one already. */
const USUALLY_PADDED = 0.1;

/** The flaws that can be a source's style, as tags are in a property that holds HTML. */
const STYLES: Trait[] = ["escaped", "wrapped", "point_zero"];
/** They are, where this share of the text has them. */
const USUAL_STYLE = 0.05;

/** Whole numbers that are as a rule no larger than this are counts or grades, of which 0 is one. */
const SMALL_COUNT = 5;
/** A flaw that sound members have too may gain this share, as a category may. */
const ORDINARY_GAIN = 0.08;

/** A trait that good values lack. It may fall freely. */
const FLAWS: Partial<Record<Trait, string>> = {
  default: "are empty, zero or a placeholder",
  garbled: "are garbled",
  escaped: "have an HTML entity or a backslash escape",
  wrapped: "are wrapped in quotes, brackets or tags",
  point_zero: 'are whole numbers that end in ".0"',
  padded: "start or end with a space",
};

const FORMS: Partial<Record<Trait, string>> = {
  upper: "have a capital letter",
  lower: "have a small letter",
  digit: "have a digit",
  space: "have several words",
  comma: "have a comma",
};

/** The commonest value's share rises, as when values fall to a default. */
export const COMMONEST: Aspect<ValuesView> = {
  name: "commonest value",
  limit: { first: 0.1, least: 0.08 },
  creep: 0.25,
  move(before, now, turnover) {
    const top = ({ count, common }: ValuesView): Share => (
      { members: count, having: common[0]?.[1] ?? Math.min(UNLISTED, count) }
    );
    const old = top(before);
    const current = top(now);
    // One load stamps all that it writes with one time or number.
    // A year is shared by many loads, so one load does not give it to most members.
    const advances = rangeOfAdvance(before, now) !== undefined && !areCalendarYears(before);
    const isEditTime = before.serial && before.times;
    const wereAllDifferent = shareOf(old) <= ALL_DIFFERENT ||
      (before.common.length === 0 && !before.serial);
    if (isEditTime || ((before.serial || advances) && !wereAllDifferent)) return undefined;
    const shown = now.common[0]?.[0];
    const named = shown ? `, now ${shown},` : "";
    return {
      size: now.common.length === 0 ? 0 : shareOf(current) - shareOf(old),
      chance: chanceOfShare(old, current, turnover),
      mayBeNatural: !before.identifying && before.common.length > 0,
      words: () => `the commonest value's share${named} ${moved(shareOf(old), shareOf(current))}`,
      chart: () => shareLevels(shareOf(old), shareOf(current), 1),
    };
  },
};

/** Members move from some categories to others. */
export const MIX: Aspect<ValuesView> = {
  name: "mix",
  limit: { first: 0.1, least: 0.08 },
  creep: 0.25,
  move(before, now, turnover) {
    if (before.serial || rangeOfAdvance(before, now) || isMeasure(before)) return undefined;
    const categories = categoriesOf(before, now, turnover);
    if (categories.length === 0) return undefined;
    const beyondNoise = (sign: number): number =>
      categories.reduce((sum, it) => sum + Math.max(0, sign * it.change - NOISE * it.chance), 0);
    const rises = categories.toSorted((a, b) => b.change - a.change);
    const extremes = [rises.at(-1)!, rises[0]];
    const largest = Math.max(...extremes.map(({ change }) => Math.abs(change)));
    const telling = [...new Set(extremes)].filter(({ change }) => Math.abs(change) > largest / 3);
    return {
      size: Math.max(beyondNoise(1), beyondNoise(-1)),
      chance: (1 - NOISE) * Math.max(...categories.map(({ chance }) => chance)),
      mayBeNatural: !before.identifying && before.common.length > 0,
      words: () => telling.map((it) => `${it.name} ${moved(it.before, it.now)}`).join(", and "),
      chart: () => ({
        kind: "mix",
        categories: categories.map(({ name, before, now }) => ({ name, before, now })),
      }),
    };
  },
};

/** More values have a flaw. */
export const FLAW_ASPECTS: Aspect<ValuesView>[] = TRAITS.filter((it) => it in FLAWS).map((
  trait,
) => ({
  name: trait,
  limit: { first: 0.04, least: 0.02 },
  creep: 0.15,
  move(before, now, turnover) {
    const among = STYLES.includes(trait) ? withTraitAmongFilled : withTrait;
    const old = among(before, trait);
    const usual = shareOf(old);
    if (trait === "padded" && (isProse(before) || usual >= USUALLY_PADDED)) return undefined;
    if (trait === "point_zero" && isVersion(before)) return undefined;
    const current = among(now, trait);
    const which = current.members < now.count ? "of those that are not blank " : "";
    const move = traitMove(old, current, turnover, which + FLAWS[trait]);
    const isStyle = STYLES.includes(trait) && old.having >= USUAL_STYLE * old.members;
    // Where it is already usual, as 0 is for a count, it is a category like any other.
    const isUsual = trait === "default" ? usual > 0 : isStyle;
    const mayBeNatural = isUsual && move.size < MOST;
    const ordinary = isStyle || isOrdinary(trait, before, now) ? ORDINARY_GAIN : 0;
    // The commoner a style is, the likelier it is in all that fills the gaps.
    const gaps = isStyle ? usual * roomForGaps(before, now) : 0;
    const chance = Math.max(move.chance, ordinary) + gaps;
    const isRareFlaw = usual < COMMON_VALUES.share;
    return { ...move, chance, doubt: Math.min(0.1, usual), mayBeNatural, isRareFlaw };
  },
}));

/** Text is written in another way, as when it is all in capitals or comes from another column. */
export const FORM_ASPECTS: Aspect<ValuesView>[] = TRAITS.filter((it) => it in FORMS).map((
  trait,
) => ({
  name: trait,
  limit: { first: 0.15, least: 0.1 },
  move(before, now, turnover) {
    if (!before.lengths || !now.lengths) return undefined;
    const old = withTrait(before, trait);
    const move = traitMove(old, withTrait(now, trait), turnover, FORMS[trait]!);
    const mayBeNatural = old.having > 0 && old.having < old.members;
    return { ...move, size: Math.abs(move.size), mayBeNatural };
  },
}));

/** Whether a flaw is one that some sound values of this property are expected to have. */
function isOrdinary(trait: Trait, before: ValuesView, now: ValuesView): boolean {
  const { traits, numbers, lengths } = before;
  if (!traits[trait]) return false;
  // A source that pads some of its text will pad some more. A loader pads a whole column.
  if (trait === "padded") return true;
  if (trait !== "default" || !numbers || lengths) return false;
  // Zeros that were there already do not make -1 ordinary.
  if (now.numbers && now.numbers[0] < Math.min(0, numbers[0])) return false;
  return numbers.every(Number.isInteger) && Math.abs(quantile(numbers, 0.5)) <= SMALL_COUNT;
}

// Among many different fractions, 0.3 and 0.5 are no categories, and their distribution tells more.
function isMeasure({ numbers, sketch }: ValuesView): boolean {
  return sketch !== undefined && numbers !== undefined && !numbers.every(Number.isInteger);
}

// A version advances from "1.9" to "2.0". An id is a whole number, and has no reason to gain ".0".
function isVersion({ serial, numbers, common }: ValuesView): boolean {
  if (!serial) return false;
  return numbers ? !numbers.every(Number.isInteger) : common.length > 0;
}

function isProse({ lengths }: ValuesView): boolean {
  return lengths !== undefined && quantile(lengths, 0.5) >= PROSE_LENGTH;
}

function traitMove(old: Share, current: Share, turnover: number, what: string): Move {
  const size = shareOf(current) - shareOf(old);
  return {
    size,
    chance: chanceOfShare(old, current, turnover),
    words: () => `${percent(shareOf(current))} ${what}, against ${percent(shareOf(old))} before`,
    chart: () => shareLevels(shareOf(old), shareOf(current), size < 0 ? -1 : 1),
  };
}

interface Category {
  name: string;
  before: number;
  now: number;
  /** How far its share is known to have moved. */
  change: number;
  chance: number;
}

function categoriesOf(before: ValuesView, now: ValuesView, turnover: number): Category[] {
  const old = countsByName(before);
  const current = countsByName(now);
  return [...new Set([...old.keys(), ...current.keys()])].map((name) => {
    const was = { members: before.count, having: old.get(name) ?? 0 };
    const is = { members: now.count, having: current.get(name) ?? 0 };
    const change = shareOf(is) - shareOf(was);
    const unseen = Math.max(
      old.has(name) ? 0 : mostUnlisted(before),
      current.has(name) ? 0 : mostUnlisted(now),
    );
    return {
      name,
      before: shareOf(was),
      now: shareOf(is),
      change: Math.sign(change) * Math.max(0, Math.abs(change) - unseen),
      chance: chanceOfShare(was, is, turnover),
    };
  });
}

/** Values that are withheld are known only by their rank. */
function countsByName({ common }: ValuesView): Map<string, number> {
  let withheld = 0;
  return new Map(common.map(([shown, count]) => [shown ?? `masked value ${++withheld}`, count]));
}

/** The largest share that a value can have and not be listed. */
function mostUnlisted({ common, count }: ValuesView): number {
  const rest = common.reduce((left, [, listed]) => left - listed, count);
  const bound = common.length >= COMMON_VALUES.kept
    ? common.at(-1)![1]
    : Math.max(UNLISTED, COMMON_VALUES.share * count);
  return Math.min(rest, bound) / count;
}
