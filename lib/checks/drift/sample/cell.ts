// What one sampled value counts as: a category, a number, a time, a length, and some traits.
import type { SampledValue } from "../../../graph/profile/samples.ts";
import type { Trait } from "../../../results/baseline/baseline.ts";
import { ESCAPE, MISREAD } from "../../../values/damaged_text.ts";
import { mayBePlaceholder } from "../../../values/placeholder.ts";
import { DAY_SECONDS } from "../../../values/time.ts";

const DECIMAL = /^-?\d{1,18}(?:\.\d+)?$/;
const YEAR_FIRST_DAY = /^\d{4}([-/])\d\d\1\d\d(?:$|[T ]\d)/;
const DAY_LENGTH = "2024-01-31".length;

const TEXT_TRAITS: [Trait, RegExp][] = [
  ["escaped", ESCAPE],
  // As when a list, a map, an element or Python's bytes are written out in place of their text.
  ["wrapped", /^(?:b?".+"|b?'.+'|\[.+\]|\{.+\}|<.+>)$/s],
  // As when a column of codes with gaps is read as floats.
  ["point_zero", /^-?\d+\.0$/],
  ["padded", /^\s|\s$/],
  ["upper", /\p{Lu}/u],
  ["lower", /\p{Ll}/u],
  ["digit", /\d/],
  ["space", /\S\s+\S/],
  ["comma", /,/],
];

const DEFAULT_NUMBERS = new Set([0, -1, 9999, -9999, 99_999]);
const DEFAULT_DAYS = ["0001-01-01", "1900-01-01", "1970-01-01", "9999-12-31"]
  .map((day) => Date.parse(day) / 1000);

/** The finite number that a value is or spells. A point counts as its first coordinate. */
export function numberIn(value: SampledValue): number | undefined {
  let number = NaN;
  if (value.kind === "number") number = Number(value.value);
  else if (value.kind === "point") number = value.x;
  else if (value.kind === "text" && DECIMAL.test(value.excerpt)) number = Number(value.excerpt);
  return Number.isFinite(number) ? number : undefined;
}

/** The time that a value is, or the day that it spells, in seconds since 1970. */
export function timeIn(value: SampledValue): number | undefined {
  if (value.kind === "time") return value.epochSeconds;
  if (value.kind !== "text" || !YEAR_FIRST_DAY.test(value.excerpt)) return undefined;
  const milliseconds = Date.parse(value.excerpt.slice(0, DAY_LENGTH).replaceAll("/", "-"));
  return Number.isNaN(milliseconds) ? undefined : milliseconds / 1000;
}

/** What is the same for two values if they are one category. Undefined if they cannot be one. */
export function categoryOf(value: SampledValue): string | number | boolean | undefined {
  if (value.kind === "text") return `${value.length} ${value.excerpt}`;
  if (value.kind === "time") return value.epochSeconds;
  return value.kind === "boolean" ? value.value : numberIn(value);
}

/** What a value is like. */
export function traitsOf(value: SampledValue): Trait[] {
  const traits: Trait[] = isDefault(value) ? ["default"] : [];
  if (value.kind !== "text") return traits;

  if (value.isGarbled ?? MISREAD.test(value.excerpt)) traits.push("garbled");
  for (const [trait, pattern] of TEXT_TRAITS) {
    if (pattern.test(value.excerpt)) traits.push(trait);
  }
  return traits;
}

/** Whether a value is one that loaders write when they have none. */
function isDefault(value: SampledValue): boolean {
  if (value.kind === "list") return value.length === 0;
  if (value.kind === "number" && !Number.isFinite(Number(value.value))) return true;
  const time = timeIn(value);
  if (time !== undefined) return DEFAULT_DAYS.some((day) => Math.abs(time - day) < DAY_SECONDS);
  const number = numberIn(value);
  if (number !== undefined) return DEFAULT_NUMBERS.has(number);
  return value.kind === "text" && (value.excerpt.trim() === "" || mayBePlaceholder(value.excerpt));
}
