import { epochNanos } from "./time.ts";
import type { TimeValue } from "./value.ts";

const SECOND = 1_000_000_000n;
const TIME_START = "YYYY-MM-DD".length;
const SECONDS_END = "YYYY-MM-DDThh:mm:ss".length;
const FRACTION = /\.\d*[1-9]/;
const MINUTES_PER_DAY = 24 * 60;

/** A date and time with seconds, and an offset in whole minutes or none. */
const DATE_TIME = new RegExp(
  String.raw`^(\d{4}-\d\d-\d\dT)(\d\d):(\d\d)(:\d\d)(?:(\.\d*[1-9])0*|\.0+)?` +
    String.raw`(?:Z|([+-])(\d\d)(?::(\d\d))?)?(?:\[.*\])?$`,
);

/** The numbers below 60, as a clock or a calendar writes them. */
export const TWO_DIGITS: readonly string[] = Array.from(
  { length: 60 },
  (_, number) => String(number).padStart(2, "0"),
);

/** Whether a month of a year has this day. */
export function isDay(year: number, month: number, day: number): boolean {
  if (!(month >= 1 && month <= 12 && day >= 1)) return false;
  // Leap years repeat every 400 years, and Date misreads a year below 100.
  return day <= 28 || day <= new Date(Date.UTC(2000 + year % 400, month, 0)).getUTCDate();
}

/**
 * A date or time in UTC, with no zone and no spare zeros: `2024-01-02T03:04:05.5`. A time of day
 * falls in 1970. Undefined for a duration, and for a year that `Date` cannot hold.
 */
export function utcText(time: TimeValue): string | undefined {
  const { type, text } = time;
  if (type === "datetime" && isWholeSecondInUtc(text)) return text.slice(0, SECONDS_END);
  return sameDayUtcText(text) ?? anyUtcText(time);
}

/** Most times keep their date in UTC, and then need no calendar. Undefined for the others. */
function sameDayUtcText(text: string): string | undefined {
  const parts = DATE_TIME.exec(text);
  if (!parts) return undefined;
  const [, day, hour, minute, second, fraction = "", sign, offsetHours, offsetMinutes = 0] = parts;
  const offset = sign ? +offsetHours * 60 + +offsetMinutes : 0;
  const minutes = +hour * 60 + +minute + (sign === "-" ? offset : -offset);
  if (minutes < 0 || minutes >= MINUTES_PER_DAY) return undefined;
  const clock = `${TWO_DIGITS[Math.floor(minutes / 60)]}:${TWO_DIGITS[minutes % 60]}`;
  return day + clock + second + fraction;
}

function anyUtcText(time: TimeValue): string | undefined {
  const nanos = epochNanos(time);
  if (nanos === undefined) return undefined;
  const rest = (nanos % SECOND + SECOND) % SECOND;
  const whole: string | null = new Date(Number((nanos - rest) / 1_000_000n)).toJSON();
  // No offset changes the fraction, and its text may be finer than nanoseconds.
  const [fraction = ""] = FRACTION.exec(time.text) ?? [];
  return whole ? whole.slice(0, -".000Z".length) + fraction : undefined;
}

/** The commonest spellings, which need no regex. */
function isWholeSecondInUtc(text: string): boolean {
  if (text[TIME_START] !== "T" || text[SECONDS_END - 3] !== ":") return false;
  const zone = text.slice(SECONDS_END);
  return zone === "Z" || zone === "+00:00";
}
