// Decides whether a figure moved too far, given how it has moved before.
import type { AnomalyChart } from "../../results/outcome/anomalies.ts";
import { DAY_SECONDS } from "../../values/time.ts";
import type { Move } from "./aspect.ts";
import { type Figure, type Step, stepsOf } from "./figures.ts";
import type { Observation, Owner } from "./observation.ts";
import { isRhythm } from "./rhythm.ts";
import { turnoverOf } from "./turnover.ts";

/** Accepted observations, oldest first. There is at least one. All but the last are read on demand. */
export interface Past {
  last: Observation;
  /** The one that a person accepted last, or else the oldest. */
  anchor(): Observation;
  all(): Observation[];
}

/** A figure that moved too far. */
export interface Deviation {
  figure: Figure;
  move: Move;
  /** How many times its limit it moved. */
  excess: number;
  words: string;
  chart: AnomalyChart;
}

/** Fewer steps than this show no trend. With more, the first limit shrinks in proportion. */
const FEWEST_STEPS = 3;
/** A move may be this many median deviations from the usual one: about four standard deviations. */
const DEVIATIONS = 6;
/** Values that wander, as prices do, may move this many times as far as they often have. */
const WANDERING = 2.5;
/** This share of a load's new members may be unlike the old ones in any one way. */
const UNLIKE_NEWCOMERS = 0.3;
/** Shares are sums of floats, and a move exactly at its limit passes. */
const ROUNDING = 1e-9;

/** How a figure deviates, if it does. `move` is that from the last accepted observation to `now`. */
export function deviationOf(
  figure: Figure,
  move: Move,
  past: Past,
  now: Observation,
  sensitivity: number,
): Deviation | undefined {
  const size = move.size * sensitivity - ROUNDING;
  // Most figures are settled here, without a look at the history.
  if (size > Math.max(figure.limit.least, move.chance)) {
    const steps = stepsOf(figure, past.all());
    const limit = Math.max(
      learntLimit(figure, move, steps, now.seconds - past.last.seconds, sensitivity) +
        roomForNewcomers(figure, move, steps, past.last, now) / sensitivity,
      figure.ofValues && move.mayBeNatural ? WANDERING * largeMoveOf(steps) / sensitivity : 0,
    );
    if (move.size - ROUNDING > limit) {
      if (isRhythm(figure, move, steps, now)) return undefined;
      const chart = chartOf(move, limit, steps, past.last, now);
      return { figure, move, excess: move.size / limit, words: move.words(), chart };
    }
  }
  return size > 0 ? creepOf(figure, past, now, sensitivity) : undefined;
}

function learntLimit(
  figure: Figure,
  move: Move,
  steps: Step[],
  seconds: number,
  sensitivity: number,
): number {
  const evidence = steps.filter((step) => isEvidence(figure, step));
  const sizes = evidence.map((step) => step.move.size);
  const first = figure.limit.first + (move.doubt ?? 0);
  if (sizes.length < FEWEST_STEPS) return Math.max(first, move.chance) / sensitivity;
  const own = habitOf(sizes);
  // A figure that mostly stands still and now and then leaps is not one that wanders. Its leaps are
  // for `isRhythm` to know again, and widen its limit only so far.
  const overall = habitOf(steps.map((step) => step.move.size));
  const usual = Math.min(own.usual, Math.max(overall.usual, first));
  const scatter = Math.min(own.scatter, Math.max(overall.scatter, first));
  // After a longer pause than usual, the history says less.
  const pause = seconds /
    Math.max(DAY_SECONDS, median(evidence.map((it) => it.to.seconds - it.from.seconds)));
  const doubt = Math.min(1, Math.max(1, pause) * FEWEST_STEPS / sizes.length);
  // Each load brings other newest members, so their doubt does not wear off.
  const least = figure.limit.least + (figure.ofNewest ? move.doubt ?? 0 : 0);
  const shrunk = Math.max(least, first * doubt, move.chance);
  // Standing still is always allowed, so a trend away from the bad side does not count.
  return Math.max(0, usual) + Math.max(shrunk, scatter + Math.min(0, usual)) / sensitivity;
}

/**
 * How much further values may move because a load added more members than loads usually
 * do. Sound ones are never quite the same mix as the old, and the more they are, the more it shows.
 */
