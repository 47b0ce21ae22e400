import { plainTime } from "../../values/plain_text.ts";
import { TimeValue, type Value } from "../../values/value.ts";
import type { CalendarType } from "../dialect.ts";
import { selectFrom } from "../offenders.ts";
import type { Rows } from "../rows.ts";
import { every, some, type Sql, sql } from "../sql.ts";
import { isOnSideOf, momentOf, readsCalendar } from "../times.ts";

/** The newest time of a property, and how many values were looked at. */
export interface NewestTime {
  examined: number;
  /** Those that are dates or datetimes. */
  temporal: number;
  /** Those of them that are not past the horizon. */
  usable: number;
  newest?: { value: Value; epochMs: number };
}

/** Finds it in the table's pass. A date counts as the end of its day, in the horizon's zone. */
export async function findNewest(
  rows: Rows,
  property: string,
  horizon: Temporal.ZonedDateTime,
): Promise<NewestTime & { query: Sql }> {
  const table = rows.relation;
  const has = table.has(property);
  const readings = table.column(property).readings.filter(readsCalendar).map((reading) => {
    // The horizon's own day ends after it.
    const last = reading.type === "date" ? horizon.subtract({ days: 1 }) : horizon;
    const isTemporal = every(has, reading.when);
    const isUsable = every(isTemporal, isOnSideOf(reading, "max", last, table.dialect));
    return { ...reading, isTemporal, isUsable };
  });
  const [examined, temporal, usable, ...largest] = await Promise.all([
    rows.countMost(has),
    rows.countMost(some(...readings.map((it) => it.isTemporal))),
    rows.countMost(some(...readings.map((it) => it.isUsable))),
    ...readings.map(({ value, isUsable }) => rows.largest(value, isUsable)),
  ]);
  const moments = readings.flatMap(({ type }, at) => {
    const time = timeOf(largest[at], type);
    return time ? [momentOf(time, "max", horizon.timeZoneId)] : [];
  });
  const [newest] = moments.sort((a, b) => Temporal.ZonedDateTime.compare(b, a));
  const filter = every(rows.where, has);
  return {
    examined,
    temporal,
    usable,
    newest: newest && {
      value: new TimeValue("datetime", newest.toString({ timeZoneName: "never" })),
      epochMs: newest.epochMilliseconds,
    },
    query: selectFrom([sql`max(${table.selected(property)})`], { from: table.from, filter }),
  };
}

// SQLite gives text, and MySQL drops the zone, which is UTC. PostgreSQL's -infinity is no time.
function timeOf(largest: Value, type: CalendarType): TimeValue | undefined {
  const text = largest instanceof TimeValue ? plainTime(largest) : largest;
  if (typeof text !== "string") return undefined;
  return new TimeValue(type, text.replace(" ", "T") + (type === "datetime" ? "Z" : ""));
}
