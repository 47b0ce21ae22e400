import { toJson } from "../../values/json.ts";
import { quote } from "../../values/text.ts";
import { epochNanos } from "../../values/time.ts";
import { TimeValue, type Value } from "../../values/value.ts";
import { broken, data, dotted, identifier, timezone, withPopulation, zoneId } from "../options.ts";
import type { Rule } from "../rule.ts";
import { CROSSED, formatBounds, SOME_BOUND } from "../shared/bounds.ts";
import { definePropertyRule, SCOPE_OPTIONS } from "../shared/property_rule.ts";
import { eachItemExcept, exceptedValues } from "../shared/value_set.ts";
import { inTimeRange, isClockWord } from "../../graph/conditions/clock.ts";
import {
  type ClockWord,
  type Condition,
  inRange,
  type Interval,
} from "../../graph/conditions/condition.ts";

/** The `min` or `max` of a range. */
export const rangeBound = data.refine(
  (it) =>
    typeof it === "bigint" || (typeof it === "number" && !isNaN(it)) || it instanceof TimeValue ||
    isClockWord(it),
  broken(
    'must be a number, a date, a timestamp, "now" or "today"',
    "Write it without quotes, like 0.5, 2024-01-31 or 2024-01-31T09:00:00Z.",
  ),
).nullish();

interface Bounds extends Interval<Value> {
  of_type?: string | null;
  timezone?: string | null;
}

function typeOfBound(bound: Value): string {
  return bound instanceof TimeValue ? bound.type : "number";
}

function areOfOneType(bounds: Bounds): boolean {
  const { min, max } = bounds;
  if (min == null || max == null) return true;
  if (takesAnyTime(bounds)) {
    return [min, max].every((it) => isClockWord(it) || it instanceof TimeValue);
  }
  return typeOfBound(min) === typeOfBound(max);
}

function movesWithClock({ min, max }: Interval<Value>): boolean {
  return isClockWord(min) || isClockWord(max);
}

// The type `datetime` covers local and zoned values, so its bounds must compare with both.
function takesAnyTime(bounds: Bounds): boolean {
  if (movesWithClock(bounds)) return true;
  const areTimes = [bounds.min, bounds.max].every((it) => it == null || it instanceof TimeValue);
  return areTimes && (bounds.of_type === "datetime" || bounds.of_type === "list<datetime>");
}

function isWithin(property: string, bounds: Bounds): Condition {
  if (!takesAnyTime(bounds)) return inRange(property, bounds);
  const zone = zoneId(bounds.timezone ?? "UTC")!;
  return inTimeRange(property, bounds as Interval<ClockWord | TimeValue>, zone);
}

function magnitudeOf(bound: Value): number | bigint {
  return bound instanceof TimeValue ? epochNanos(bound)! : bound as number;
}

function areCrossed({ min, max }: Interval<Value>): boolean {
  if (movesWithClock({ min, max })) return false;
  if (min == null || max == null || typeOfBound(min) !== typeOfBound(max)) return false;
  return magnitudeOf(min) > magnitudeOf(max);
}

function formatBound(bound?: Value): string | null {
  if (bound == null) return null;
  return bound instanceof TimeValue ? bound.text : String(bound);
}

function formatRange({ min, max }: Interval<Value>): string {
  return formatBounds({ min: formatBound(min), max: formatBound(max) });
}

/** Where a bad value lies: `above 100`, `before 2024-01-31`, `outside the range 1 to 99`. */
function formatOutside({ min, max, of_type }: Bounds): string {
  const bound = min ?? max;
  const isTime = bound instanceof TimeValue || isClockWord(bound);
  let where = `outside the range ${formatBound(min)} to ${formatBound(max)}`;
  if (max == null) where = `${isTime ? "earlier than" : "below"} ${formatBound(min)}`;
  if (min == null) where = `${isTime ? "later than" : "above"} ${formatBound(max)}`;
  // With `of_type`, values of other types are left to another check.
  return of_type ? where : `${where}, or that are not ${isTime ? "comparable times" : "numbers"}`;
}

export const valueRange: Rule = definePropertyRule({
  name: "value_range",
  description:
    "A property's values lie within bounds. NaN is a violation, and so is a value that " +
    "cannot be compared with the bounds, such as text, or a date against a timestamp. " +
    "With `now` or `today`, by the server's clock, or with `of_type: datetime`, " +
    "dates and local and zoned datetimes all " +
    "compare with both bounds: a day as a bound includes all of itself, and today's date is " +
    "neither before nor after `now`.",
  options: () =>
    withPopulation({
      property: identifier.describe("Property to inspect"),
      min: rangeBound.describe("The lowest allowed: a number, date, timestamp, `now` or `today`"),
      max: rangeBound.describe("The highest allowed"),
      timezone: timezone.nullish()
        .describe(
          "Where dates and datetimes compare, the zone of those with none. By default, UTC",
        ),
      except: exceptedValues,
      ...SCOPE_OPTIONS,
    }).refine(...SOME_BOUND).refine(
      areOfOneType,
      broken('has a "min" and "max" of different types', "Write both the same way."),
    ).refine((bounds) => !areCrossed(bounds), CROSSED).refine(
      (options) => options.timezone == null || takesAnyTime(options),
      broken('applies only to "now", "today" and the type datetime', "Remove it.", "timezone"),
    ),
  example: "{ rel_type: CONTAINS, property: quantity, min: 1, max: 99 }",
  title: (options) => `${dotted(options, options.property)} is ${formatRange(options)}`,
  expected: ({ min = null, max = null }) => ({ min: toJson(min), max: toJson(max) }),
  complaint: (options) => `have ${quote(options.property)} values ${formatOutside(options)}`,
  isVolatile: movesWithClock,
  ok: (options) => eachItemExcept(options, isWithin(options.property, options)),
});