function roomForNewcomers(
  figure: Figure,
  move: Move,
  steps: Step[],
  last: Observation,
  now: Observation,
): number {
  if (!figure.ofValues || !move.mayBeNatural || move.isRareFlaw || figure.ofNewest) return 0;
  const owner = figure.subject.owner as Owner;
  const earlier = steps.map(({ from, to }) => shareAdded(owner, from, to));
  // What the usual number of them does is in the learnt limit already.
  const usual = earlier.length < FEWEST_STEPS ? 0 : median(earlier);
  return UNLIKE_NEWCOMERS * Math.max(0, shareAdded(owner, last, now) - usual);
}

// From the counts alone. Members that seem to be replaced may have been overwritten by a fault.
function shareAdded(owner: Owner, before: Observation, now: Observation): number {
  const count = now.count(owner);
  return Math.max(0, count - before.count(owner)) / Math.max(1, count);
}

/** The size that a quarter of some moves reach, and at least two. */
function largeMoveOf(steps: Step[]): number {
  const sizes = steps.map(({ move }) => Math.abs(move.size)).sort((a, b) => b - a);
  return sizes[Math.max(1, Math.floor(sizes.length / 4))] ?? 0;
}

/** The usual size of some moves, and how far from it one may be. */
function habitOf(sizes: number[]): { usual: number; scatter: number } {
  const usual = median(sizes);
  return { usual, scatter: DEVIATIONS * median(sizes.map((size) => Math.abs(size - usual))) };
}

// A load that left a label alone says nothing of how far that label moves when it is loaded.
function isEvidence({ subject: { owner } }: Figure, { from, to, move }: Step): boolean {
  if (Math.abs(move.size) > move.chance / 2 + ROUNDING) return true;
  const { kind, name } = owner;
  if (name === undefined) return from.baseline.nodes !== to.baseline.nodes;
  const isResized = from.count({ kind, name }) !== to.count({ kind, name });
  return isResized || turnoverOf(owner, from, to).newcomers > 0;
}

/** Many small moves that add up, since a person last accepted the graph. */
function creepOf(
  figure: Figure,
  past: Past,
  now: Observation,
  sensitivity: number,
): Deviation | undefined {
  if (figure.creep === undefined) return undefined;
  const anchor = past.anchor();
  const total = anchor === past.last ? undefined : figure.move(anchor, now);
  if (!total) return undefined;
  // A graph that grows takes on the character of its new members.
  const grown = total.mayBeNatural ? turnoverOf(figure.subject.owner, anchor, now).newcomers : 0;
  const limit = Math.max(figure.creep, 2 * total.chance, grown) / sensitivity;
  if (total.size <= limit) return undefined;
  const all = past.all();
  const steps = stepsOf(figure, all.slice(all.indexOf(anchor)));
  const sizes = [...steps.map(({ move }) => move.size), figure.move(past.last, now)!.size];
  // One large step among them was judged when it was made.
  if (sizes.some((size) => size > total.size / 2)) return undefined;
  const day = anchor.baseline.generated_at.split("T")[0];
  return {
    figure,
    move: total,
    excess: total.size / limit,
    words: `step by step since ${day}, ${total.words()}`,
    chart: chartOf(total, limit, steps, past.last, now),
  };
}

function chartOf(
  move: Move,
  limit: number,
  steps: Step[],
  last: Observation,
  now: Observation,
): AnomalyChart {
  const chart = move.chart();
  if (chart.kind !== "series") return chart;
  const values = new Map<Observation, number>();
  for (const { from, to, move } of steps) {
    const earlier = move.chart();
    if (earlier.kind !== "series") continue;
    values.set(from, earlier.before).set(to, earlier.now);
  }
  values.getOrInsert(last, chart.before);
  values.set(now, chart.now);
  const bound = chart.after(limit);
  const fell = chart.now < chart.before;
  return {
    kind: "series",
    unit: chart.unit,
    points: [...values].map(([{ baseline }, value]) => ({ at: baseline.generated_at, value })),
    low: fell ? bound : null,
    high: fell ? null : bound,
  };
}

function median(numbers: number[]): number {
  const sorted = numbers.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
