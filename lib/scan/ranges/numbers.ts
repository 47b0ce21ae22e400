// Which numbers are impossible, defaults or far out. Real quantities have long tails, so a number is
// far out only by ratio, and only beyond a wide gap that has no value in it.

import { formatCount } from "../../values/text.ts";
import { coordinateOf } from "../names.ts";
import type { Subject } from "../subject.ts";
import type { Side } from "./axis.ts";
import { type Bulk, type Cut, MIN_FOR_BULK, spreadOf } from "./bulk.ts";
import { type Limits, limitsOf } from "./limits.ts";

/** A far-out number is at least this many times the edge of the bulk. */
const MIN_REACH = 5;
/** The same where there are few distinct values, as in a count that is nearly always 1 or 2. */
const MIN_REACH_OF_FEW = 500;
const FEW_DISTINCT = 8;
/** It is also this many times its nearest neighbour. */
const GAP = 4;
/** A default such as 9999 needs only this gap. */
const GAP_TO_DEFAULT = 2;
/** It is no longer doubtful at this many times the median, if the gap is wide or the bulk narrow. */
const SURE_RATIO = 100;
const WIDE_GAP = 20;
/** A narrow bulk has edges within this many times its median. */
const NARROW = 4;
/** One or two of -1 or 99 may be chance. */
const MIN_REPEATS = 3;
/** With fewer values than this, none can be called a default. */
const MIN_FOR_DEFAULT = 8;

const MIN_STEPS_TO_ZERO = 10;
/** A fee may often be 0 and otherwise near 3. Only years and timestamps lie this close together. */
const CLOSE = 1.1;
/** More zeros than this are doubtful among any other numbers. */
const FEW_ZEROS = 0.03;

/** A sample of this many shows how the largest share of the numbers thins out, and their sign. */
const MIN_FOR_TAIL = 200;
const TAIL = 0.05;
/** One tail in 3,000 ends in a gap of this many times the mean. */
const UNLIKELY_GAPS = 8;
/** A sign is wrong if at most this share has it, and the magnitudes lie within this ratio. */
const OTHER_SIGN = 0.005;
const MAX_SPAN_OF_SIGNED = 10;

const INTEGER_LIMITS = [2 ** 15, 2 ** 31, 2 ** 32, 2 ** 63];

/** What a sample says of a property's numbers. */
interface Shape {
  limits: Limits;
  /** How many members have a number. */
  size: number;
  /** Of the magnitudes that are not 0. */
  median: number;
  /** How many times the median each edge is from it. */
  stretch: Record<Side, number>;
  /** A magnitude beyond these may be far out. */
  far: Record<Side, number>;
  varied: boolean;
  /** Whether the numbers keep so far from 0, as years and heights do, that 0 is none of them. */
  shunsZero: boolean;
  /** The sign that nearly all have, or 0, and the least magnitude that is usual. */
  sign: number;
  least: number;
  /** A number this many times the next is beyond what the thinning of the largest would explain. */
  leap: number;
}

/** The bulk of some sampled numbers, if there are any that are possible and no default. */
export function numberBulk({ population, property }: Subject, sampled: number[]): Bulk | undefined {
  const { name, count } = property;
  const ordinary = sampled.filter((it) => it !== 0 && !looksLikeDefault(it) && isFinite(it));
  const limits = limitsOf(
    name,
    population.properties,
    sampled.filter((it) => !looksLikeDefault(it)),
  );
  const possible = ordinary.filter((it) => it >= limits.min && it <= limits.max);
  if (possible.length === 0) return undefined;
  const edges = spreadOf(possible);
  const shape = { ...shapeOf(possible, edges.min), limits, size: count };
  // A coordinate of 0 is judged together with its partner.
  if (coordinateOf(name)) {
    shape.shunsZero = false;
    // And one near 0 is only near the equator or Greenwich, however far from there the others are.
    shape.far.min = 0;
  }
  const isCoordinate = coordinateOf(name) !== undefined && isFinite(limits.max);
  const unusualCut = (side: Side, position: number, inner: number): Cut | undefined => {
    const cut = farCut(shape, side, position, inner) ?? signCut(shape, position, inner);
    // Any possible coordinate is some place. It is suspect if its other sign is among the rest.
    const isMirrored = -position >= edges.min && -position <= edges.max;
    return cut && isCoordinate && !isMirrored ? { ...cut, doubtful: true } : cut;
  };
  const cutAt: Bulk["cutAt"] = (side, position, inner, count) =>
    (possible.length >= MIN_FOR_DEFAULT
      ? defaultCut(shape, side, position, inner, count)
      : undefined) ??
      impossibleCut(limits, side, position, inner) ?? unusualCut(side, position, inner);
  const fences = fencesOf(shape, possible, sampled);
  if (shape.sign < 0) fences.max = Math.min(fences.max, 0);
  return { edges, fences, cutAt };
}

