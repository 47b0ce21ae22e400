import type { TimeValue } from "./value.ts";

const ISO = new RegExp(
  String.raw`^(?:([+-]?\d{4,})-(\d\d)-(\d\d))?T?(?:(\d\d):(\d\d)(?::(\d\d)(?:\.(\d{1,9}))?)?)?` +
    String.raw`(?:Z|([+-])(\d\d)(?::?(\d\d))?(?::(\d\d))?)?(?:\[.*\])?$`,
);

/**
 * Nanoseconds since 1970 (since midnight for a time), reading a zoneless value as UTC. Undefined
 * for a duration.
 */
export function epochNanos({ text }: TimeValue): bigint | undefined {
  const parts = ISO.exec(text);
  if (!parts) return undefined;
  const [, year, month, day, hour, minute, second, fraction = "", sign, ...offset] = parts;
  const days = year ? epochDays(+year, +month, +day) : 0;
  const local = seconds(hour, minute, second) - (sign === "-" ? -1 : 1) * seconds(...offset);
  return (BigInt(days) * 86_400n + BigInt(local)) * 1_000_000_000n +
    BigInt(fraction.padEnd(9, "0"));
}

function seconds(hours = "0", minutes = "0", rest = "0"): number {
  return +hours * 3600 + +minutes * 60 + +rest;
}

// The calendar repeats every 400 years, which brings any year within the range of Date.
function epochDays(year: number, month: number, day: number): number {
  const cycles = Math.floor((year - 2000) / 400);
  return Date.UTC(year - cycles * 400, month - 1, day) / 86_400_000 + cycles * 146_097;
}

const UNITS = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000, ms: 1 };

/** Milliseconds in text such as `500ms`, `30s`, `90m`, `36h` or `7d`; undefined for other text. */
export function parseDuration(text: string): number | undefined {
  const parts = /^(\d+(?:\.\d+)?) ?(ms|s|m|h|d)$/.exec(text);
  const ms = parts ? Math.ceil(+parts[1] * UNITS[parts[2] as keyof typeof UNITS]) : 0;
  return ms > 0 ? ms : undefined;
}

/** A span of time for people, in its largest unit: `450ms`, `1.5s`, `36h`. */
export function formatDuration(ms: number): string {
  const [unit, size] =
    Object.entries(UNITS).find(([unit, size]) => ms >= size * (unit === "d" ? 2 : 1)) ?? ["ms", 1];
  return `${+(ms / size).toFixed(unit === "ms" ? 0 : 1)}${unit}`;
}

/** A limit as a person would have written it, with nothing rounded: `100m`, `36h`. */
export function exactDuration(ms: number): string {
  const [unit, size] = Object.entries(UNITS).find(([, size]) => ms % size === 0) ?? ["ms", 1];
  return `${ms / size}${unit}`;
}
