// Exact counts: how many members there are, and how many of them have a property or relationship.
import { formatCount } from "../../../values/text.ts";
import {
  ALL_NEW,
  type Aspect,
  chanceOfShare,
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
const MANY_ADDED = 100;
/** What this share of the members have is the rule. */
const NEARLY_ALL = 0.9;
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
  limit: { first: 0.35, least: 0.1 },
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

/** How the share that have something falls. A gap that fills is no anomaly. `it` names the thing. */
export function coverageAspects(it: string): Aspect<Share>[] {
  const fall = (before: Share, now: Share, turnover: number): Move => {
    const added = now.members - before.members;
    // A few new members that lack something are ordinary, however small the population.
    const churn = added < MANY_ADDED ? Math.max(0, added) / now.members : 0;
    return {
      size: shareOf(before) - shareOf(now),
      chance: Math.max(
        chanceOfShare(before, now, turnover),
        churn * shareOf(before) + 0.5 / now.members,
      ),
      words: () => `the share that have ${it} ${moved(shareOf(before), shareOf(now))}`,
      chart: () => shareLevels(shareOf(before), shareOf(now), -1),
    };
  };
  // More than the members that were removed can account for, so members that had it have lost it.
  const loss = (before: Share, now: Share, turnover: number): Move | undefined => {
    if (shareOf(before) < NEARLY_ALL) return undefined;
    const removed = Math.max(0, before.members - now.members);
    const lost = before.having - removed - now.having;
    return { ...fall(before, now, turnover), size: lost / now.members };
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
      doubt: shareOf(before) < ALL ? OPTIONAL_DOUBT : 0,
      words: () =>
        `of the ${formatCount(added)} that were added, ${percent(share)} have ${it}, ` +
        `against ${percent(shareOf(before))} of the others`,
      chart: () => ({
        ...shareLevels(shareOf(before), share, -1),
        after: (size) => Math.max(0, 1 - size) * shareOf(before),
      }),
    };
  };
  return [
    { name: "coverage", limit: { first: 0.1, least: 0.05 }, creep: 0.2, move: fall },
    { name: "loss", limit: { first: 0.04, least: 0.015 }, move: loss },
    { name: "coverage of the added", limit: { first: 0.8, least: 0.7 }, move: amongAdded },
  ];
}