function looksLikeDefault(number: number): boolean {
  return number === -1 || /^-?9{2,}(\.9+)?$/.test(String(number)) ||
    INTEGER_LIMITS.some((limit) => number === limit - 1 || number === -limit);
}

function shapeOf(possible: number[], lowEdge: number): Omit<Shape, "limits" | "size"> {
  const { min, median, max } = spreadOf(possible.map(Math.abs));
  const stretch = { min: median / min, max: max / median };
  const varied = new Set(possible).size >= FEW_DISTINCT;
  // The further the bulk stretches from its median, the further its tail may rightly go on.
  const reach = (side: Side): number =>
    possible.length < MIN_FOR_BULK
      ? Infinity
      : Math.max(varied ? MIN_REACH : MIN_REACH_OF_FEW, stretch[side] ** 2);
  const far = { min: lowEdge > 0 ? min / reach("min") : 0, max: max * reach("max") };
  // Among scores of 1, 2 and 3, a 0 is only the next step.
  const isManySteps = min >= MIN_STEPS_TO_ZERO || !possible.every(Number.isInteger);
  const shunsZero = varied && isManySteps && lowEdge > 0 && min >= GAP_TO_DEFAULT * (median - min);
  const sign = varied && max <= min * MAX_SPAN_OF_SIGNED ? usualSign(possible) : 0;
  return { median, stretch, far, varied, shunsZero, sign, least: min, leap: leapOf(possible) };
}

function usualSign(numbers: number[]): number {
  if (numbers.length < MIN_FOR_TAIL) return 0;
  const negative = numbers.filter((it) => it < 0).length / numbers.length;
  if (negative <= OTHER_SIGN) return 1;
  return negative >= 1 - OTHER_SIGN ? -1 : 0;
}

// In a tail that thins by ratio, the logarithm of the last gap is exponentially distributed. Its mean
// is estimated from the median of the tail, which a few bad values do not move.
function leapOf(numbers: number[]): number {
  if (numbers.length < MIN_FOR_TAIL) return Infinity;
  const sorted = numbers.map(Math.abs).sort((a, b) => b - a);
  const tail = sorted.slice(0, Math.max(MIN_FOR_BULK, TAIL * sorted.length));
  if (new Set(tail).size < FEW_DISTINCT) return Infinity;
  const meanGap = Math.log(tail[tail.length >> 1] / tail.at(-1)!) / Math.LN2;
  return Math.max(GAP, Math.exp(UNLIKELY_GAPS * meanGap));
}

// The fences are near enough for every gap that matters to reach across one.
function fencesOf(shape: Shape, possible: number[], sampled: number[]): Record<Side, number> {
  const { far, limits, shunsZero } = shape;
  const least = Math.min(...possible);
  const most = Math.max(...possible.map(Math.abs));
  const max = Math.min(far.max / GAP, most * GAP_TO_DEFAULT, limits.max);
  if (least < 0) return { min: Math.max(-max, least * GAP_TO_DEFAULT, limits.min), max };
  const usesZero = !shunsZero && sampled.includes(0);
  const min = usesZero ? 0 : Math.max(far.min * GAP, least / GAP_TO_DEFAULT);
  return { min: Math.max(min, limits.min), max };
}

