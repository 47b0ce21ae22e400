// Exact counts: how many members there are, and how many of them have a property or relationship.
import { formatCount } from "../../../values/text.ts";
import {
  ALL_NEW,
  type Aspect,
  chanceOfShare,
  type Levels,
  type Move,
  type Share,
  shareLevels,
  shareOf,
} from "../aspect.ts";
import { moved, percent } from "../words.ts";

/** A small population may lose or gain this many members, and this many times its size's root. */
const FEW_LOST = { members: 2, roots: 1 };
const FEW_GAINED = { members: 6, roots: 3.5 };

/** From this many up, the members that a load added are a population of their own. */
export const MANY_ADDED = 100;
/** What this share of the members have is the rule. */
const NEARLY_ALL = 0.9;
/** A property that fewer members have comes and goes with them. */
const MANY_HOLDERS = 20;
/** But it does not vanish from this many, unless so small a share had it that it was a stray. */
const SOME_HOLDERS = { count: 8, share: 0.02 };
/** Members that leave may be this many times as likely as the rest to have a property. */
const LEAVERS_EXCESS = 3;
/** What fewer have is optional, and new members may all lack it until history shows that they do not. */
const ALL = 0.99;
const OPTIONAL_DOUBT = 0.5;

/** A count falls. Sizes are logarithms, so that a steady rate is a steady move. */
export const SHRINKING: Aspect<number> = {
  name: "count",
  limit: { first: 0.08, least: 0.025 },
  creep: 0.3,
  move: (before, now) => countMove(before, now, -1),
};

/** A count rises, as when a file is loaded twice. What is new has not moved. */
export const GROWING: Aspect<number> = {
  name: "growth",
  limit: { first: 0.35, least: 0.2 },
  move: (before, now) => before === 0 ? undefined : countMove(before, now, 1),
};

function countMove(before: number, now: number, bad: 1 | -1): Move {
  const log = (count: number): number => Math.log(Math.max(0, count) + 1);
  const few = bad === 1 ? FEW_GAINED : FEW_LOST;
  const slack = Math.max(few.members, few.roots * Math.sqrt(before));
  const change = before > 0 && now > 0 ? ` (${percent(Math.abs(now - before) / before)})` : "";
  return {
    size: bad * (log(now) - log(before)),
    chance: bad * (log(before + bad * slack) - log(before)),
    words: () => `the count ${moved(before, now, formatCount)}${change}`,
    chart: () => ({
      kind: "series",
      unit: "count",
      before,
      now,
      after: (size) => Math.max(0, Math.round(Math.exp(log(before) + bad * size) - 1)),
    }),
  };
}

/** The members that have a property or relationship. */
export interface Coverage extends Share {
  /** The share of all members whose value says nothing, as an empty list or "N/A" does. */
  blank?: number;
}

/** Members lose an optional property. Its share of all members may be too small to fall far. */
export const THINNING: Aspect<Coverage> = {
  name: "loss of an optional property",
  limit: { first: 0.15, least: 0.15 },
  move(before, now, turnover, newcomers = 0) {
    const share = shareOf(before);
    const vanished = now.having === 0 && before.having >= SOME_HOLDERS.count &&
      share > SOME_HOLDERS.share;
    if (share >= NEARLY_ALL || (before.having < MANY_HOLDERS && !vanished)) return undefined;
    const left = Math.max(0, before.members - now.members * (1 - newcomers));
    const leftWithIt = left * Math.min(1, LEAVERS_EXCESS * share);
    return {
      ...fallOf("it", before, now),
      size: (before.having - leftWithIt - now.having) / before.having,
      chance: (chanceOfShare(before, now, turnover) + cleared(before, now)) / share,
      chart: () => relativeLevels(share, shareOf(now)),
    };
  },
};

/** How the share that have something falls. A gap that fills is no anomaly. `it` names the thing. */
export function coverageAspects(it: string): Aspect<Coverage>[] {
  const fall = (before: Coverage, now: Coverage, turnover: number, newcomers = 0): Move => {
    // A few new members that lack something are ordinary, however small the population.
    const few = [newcomers, 1 - before.members / now.members]
      .filter((share) => share * now.members < MANY_ADDED);
    const lacking = Math.max(0, ...few) * shareOf(before) + 0.5 / now.members;
    return {
      ...fallOf(it, before, now),
      chance: Math.max(chanceOfShare(before, now, turnover), lacking) + cleared(before, now),
      mayBeNatural: isOptional(before),
    };
  };
  // More than the members that were removed can account for, so members that had it have lost it.
  const loss: Aspect<Coverage>["move"] = (before, now, turnover, newcomers) => {
    if (shareOf(before) < NEARLY_ALL) return undefined;
    const removed = Math.max(0, before.members - now.members);
    const lost = before.having - removed - now.having;
    return {
      ...fall(before, now, turnover, newcomers),
      size: lost / now.members,
      mayBeNatural: false,
    };
  };
  const amongAdded = (before: Share, now: Share): Move | undefined => {
    const added = now.members - before.members;
    if (added < MANY_ADDED || before.having === 0) return undefined;
    const having = Math.min(added, Math.max(0, now.having - before.having));
    const share = having / added;
    return {
      // The part of those who should have it that do not.
      size: 1 - share / shareOf(before),
      chance: chanceOfShare(before, { members: added, having }, ALL_NEW) / shareOf(before),
      doubt: isOptional(before) ? OPTIONAL_DOUBT : 0,
      mayBeNatural: isOptional(before),
      words: () =>
        `of the ${formatCount(added)} that were added, ${percent(share)} have ${it}, ` +
        `against ${percent(shareOf(before))} of the others`,
      chart: () => relativeLevels(shareOf(before), share),
    };
  };
  return [
    { name: "coverage", limit: { first: 0.1, least: 0.08 }, creep: 0.2, move: fall },
    { name: "loss", limit: { first: 0.04, least: 0.015 }, move: loss },
    {
      name: "coverage of the added",
      limit: { first: 0.8, least: 0.7 },
      ofNewest: true,
      move: amongAdded,
    },
  ];
}

/** Whether sound members are known to go without. */
export function isOptional(coverage: Share): boolean {
  return shareOf(coverage) < ALL;
}

/** How far the share that have something fell, with no allowance for chance. */
export function fallOf(it: string, before: Share, now: Share): Move {
  return {
    size: shareOf(before) - shareOf(now),
    chance: 0,
    words: () => `the share that have ${it} ${moved(shareOf(before), shareOf(now))}`,
    chart: () => shareLevels(shareOf(before), shareOf(now), -1),
  };
}

/** A blank that is removed is no loss. */
function cleared(before: Coverage, now: Coverage): number {
  return Math.max(0, (before.blank ?? 0) - (now.blank ?? 0));
}

/** For a move that is measured as a part of the earlier share. */
function relativeLevels(before: number, now: number): Levels {
  return { ...shareLevels(before, now, -1), after: (size) => Math.max(0, 1 - size) * before };
}
