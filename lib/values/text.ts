import leven from "leven";

const CONTROL = /[\p{Cc}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]|\p{Cs}/gu;
const MAX_QUOTED_LENGTH = 120;
const SHORT: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** Spells out the characters that would move a cursor, break a line or reorder text. */
export function escapeControls(text: string): string {
  return text.replace(
    CONTROL,
    (char) => SHORT[char] ?? `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Cuts long text, and says how long it was. */
export function cut(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${text.slice(0, limit).toWellFormed()}… (${formatCount(text.length)} characters)`;
}

/** A name or value in a message: quoted, on one line, and not too long. */
export function quote(text: string): string {
  return `"${escapeControls(cut(text, MAX_QUOTED_LENGTH))}"`;
}

/** `1234567` as `1,234,567`. `toLocaleString` would add some milliseconds to every start. */
export function formatCount(count: number | bigint): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** `1 node`, `2,000 nodes`. */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** A share as a percentage. It prints as 0% or 100% only when it is exactly that. */
export function formatPercent(part: number, whole: number): string {
  const percent = whole === 0 ? 0 : 100 * part / whole;
  if (part > 0 && percent < 0.01) return "<0.01%";
  if (part < whole && percent > 99.99) return "99.99%";
  return `${Number(percent.toFixed(2))}%`;
}

/** The candidate that `name` is most likely a slip for, if any is close. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  const wanted = name.trim().toLowerCase();
  const bare = wanted.replaceAll("_", "");
  let best: string | undefined;
  // A slip changes up to two characters, or a third of a long name. This bound is exclusive.
  let maxDistance = Math.max(2, Math.floor(wanted.length / 3)) + 1;
  for (const candidate of candidates) {
    if (candidate === name) continue;
    const other = candidate.trim().toLowerCase();
    // Any number of underscores is one slip, as in `Chunk` for `__Chunk__`.
    const differsByUnderscores = other !== wanted && other.replaceAll("_", "") === bare;
    const distance = differsByUnderscores ? 1 : leven(wanted, other, { maxDistance });
    // Any two letters are within two slips of many short names, as `id` is of `kind`.
    const keepsSome = distance < wanted.length && distance < Math.max(2, other.length);
    if (distance < maxDistance && keepsSome) {
      best = candidate;
      maxDistance = distance;
    }
  }
  return best;
}
