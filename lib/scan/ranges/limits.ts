import { nameWords } from "../../evidence/personal.ts";
import type { Sized } from "../../graph/measure/sizes.ts";
import { coordinateOf, lastWord, words } from "../names.ts";

/** The numbers that a property can hold, by its name. */
export interface Limits {
  min: number;
  max: number;
  /** What the others are, after "hold". */
  complaint: string;
}

/** Limits apply only if this share of the numbers keeps to them, since a name can mislead. */
const KEPT = 0.98;
/** A coordinate's name seldom misleads, and swapping the two columns spoils many. */
const KEPT_BY_COORDINATES = 0.5;
/** One number may break them, among at least this many. */
const MIN_WITH_ONE_BREAKING = 10;
const YEARS_AHEAD = 50;

const NEVER_NEGATIVE = words(`price quantity qty count weight mass height width length size duration
  distance population salary wage capacity days hours minutes seconds milliseconds bytes area pages
  runtime votes views`);

/** An angle's name ends in one of these, or in its unit. A `bearing_price` is none. */
const ANGLE = /\b(?:heading|bearing|azimuth)(?: (?:deg|degrees|angle))?$/;

const NONE: Limits = { min: -Infinity, max: Infinity, complaint: "" };

function range(what: string, min: number, max: number): Limits {
  return { min, max, complaint: `${what} outside ${min} to ${max}` };
}

/** The limits that a name suggests and that nearly all of a sample keeps to. */
export function limitsOf(name: string, siblings: Sized[], sampled: number[]): Limits {
  // With no latitude beside it, "long" is a length, or a longitude is an angle of another sort.
  const hasLatitude = siblings.some((it) => coordinateOf(it.name) === "latitude");
  if (coordinateOf(name) && !hasLatitude) return NONE;
  const kept = coordinateOf(name) ? KEPT_BY_COORDINATES : KEPT;
  const allowed = Math.max(
    (1 - kept) * sampled.length,
    sampled.length < MIN_WITH_ONE_BREAKING ? 0 : 1,
  );
  const breaking = ({ min, max }: Limits): number =>
    sampled.filter((it) => it < min || it > max).length;
  // Of longitudes from 0 to 360, half keep to the usual limits, but all keep to the second.
  const [best] = suggestedBy(name).toSorted((a, b) => breaking(a) - breaking(b));
  return best && breaking(best) <= allowed ? best : NONE;
}

function suggestedBy(name: string): Limits[] {
  const coordinate = coordinateOf(name);
  if (coordinate === "latitude") return [range("a latitude", -90, 90)];
  if (coordinate) return [range("a longitude", -180, 180), range("a longitude", 0, 360)];
  const word = lastWord(name);
  // A "cases_per_month" is no month.
  if (nameWords(name).includes("per")) return [];
  if (ANGLE.test(nameWords(name).join(" "))) return [range("an angle", 0, 360)];
  if (word === "age") return [range("an age", 0, 130)];
  if (word === "month") return [range("a month", 0, 12)];
  if (word === "probability" || word === "confidence") return [range(`a ${word}`, 0, 1)];
  if (word === "percent" || word === "percentage") return [range("a percentage", 0, 100)];
  if (word === "year") {
    const max = Math.ceil((new Date().getUTCFullYear() + YEARS_AHEAD) / 100) * 100;
    return [{ ...NONE, max, complaint: `a year after ${max}` }];
  }
  return NEVER_NEGATIVE.has(word) ? [{ ...NONE, min: 0, complaint: "a negative number" }] : [];
}
