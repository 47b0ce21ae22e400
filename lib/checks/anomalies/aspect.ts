// The terms in which two observations are compared. A subject, such as a property, has aspects,
// such as its coverage. One aspect of one subject is a figure.
import type { MixChart, SpreadChart } from "../../results/outcome/anomalies.ts";

/** How far a figure may move. */
export interface Limit {
  /** With no history. */
  first: number;
  /** However steady the history is. */
  least: number;
}

/** A figure that is one number in each observation. */
export interface Levels {
  kind: "series";
  unit: "count" | "share";
  before: number;
  now: number;
  /** Where a move of this size from `before` ends. */
  after(size: number): number;
}

/** How a figure changed between two observations. */
export interface Move {
  /** How far it went in the direction that is bad. It is negative if it went the other way. */
  size: number;
  /** The least share of the values that could have made it, if `size` is not that share. */
  share?: number;
  /** How far it could go by chance, in a population or sample this small. */
  chance: number;
  /** What to add to the first limit, for a figure that looks unsteady. */
  doubt?: number;
  /** Whether sound members of another sort, such as another country's, could have made it. */
  mayBeNatural?: boolean;
  /** Whether what gained is a flaw that too few had for it to be a part of the mix. */
  isRareFlaw?: boolean;
  /** `"paid" fell from 41% to 8%`. */
  words(): string;
  chart(): Levels | SpreadChart | MixChart;
}

/** Something that can be compared in two views of a subject. */
export interface Aspect<View> {
  name: string;
  limit: Limit;
  /** How far it may go in many small steps. Without it, any steady trend is natural. */
  creep?: number;
  /** Whether it looks only at the members that came last. */
  ofNewest?: boolean;
  /** Undefined if either view lacks what it takes. The numbers are those of a `Turnover`. */
  move(before: View, now: View, turnover: number, newcomers?: number): Move | undefined;
}

/** Some members, of which `having` have something. */
export interface Share {
  members: number;
  having: number;
}

/** The turnover between samples that have no member in common. */
export const ALL_NEW = 1;

/** How many standard errors chance may account for. It is many, as a graph has many figures. */
const STANDARD_ERRORS = 3.8;
/** The same odds for the Kolmogorov-Smirnov distance. */
const GAP_SCALE = 2.1;

/** An edit of one or two members is no bad load, however few there are. */
const FEW_MEMBERS = 2.5;

/** How far chance may move a share. */
export function chanceOfShare(before: Share, now: Share, turnover: number): number {
  const pooled = (before.having + now.having) / (before.members + now.members);
  const variance = pooled * (1 - pooled);
  const few = Math.min(0.5, FEW_MEMBERS / now.members);
  return Math.max(few, chanceOfMean(variance, before.members, now.members, turnover));
}

/** How far chance may part the means of two sets of values, of this many each. */
export function chanceOfMean(
  variance: number,
  before: number,
  now: number,
  turnover: number,
): number {
  return STANDARD_ERRORS * Math.sqrt(variance * (1 / before + 1 / now) * turnover);
}

/** How far chance may part two cumulative curves, of this many values each. */
export function chanceOfGap(before: number, now: number, turnover: number): number {
  return GAP_SCALE * Math.sqrt((1 / before + 1 / now) * turnover);
}

/** From 0 to 1. */
export function shareOf({ members, having }: Share): number {
  return members === 0 ? 0 : having / members;
}

/** A share that is bad if it rises (1), or if it falls (-1), for a chart. */
export function shareLevels(before: number, now: number, bad: 1 | -1): Levels {
  const after = (size: number): number => Math.min(1, Math.max(0, before + bad * size));
  return { kind: "series", unit: "share", before, now, after };
}
