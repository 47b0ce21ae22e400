// Which times are impossible, defaults or far out. Positions are days since 1970.

import { namesPast } from "../names.ts";
import { dayOf, formatDay, type Side, today } from "./axis.ts";
import { type Bulk, type Cut, MIN_FOR_BULK, spreadOf } from "./bulk.ts";

const YEAR = 365.25;
/** What programs, spreadsheets and databases write for no date, or for never. */
const DEFAULT_DAYS = [
  "0001-01-01",
  "1601-01-01",
  "1753-01-01",
  "1899-12-30",
  "1900-01-01",
  "1970-01-01",
  "2038-01-19",
  "2099-12-31",
  "2999-12-31",
  "9999-01-01",
  "9999-12-31",
].map(dayOf);
/** A time zone moves a time by up to a day, and the time of day by up to another. */
const SLACK_DAYS = 2;

// The least gap to the nearest other time: so many years, and so many times the span of the bulk.
const GAP_TO_DEFAULT = { years: 3, spans: 0.15 };
const GAP_TO_DOUBTFUL = { years: 5, spans: 1 };
const GAP_TO_SURE = { years: 20, spans: 1.5 };
/** Times that should be past are so only if this share of them is. */
const MOSTLY_PAST = 0.9;
const MIN_FOR_DEFAULT = 3;
/** Where this share ends in a year such as 9999, that is how the source says "still open". */
const MIN_OPEN_ENDED = 0.25;

/** The bulk of some sampled times, if enough of them are no default. */
export function timeBulk(name: string, sampled: number[]): Bulk | undefined {
  const ordinary = sampled.filter((it) => defaultNear(it) === undefined);
  const past = ordinary.filter((it) => it < today() + SLACK_DAYS);
  const isPast = namesPast(name) && past.length >= MOSTLY_PAST * ordinary.length;
  const possible = isPast ? past : ordinary;
  if (possible.length < MIN_FOR_DEFAULT) return undefined;
  const edges = spreadOf(possible);
  const span = edges.max - edges.min;
  const gapOf = ({ years, spans }: typeof GAP_TO_SURE): number =>
    Math.max(years * YEAR, spans * span);
  const margin = gapOf(GAP_TO_DEFAULT);
  const fences = {
    min: edges.min - margin,
    max: Math.min(edges.max + margin, isPast ? today() + 1 : Infinity),
  };
  const cutAt = (side: Side, position: number, inner: number): Cut | undefined => {
    const gap = Math.abs(position - inner);
    const bound = newYearBetween(inner, position);
    const day = defaultNear(position);
    if (day !== undefined && gap >= margin) {
      const complaint = `a default such as ${formatDay(day)}, far from all other times`;
      const meansOpen = side === "max" && shareNear(day, sampled) >= MIN_OPEN_ENDED;
      return { kind: "default_value", bound, complaint, doubtful: meansOpen };
    }
    if (isPast && position >= today() + SLACK_DAYS) {
      const complaint = "a time in the future";
      return { kind: "impossible_value", bound: today(), isToday: true, complaint };
    }
    if (possible.length < MIN_FOR_BULK || gap < gapOf(GAP_TO_DOUBTFUL)) return undefined;
    const way = side === "min" ? "before" : "after";
    const complaint = `a time at least ${Math.floor(gap / YEAR)} years ${way} any other`;
    // Years of two digits that were put in the wrong century lie far ahead, however old the rest are.
    const isFarAhead = position - Math.max(inner, today()) >= GAP_TO_SURE.years * YEAR;
    return { kind: "far_out", bound, doubtful: gap < gapOf(GAP_TO_SURE) && !isFarAhead, complaint };
  };
  return { edges, fences, cutAt };
}

function shareNear(day: number, sampled: number[]): number {
  return sampled.filter((it) => defaultNear(it) === day).length / sampled.length;
}

function defaultNear(position: number): number | undefined {
  return DEFAULT_DAYS.find((day) => Math.abs(position - day) < SLACK_DAYS);
}

// Midway, but at most a century from the good side: no time needs the room up to the year 5000.
function newYearBetween(good: number, bad: number): number {
  const step = Math.max(-100 * YEAR, Math.min((bad - good) / 2, 100 * YEAR));
  return dayOf(`${formatDay(good + step).slice(0, "YYYY".length)}-01-01`);
}
