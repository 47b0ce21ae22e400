import { epochNanos } from "./time.ts";
import type { TimeValue } from "./value.ts";

const SECOND = 1_000_000_000n;
const TIME_START = "YYYY-MM-DD".length;
const SECONDS_END = "YYYY-MM-DDThh:mm:ss".length;
const FRACTION = /\.\d*[1-9]/;
const IN_UTC = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:(\.\d*[1-9])0*|\.0+)?(?:Z|\+00|\+00:00|)$/;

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
  const plain = IN_UTC.exec(text);
  if (plain) return plain[2] ? plain[1] + plain[2] : plain[1];
  const nanos = epochNanos(time);
  if (nanos === undefined) return undefined;
  const rest = (nanos % SECOND + SECOND) % SECOND;
  const whole: string | null = new Date(Number((nanos - rest) / 1_000_000n)).toJSON();
  // No offset changes the fraction, and its text may be finer than nanoseconds.
  const [fraction = ""] = FRACTION.exec(text) ?? [];
  return whole ? whole.slice(0, -".000Z".length) + fraction : undefined;
}

/** The commonest spellings, which need no regex. */
function isWholeSecondInUtc(text: string): boolean {
  if (text[TIME_START] !== "T" || text[SECONDS_END - 3] !== ":") return false;
  const zone = text.slice(SECONDS_END);
  return zone === "Z" || zone === "+00:00";
}
