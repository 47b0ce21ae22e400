import type { TimeValue } from "./value.ts";

const DAYS_IN_400_YEARS = 146_097;

const ISO = new RegExp(
  String.raw`^(?:([+-]?\d{4,})-(\d\d)-(\d\d))?T?(?:(\d\d):(\d\d)(?::(\d\d)(?:\.(\d{1,9})\d*)?)?)?` +
    String.raw`(?:Z|([+-])(\d\d)(?::?(\d\d))?(?::(\d\d))?)?(?:\[.*\])?$`,
);

/**
 * Nanoseconds since 1970 (since midnight for a time), reading a zoneless value as UTC. Finer
 * digits are left out. Undefined for a duration.
 */
export function epochNanos({ text }: TimeValue): bigint | undefined {
  const parts = ISO.exec(text);
  if (!parts) return undefined;
  const [, year, month, day, hour, minute, second, fraction = "", sign, ...offset] = parts;
  const days = year ? epochDays(+year, +month, +day) : 0;
  const offsetSeconds = sign === "-" ? -seconds(...offset) : seconds(...offset);
  const utcSeconds = seconds(hour, minute, second) - offsetSeconds;
  return (BigInt(days) * 86_400n + BigInt(utcSeconds)) * 1_000_000_000n +
    BigInt(fraction.padEnd(9, "0"));
}

function seconds(hours = "0", minutes = "0", rest = "0"): number {
  return +hours * 3600 + +minutes * 60 + +rest;
}

// The calendar repeats every 400 years, which brings any year within the range of Date.
function epochDays(year: number, month: number, day: number): number {
  const cycles = Math.floor((year - 2000) / 400);
  return Date.UTC(year - cycles * 400, month - 1, day) / 86_400_000 + cycles * DAYS_IN_400_YEARS;
}

/** The seconds in a day. */
export const DAY_SECONDS = 86_400;

const UNITS = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000, ms: 1 };

/** Milliseconds in text such as `500ms`, `30s`, `90m`, `36h` or `7d`; undefined for other text. */
export function parseDuration(text: string): number | undefined {
  const parts = /^(\d+(?:\.\d+)?) ?(ms|s|m|h|d)$/.exec(text);
  if (!parts) return undefined;
  const [, amount, unit] = parts;
  const ms = Math.ceil(Number(amount) * UNITS[unit as keyof typeof UNITS]);
  return ms > 0 ? ms : undefined;
}

/** A span of time for people, in its largest unit: `450ms`, `1.5s`, `36h`. */
export function formatDuration(ms: number): string {
  // A single day reads better in hours.
  const fits = ([unit, size]: [string, number]): boolean => ms >= (unit === "d" ? 2 * size : size);
  const [unit, size] = Object.entries(UNITS).find(fits) ?? ["ms", 1];
  const decimals = unit === "ms" ? 0 : 1;
  return `${Number((ms / size).toFixed(decimals))}${unit}`;
}

/** A limit as a person would have written it, with nothing rounded: `100m`, `36h`. */
export function exactDuration(ms: number): string {
  const [unit, size] = Object.entries(UNITS).find(([, size]) => ms % size === 0) ?? ["ms", 1];
  return `${ms / size}${unit}`;
}
