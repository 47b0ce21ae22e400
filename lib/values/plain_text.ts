// The one spelling of a number or a time that can be written in several ways.
import { utcText } from "./calendar.ts";
import { Decimal, TimeValue } from "./value.ts";

const NUMBER = /^([+-]?)(\d*)\.?(\d*)(?:e([+-]?\d{1,5}))?$/i;
const YEAR = /^[+-]?\d{4,}/;
const DURATION = new RegExp(
  String.raw`^P(?:(-?\d+)Y)?(?:(-?\d+)M)?(?:(-?\d+)W)?(?:(-?\d+)D)?` +
    String.raw`(?:T(?:(-?\d+)H)?(?:(-?\d+)M)?(?:(-?)(\d+)(?:\.(\d{1,9}))?S)?)?$`,
);

const NANOS_PER_SECOND = 1_000_000_000n;

/** The calendar repeats after this many years. */
const CYCLE_YEARS = 400;

/** A number with no exponent and no spare zeros: `1.50e2` is `150`. NaN and infinities keep their names. */
export function plainDigits(number: bigint | number | Decimal): string {
  if (number instanceof Decimal) return withoutExponent(number.text);
  if (typeof number === "bigint" || Number.isInteger(number)) return String(BigInt(number));
  return withoutExponent(String(number));
}

function withoutExponent(text: string): string {
  const parts = NUMBER.exec(text);
  if (!parts) return text;
  const [, sign, whole, fraction, exponent = "0"] = parts;
  const point = whole.length + +exponent;
  const digits = "0".repeat(Math.max(0, -point)) + (whole + fraction).padEnd(point, "0");
  const before = digits.slice(0, Math.max(0, point)).replace(/^0+/, "") || "0";
  const after = digits.slice(Math.max(0, point)).replace(/(?<!0)0+$/, "");
  const plain = after ? `${before}.${after}` : before;
  return sign === "-" && plain !== "0" ? `-${plain}` : plain;
}

/** A time as ISO text in UTC, with no spare zeros and without the `Z`. */
export function plainTime(time: TimeValue): string {
  const { type, text } = time;
  if (type === "duration") return plainDuration(text);
  if (type === "date" && text.length === "YYYY-MM-DD".length) return text;
  const utc = utcText(time) ?? distantUtcText(time);
  if (!utc) return text;
  if (type.endsWith("datetime")) return utc;
  const [day, clock] = utc.split("T");
  return type === "date" ? day : clock;
}

/** For a year that `Date` cannot hold: it is moved near 2000 by whole cycles, and back again. */
function distantUtcText({ type, text }: TimeValue): string | undefined {
  const year = Number(YEAR.exec(text)?.[0]);
  if (Number.isNaN(year)) return undefined;
  const shift = Math.floor((year - 2000) / CYCLE_YEARS) * CYCLE_YEARS;
  const near = utcText(new TimeValue(type, text.replace(YEAR, String(year - shift))));
  return near?.replace(YEAR, (nearYear) => `${year > 0 ? "+" : ""}${+nearYear + shift}`);
}

/** Months, days and seconds, which is how both Neo4j and PostgreSQL hold a duration. */
function plainDuration(text: string): string {
  const parts = DURATION.exec(text);
  if (!parts) return text;
  const [years, months, weeks, days, hours, minutes] = parts.slice(1, 7).map((n) => BigInt(n ?? 0));
  const [sign = "", whole = "0", fraction = ""] = parts.slice(7);
  const nanos = (hours * 60n + minutes) * 60n * NANOS_PER_SECOND +
    BigInt(sign + whole + fraction.padEnd(9, "0"));
  const size = nanos < 0n ? -nanos : nanos;
  const seconds = size / NANOS_PER_SECOND + fractionText(size % NANOS_PER_SECOND);
  return `P${years * 12n + months}M${weeks * 7n + days}DT${nanos < 0n ? "-" : ""}${seconds}S`;
}

/** Nanoseconds as the fraction of a second, such as `.25`. Nothing for none. */
function fractionText(nanos: bigint): string {
  return nanos ? `.${String(nanos).padStart(9, "0").replace(/0+$/, "")}` : "";
}
