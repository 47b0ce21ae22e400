// Large moves that repeat what was accepted before, as each weekend's dip does.
import type { Move } from "./aspect.ts";
import { GROWING } from "./aspects/counts.ts";
import type { Figure, Step } from "./figures.ts";
import type { Observation } from "./observation.ts";

/** Two moves are alike if they differ by no more than this part. */
const ALIKE = 0.35;
/** A dip is recovered from within this many steps. */
const RECOVERY_STEPS = 3;

/** A distribution moves as far when the weekend ends as when it begins. */
const MAX_WEEKDAYS = 2;
const WEEK_SECONDS = 7 * 86_400;
/** Two times are at the same point of a week if they are this close to it. */
const HALF_DAY_SECONDS = 43_200;

/** Whether a move that is beyond its limit is one that the figure is known to make. */
export function isRhythm(figure: Figure, move: Move, steps: Step[], now: Observation): boolean {
  const isAlike = (size: number): boolean =>
    Math.abs(size - move.size) <= Math.max(ALIKE * Math.max(size, move.size), move.chance / 2);
  const isBackAt = (observation: Observation): boolean =>
    [figure.move(observation, now), figure.move(now, observation)]
      .every((it) => it !== undefined && it.size <= Math.max(move.size / 2, it.chance));

  // One accepted move does not excuse the next of its size, unless that ends where the first did.
  const precedents = steps.filter((step) => isAlike(step.move.size)).map(({ to }) => to);
  // Two do for a count, which may also grow. Values can move as far and end anywhere.
  const isKnown = (precedents.length > 1 && !figure.ofValues) || precedents.some(isBackAt);
  if (isKnown && !isOutOfStep(precedents, now)) return true;

  // What undoes an accepted dip is a recovery. What undoes an accepted gain may be a loss.
  const mayRecover = figure.ofValues || figure.aspect === GROWING.name;
  return mayRecover &&
    steps.slice(-RECOVERY_STEPS).some(({ from, to }) =>
      isAlike(figure.move(to, from)?.size ?? 0) && isBackAt(from)
    );
}

/** Whether a move has so far come on one or two days of the week, and this is another. */
function isOutOfStep(precedents: Observation[], now: Observation): boolean {
  const days: Observation[] = [];
  for (const precedent of precedents) {
    if (!days.some((day) => areOnOneWeekday(day, precedent))) days.push(precedent);
  }
  const span = precedents.at(-1)!.seconds - precedents[0].seconds;
  const hasRecurred = span > WEEK_SECONDS - HALF_DAY_SECONDS && days.length < precedents.length;
  const isWeekly = precedents.length === 1 || (hasRecurred && days.length <= MAX_WEEKDAYS);
  return isWeekly && !days.some((day) => areOnOneWeekday(day, now));
}

function areOnOneWeekday(a: Observation, b: Observation): boolean {
  const weeks = (a.seconds - b.seconds) / WEEK_SECONDS;
  return Math.abs(weeks - Math.round(weeks)) * WEEK_SECONDS <= HALF_DAY_SECONDS;
}
