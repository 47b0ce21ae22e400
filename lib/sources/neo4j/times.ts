// Bolt sends a date or a time as a structure of numbers. The driver's arithmetic on them takes
// longer than all else in a row, and fails for a named zone in a far year, so we write the text.
import { TWO_DIGITS } from "../../values/calendar.ts";
import { DAY_SECONDS } from "../../values/time.ts";
import { TimeValue } from "../../values/value.ts";

/** A Bolt structure: the letter that gives its type, and its fields. */
export interface Structure {
  signature: number;
  fields: unknown[];
}

const DATE = "D".charCodeAt(0);
const LOCAL_DATETIME = "d".charCodeAt(0);
const DATETIME_WITH_OFFSET = "I".charCodeAt(0);
const DATETIME_WITH_ZONE = "i".charCodeAt(0);

/** The calendar repeats after 400 years, weekdays included, and so do the rules of every zone. */
const CYCLE_YEARS = 400;
const CYCLE_SECONDS = 146_097n * BigInt(DAY_SECONDS);

/** So many cycles from 1970, a time is beyond every recorded change of a zone's rules. */
const NEAR_CYCLES = 3n;

/** The date or date and time in a structure, or undefined if it holds something else. */
export function timeOfStructure({ signature, fields }: Structure): TimeValue | undefined {
  const [count, nanos, zone] = fields as [bigint, bigint, bigint | string];
  switch (signature) {
    case DATE:
      return new TimeValue("date", localText(count * BigInt(DAY_SECONDS), 0n).split("T")[0]);
    case LOCAL_DATETIME:
      return new TimeValue("localdatetime", localText(count, nanos));
    case DATETIME_WITH_OFFSET:
      return new TimeValue("datetime", zonedText(count, nanos, zone as bigint));
    case DATETIME_WITH_ZONE: {
      const text = zonedText(count, nanos, offsetIn(zone as string, count));
      return new TimeValue("datetime", `${text}[${zone}]`);
    }
  }
}

function zonedText(utcSeconds: bigint, nanos: bigint, offset: bigint): string {
  return localText(utcSeconds + offset, nanos) + offsetText(Number(offset));
}

/** The whole cycles by which a time must be moved to come near 1970, where `Date` can hold it. */
function spareCycles(seconds: bigint): bigint {
  const cycles = seconds / CYCLE_SECONDS;
  if (cycles > NEAR_CYCLES) return cycles - NEAR_CYCLES;
  return cycles < -NEAR_CYCLES ? cycles + NEAR_CYCLES : 0n;
}

function localText(seconds: bigint, nanos: bigint): string {
  const cycles = spareCycles(seconds);
  const near = Number(cycles ? seconds - cycles * CYCLE_SECONDS : seconds);
  const days = Math.floor(near / DAY_SECONDS);
  const text = dayText(days, Number(cycles)) + clockText(near - days * DAY_SECONDS);
  return nanos ? `${text}.${String(nanos).padStart(9, "0").replace(/0+$/, "")}` : text;
}

/** Rows that follow each other often share their day. */
let lastDay = { days: NaN, cycles: 0, text: "" };

/** Such as `2024-01-02T`. */
function dayText(days: number, cycles: number): string {
  if (days === lastDay.days && cycles === lastDay.cycles) return lastDay.text;
  const date = new Date(days * DAY_SECONDS * 1000);
  const year = yearText(date.getUTCFullYear() + cycles * CYCLE_YEARS);
  const text = `${year}-${TWO_DIGITS[date.getUTCMonth() + 1]}-${TWO_DIGITS[date.getUTCDate()]}T`;
  lastDay = { days, cycles, text };
  return text;
}

function yearText(year: number): string {
  if (year >= 0 && year <= 9999) return String(year).padStart(4, "0");
  return (year < 0 ? "-" : "+") + String(Math.abs(year)).padStart(6, "0");
}

function clockText(seconds: number): string {
  const minutes = Math.floor(seconds / 60);
  return `${TWO_DIGITS[Math.floor(minutes / 60)]}:${TWO_DIGITS[minutes % 60]}:${
    TWO_DIGITS[seconds % 60]
  }`;
}

function offsetText(seconds: number): string {
  if (seconds === 0) return "Z";
  return (seconds < 0 ? "-" : "+") + clockText(Math.abs(seconds)).replace(/:00$/, "");
}

/** A zone's offset in seconds. One that only the server knows is shown in UTC, the same instant. */
function offsetIn(zone: string, utcSeconds: bigint): bigint {
  const near = utcSeconds - spareCycles(utcSeconds) * CYCLE_SECONDS;
  try {
    return BigInt(new Temporal.ZonedDateTime(near * 1_000_000_000n, zone).offsetNanoseconds / 1e9);
  } catch {
    return 0n;
  }
}
