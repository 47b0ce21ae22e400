import { isDay } from "../../../values/calendar.ts";
import { type TimeType, TimeValue } from "../../../values/value.ts";
import { Ambiguous, type Conventions } from "./conventions.ts";

const CLOCK = new RegExp(
  String.raw`(?<![\d+:-])(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)?(?:\s?([ap])m)?` +
    String.raw`\s?(Z|UTC|[+-]\d\d(?::?\d\d|:\d\d:\d\d)?)?(?:\[.*\])?$`,
  "i",
);
/** Such as `31/01/2024`, `1 Feb 24` or `February 1, 2024`. */
const YEAR_LAST = /^(\d\d?|[a-z]{3,9})([-/. ])\s?(\d\d?|[a-z]{3,9})[-/., ]{1,2}(\d\d|\d{4})$/i;
const MONTHS = ("january february march april may june july august september october november " +
  "december").split(" ");

/** No date is this long, and searching longer text for one would be slow. */
const MAX_LENGTH = 100;

const ISO_FIX = "Write dates as YYYY-MM-DD.";
const ORDER = new Ambiguous("could have either the day or the month first", ISO_FIX);
const CENTURY = new Ambiguous("has a year of two digits", ISO_FIX);
const SERIAL = new Ambiguous(
  "looks like a spreadsheet's count of days, from 1900 or 1904",
  ISO_FIX,
);

/**
 * The date or time in a cell, as `type` where that loses nothing, or undefined if it holds none. A
 * date alone is its midnight, and a time with no zone is in `timezone`, or UTC, where `type` has one.
 */
export function readTime(
  cell: string,
  type: TimeType,
  conventions: Conventions,
  timezone?: string,
): TimeValue | Ambiguous | undefined {
  if (cell.length > MAX_LENGTH) return undefined;
  if (type === "duration") return /^P[\dT-]/.test(cell) ? new TimeValue(type, cell) : undefined;
  const found = CLOCK.exec(cell);
  const clock = found ? clockText(found) : "00:00:00";
  if (!clock) return undefined;
  const offset = found?.[6]?.toUpperCase().replace("UTC", "Z");
  const zone = offset ?? (type === "datetime" || type === "time" ? "Z" : "");
  const namedZone = offset ? undefined : /\[(.+)\]$/.exec(cell)?.[1] ?? timezone;
  if (found?.index === 0 && type === "time" && /^[+-]/.test(namedZone ?? "")) {
    return new TimeValue(type, clock + namedZone);
  }
  if (found?.index === 0) return new TimeValue(zone ? "time" : "localtime", clock + zone);

  const day = readDay(
    found ? cell.slice(0, found.index).replace(/(T|,?\s+)$/, "") : cell,
    conventions,
  );
  if (typeof day !== "string") return day;
  if (type === "date" && !offset && !/[1-9]/.test(clock)) return new TimeValue("date", day);
  if (type === "datetime" && namedZone) return inZone(`${day}T${clock}`, namedZone);
  return new TimeValue(zone ? "datetime" : "localdatetime", `${day}T${clock}${zone}`);
}

function inZone(local: string, zone: string): TimeValue | undefined {
  try {
    const instant = Temporal.PlainDateTime.from(local).toZonedDateTime(zone).toInstant();
    return new TimeValue("datetime", instant.toString());
  } catch {
    return undefined;
  }
}

function clockText([, hours, minute, second = "00", fraction, half]: string[]): string | undefined {
  let hour = half ? +hours % 12 : +hours;
  if (half?.toLowerCase() === "p") hour += 12;
  if (+hours > (half ? 12 : 23) || +minute > 59 || +second > 59) return undefined;
  return `${two(hour)}:${minute}:${second}${fraction ? `.${fraction}` : ""}`;
}

function readDay(text: string, conventions: Conventions): string | Ambiguous | undefined {
  const iso = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(text) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(text);
  if (iso) return dayText(iso[1], +iso[2], +iso[3]);
  if (/^\d{5}([.,]\d+)?$/.test(text)) return SERIAL;
  const parts = YEAR_LAST.exec(text);
  if (!parts) return undefined;
  const [, first, separator, second, year] = parts;
  const [a, b] = [first, second].map((part) => +part || monthNumber(part));
  const dayFirst = +first ? dayText(year, b, a) : undefined;
  // In 01.02.2024 the day always comes first.
  const monthFirst = +second && (separator !== "." || !+first) ? dayText(year, a, b) : undefined;
  if (!dayFirst && !monthFirst) return undefined;
  if (year.length === 2) return CENTURY;
  if (dayFirst && monthFirst && a !== b) {
    const order = conventions.answer("date order");
    if (!order) return ORDER;
    return order === "day" ? dayFirst : monthFirst;
  }
  if (+first && +second && a !== b) conventions.learn("date order", dayFirst ? "day" : "month");
  return dayFirst ?? monthFirst;
}

function monthNumber(name: string): number {
  return MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;
}

function dayText(year: string, month: number, day: number): string | undefined {
  return isDay(+year, month, day) ? `${year}-${two(month)}-${two(day)}` : undefined;
}

function two(number: number): string {
  return String(number).padStart(2, "0");
}