function defaultCut(
  { shunsZero, varied, limits, median, stretch, size }: Shape,
  side: Side,
  position: number,
  inner: number,
  count: number,
): Cut | undefined {
  const isImpossible = position < limits.min || position > limits.max;
  const cut = (bound: number, doubtful = false): Cut => ({
    kind: "default_value",
    bound: isImpossible ? limits[side] : bound,
    doubtful: doubtful && !isImpossible,
    complaint: `a default such as ${position}, far from all other values`,
  });
  if (position === 0) {
    const isApart = side === "min" && shunsZero && inner >= median / NARROW;
    const mayBeMeant = count > Math.max(1, FEW_ZEROS * size) &&
      stretch.min * stretch.max > CLOSE ** 2;
    return isApart ? cut(between(inner / GAP, inner), mayBeMeant) : undefined;
  }
  if (!looksLikeDefault(position) || (position < 0) !== (side === "min")) return undefined;
  const mayBeChance = Math.abs(position) < 100 && (count < MIN_REPEATS || !varied);
  if (position < 0 && inner >= 0) return cut(0, mayBeChance);
  if (position === -1 || position / inner < GAP_TO_DEFAULT) return undefined;
  return cut(between(inner, position), mayBeChance);
}

function impossibleCut(
  limits: Limits,
  side: Side,
  position: number,
  inner: number,
): Cut | undefined {
  if (position < limits.min || position > limits.max) {
    return { kind: "impossible_value", bound: limits[side], complaint: limits.complaint };
  }
  if (isFinite(position)) return undefined;
  const bound = Math.sign(position) * Number((Math.abs(inner) * SURE_RATIO + 1).toPrecision(1));
  return { kind: "impossible_value", bound, complaint: "an infinite number" };
}

function farCut(shape: Shape, side: Side, position: number, inner: number): Cut | undefined {
  const { far, median, stretch } = shape;
  const size = Math.abs(position);
  const isSmall = side === "min" && position > 0;
  const from = Math.max(Math.abs(inner), isSmall ? 0 : median);
  const gap = isSmall ? from / size : size / from;
  const isLeap = side === "max" && position > 0 && gap >= shape.leap;
  const isFar = isSmall ? size < far.min : size > far.max;
  if (gap < GAP || !(isFar || isLeap)) return undefined;
  const ratio = isSmall ? median / size : size / median;
  const isNarrow = stretch[isSmall ? "min" : "max"] <= NARROW;
  const isSure = ratio >= SURE_RATIO ? isNarrow || (gap >= WIDE_GAP && !isSmall) : isTight(shape);
  const times = formatCount(Math.floor(Math.min(gap, Number.MAX_SAFE_INTEGER)));
  return {
    kind: "far_out",
    bound: Math.sign(position) * between(from, size),
    doubtful: !isSure && !isLeap,
    complaint: `a number at least ${times} times ${isSmall ? "smaller" : "larger"} than any other`,
  };
}

// As a longitude of 112 among those of America. Temperatures pass through 0, and leave no such gap.
function signCut({ sign, least }: Shape, position: number, inner: number): Cut | undefined {
  if (position * sign >= 0 || inner * sign < 0) return undefined;
  if (Math.min(Math.abs(position), Math.abs(inner)) < least / GAP_TO_DEFAULT) return undefined;
  const complaint = sign > 0
    ? "a negative number, while all others are far above 0"
    : "a positive number, while all others are far below 0";
  return { kind: "far_out", bound: 0, complaint };
}

// As years or body heights are, among which a slip of one digit stands out.
function isTight({ stretch, varied }: Shape): boolean {
  return varied && Math.max(stretch.min, stretch.max) <= GAP_TO_DEFAULT;
}

/** A number with one digit that is not 0, midway by ratio between two of the same sign. */
function between(a: number, b: number): number {
  const middle = Math.sign(a) * Math.sqrt(Math.abs(a)) * Math.sqrt(Math.abs(b));
  return Number(middle.toPrecision(1));
}
