// Compares a reading with the times that a suite spells. Zones are worked out here, and the bound is
// converted and never the value, so a database needs no table of zones.

import type { TimeRange } from "../graph/conditions/condition.ts";
import type { TimeValue } from "../values/value.ts";
import type { CalendarType, Reading, TableDialect } from "./dialect.ts";
import { every, FALSE, rawSql, some, type Sql, sql } from "./sql.ts";

type Side = "min" | "max";

const OPERATORS = { min: rawSql(">="), max: rawSql("<=") };
const UNITS = { 3: "millisecond", 6: "microsecond", 9: "nanosecond" } as const;
const NANOS_PER_MINUTE = 60e9;

/** Two zones are less than two days apart, so a day this far from another is on its own side of it. */
const SAFE_DAYS = 3;

/** The span that every database can spell. */
const EARLIEST = Temporal.PlainDateTime.from("0001-01-01T00:00");
const LATEST = Temporal.PlainDateTime.from("9999-12-31T23:59:59.999999999");

/** Whether a reading is of dates or datetimes. */
export function readsCalendar(reading: Reading): reading is Reading & { type: CalendarType } {
  return ["date", "localdatetime", "datetime"].includes(reading.type);
}

/** The value is on the right side of a bound of its own type. Of any other type it is not. */
export function isOnSideOfTime(
  reading: Reading,
  side: Side,
  bound: TimeValue,
  dialect: TableDialect,
): Sql {
  if (!readsCalendar(reading) || reading.type !== bound.type) return FALSE;
  return isOnSideOf(reading, side, momentOf(bound, side, "UTC"), dialect);
}

/** The value is a date or datetime within the bounds, as `inTimeRange` defines that. */
export function isWithinTimes(reading: Reading, range: TimeRange, dialect: TableDialect): Sql {
  if (!readsCalendar(reading)) return FALSE;
  const now = Temporal.Now.zonedDateTimeISO(range.timezone);
  const sides = (["min", "max"] as const).map((side) => {
    const bound = range[side];
    if (bound == null) return undefined;
    // The server's clock, so that what is stored after the run has started is not in the future.
    if (bound === "now" && reading.type !== "date") {
      const clock = dialect.now(reading.type, now.offsetNanoseconds / NANOS_PER_MINUTE);
      const exactly = sql`${reading.value} ${OPERATORS[side]} ${clock}`;
      return some(isDaysInside(reading, side, now, dialect), exactly);
    }
    const moment = typeof bound === "string"
      ? edgeOfDay(now.toPlainDate(), side, range.timezone)
      : momentOf(bound, side, range.timezone);
    return isOnSideOf(reading, side, moment, dialect);
  });
  return every(...sides);
}

/** The value is not before, or not after, a moment. Its zone is that of days and local times. */
export function isOnSideOf(
  reading: Reading & { type: CalendarType },
  side: Side,
  moment: Temporal.ZonedDateTime,
  dialect: TableDialect,
): Sql {
  const { type, value } = reading;
  const clock = (type === "datetime" ? moment.withTimeZone("UTC") : moment).toPlainDateTime();
  const spelt = clamped(clock);
  // Rounded inwards, a bound that is finer than the database's times admits the same values.
  const text = type === "date" ? spelt.toPlainDate().toString() : spelt.toString({
    smallestUnit: UNITS[dialect.timeDigits],
    roundingMode: side === "min" ? "ceil" : "floor",
  });
  const exactly = sql`${value} ${OPERATORS[side]} ${dialect.time(type, text.replace("T", " "))}`;
  return some(isDaysInside(reading, side, moment, dialect), exactly);
}

// Text is slow to read as a time, but its day settles most comparisons, whatever the two zones are.
function isDaysInside(
  { type, stated }: Reading,
  side: Side,
  moment: Temporal.ZonedDateTime,
  dialect: TableDialect,
): Sql {
  if (!stated || type === "date") return FALSE;
  const inside = moment.toPlainDateTime().add({ days: side === "min" ? SAFE_DAYS : -SAFE_DAYS });
  if (clamped(inside) !== inside) return FALSE;
  const day = dialect.time("date", inside.toPlainDate().toString());
  return sql`${stated.day} ${OPERATORS[side]} ${day}`;
}

/** The moment that a time stands for as a bound. A day includes all of itself. */
export function momentOf(
  { type, text }: TimeValue,
  side: Side,
  timezone: string,
): Temporal.ZonedDateTime {
  if (type === "date") return edgeOfDay(Temporal.PlainDate.from(text), side, timezone);
  if (type === "datetime") return Temporal.Instant.from(text).toZonedDateTimeISO(timezone);
  return Temporal.PlainDateTime.from(text).toZonedDateTime(timezone);
}

function edgeOfDay(day: Temporal.PlainDate, side: Side, timezone: string): Temporal.ZonedDateTime {
  if (side === "min") return day.toZonedDateTime(timezone);
  return day.add({ days: 1 }).toZonedDateTime(timezone).subtract({ nanoseconds: 1 });
}

function clamped(time: Temporal.PlainDateTime): Temporal.PlainDateTime {
  if (Temporal.PlainDateTime.compare(time, EARLIEST) < 0) return EARLIEST;
  return Temporal.PlainDateTime.compare(time, LATEST) > 0 ? LATEST : time;
}
