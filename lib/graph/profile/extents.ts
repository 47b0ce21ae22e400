// How far the numbers and times of a property reach. A profile has each value in hand, so it can tell
// this for little more, which spares a scan a second reading of most such properties.

import { epochNanos } from "../../values/time.ts";
import { TimeValue, type Value } from "../../values/value.ts";
import { type Cypher, cypher, raw } from "../cypher.ts";

/**
 * Bounds on some numbers, or on some times in milliseconds since 1970. They may be a little wider
 * than the values. If one of the numbers is NaN, then so is `max`.
 */
export interface Extent {
  min: number;
  max: number;
}

/** For each of some properties, the extent of its values of each type of number or time. */
export type Extents = Map<string, Map<string, Extent>>;

const NANOS_PER_MS = 1_000_000n;
const FIRST_MS = Date.parse("0001-01-01T00:00Z");
const LAST_MS = Date.parse("9999-12-31T00:00Z");

/** A time of each type, from ISO text in UTC. */
const TIMES: Record<string, (iso: string) => TimeValue> = {
  DATE: (iso) => new TimeValue("date", iso.split("T")[0]),
  "LOCAL DATETIME": (iso) => new TimeValue("localdatetime", iso.replace("Z", "")),
  "ZONED DATETIME": (iso) => new TimeValue("datetime", iso),
};
const MEASURED_TYPES = ["INTEGER", "FLOAT", ...Object.keys(TIMES)];

/** An aggregate for {@linkcode extentOf}, over values of one type. Any other type stays unsent. */
export function extremesOf(value: Cypher): Cypher {
  const types = raw(MEASURED_TYPES.join(" | "));
  return cypher`[it IN [min(${value}), max(${value})] WHERE it IS NOT NULL AND it IS :: ${types}]`;
}

/** The extent that {@linkcode extremesOf} found, if the values are numbers or times. */
export function extentOf(extremes: Value[]): Extent | undefined {
  if (extremes.length === 0) return undefined;
  const [min, max] = extremes;
  if (!(min instanceof TimeValue)) return { min: Number(min), max: Number(max) };
  // Finer digits are cut off, towards 1970.
  const margin = min.type === "date" ? 0 : 1;
  const msOf = (time: Value): number => Number(epochNanos(time as TimeValue)! / NANOS_PER_MS);
  return { min: msOf(min) - margin, max: msOf(max) + margin };
}

/** Whether {@linkcode isWithin} can write the bounds of an extent of this type exactly. */
export function isWritable(type: string, { min, max }: Extent): boolean {
  if (type in TIMES) return min >= FIRST_MS && max <= LAST_MS;
  return type === "INTEGER" ? [min, max].every(Number.isSafeInteger) : isFinite(max - min);
}

/** True only of a value of this type in this extent. */
export function isWithin(value: Cypher, type: string, { min, max }: Extent): Cypher {
  const [low, high] = [min, max].map((bound) => boundOf(type, bound));
  const inRange = cypher`${value} >= ${low} AND ${value} <= ${high}`;
  // A time compares only with its own type, but an integer does with a float.
  return type in TIMES ? inRange : cypher`${value} IS :: ${raw(type)} AND ${inRange}`;
}

function boundOf(type: string, bound: number): Value {
  if (type in TIMES) return TIMES[type](new Date(bound).toISOString());
  return type === "INTEGER" ? BigInt(bound) : bound;
}
