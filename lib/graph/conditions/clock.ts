// Bounds that move with the clock. It is the server's, read anew by each query: a time that someone
// stores after a run has started is then not in the future.

import type { TimeValue } from "../../values/value.ts";
import { allOf, type Cypher, cypher } from "../cypher.ts";
import { type ClockWord, type Condition, type Interval, rawCondition } from "./condition.ts";
import { notBefore } from "./order.ts";

/** What reading the clock and converting it costs, where a comparison is 1. */
const CLOCK_COST = 4;

/** Whether a bound moves with the clock. */
export function isClockWord(bound: unknown): bound is ClockWord {
  return bound === "now" || bound === "today";
}

/** The last instant of a day. */
export function endOfDay(day: Cypher, timezone: string): Cypher {
  return cypher`datetime({
    date: ${day}, time: localtime('23:59:59.999999999'), timezone: ${timezone}})`;
}

/**
 * The value is a date, or a local or zoned datetime, within the bounds. A day as a bound includes
 * all of itself, and a date is within if any of its day is. `timezone` is the zone of days, and of
 * whatever has none.
 */
export function inTimeRange(
  property: string,
  { min, max }: Interval<ClockWord | TimeValue>,
  timezone: string,
): Condition {
  const write = (value: Cypher): Cypher => {
    const sides: Cypher[] = [];
    if (min != null) sides.push(isOnSide(value, "min", instantOf(min, "min", timezone)));
    if (max != null) sides.push(isOnSide(value, "max", instantOf(max, "max", timezone)));
    return allOf(sides);
  };
  return rawCondition([property], write, { cost: CLOCK_COST, timeRange: { min, max, timezone } });
}

function instantOf(bound: ClockWord | TimeValue, side: keyof Interval, timezone: string): Cypher {
  if (bound === "now") return cypher`datetime.statement(${timezone})`;
  if (bound !== "today" && bound.type !== "date") {
    return cypher`datetime({datetime: ${bound}, timezone: ${timezone}})`;
  }
  const day = bound === "today" ? cypher`date.statement(${timezone})` : cypher`${bound}`;
  if (side === "max") return endOfDay(day, timezone);
  return cypher`datetime({date: ${day}, timezone: ${timezone}})`;
}

// The bound is converted, and not the value, as converting a far-out year could raise an error.
function isOnSide(value: Cypher, side: keyof Interval, instant: Cypher): Cypher {
  const operator = side === "min" ? cypher`>=` : cypher`<=`;
  const ofZoned = side === "min" ? notBefore(value, instant) : notBefore(instant, value);
  return cypher`CASE WHEN ${value} IS :: ZONED DATETIME THEN ${ofZoned}
  WHEN ${value} IS :: LOCAL DATETIME THEN ${value} ${operator} localdatetime(${instant})
  WHEN ${value} IS :: DATE THEN ${value} ${operator} date(${instant}) END`;
}
