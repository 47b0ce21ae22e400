import { TimeValue, type Value } from "../../values/value.ts";
import { chanceOfMatch, identityOf } from "../sample.ts";

/** Two columns of a sample that nearly always hold the same value. */
export interface Match<Column> {
  first: Column;
  second: Column;
  /** How many sampled rows have two different values. */
  differing: number;
  /** The chance that two rows have the same value. */
  chance: number;
  isText: boolean;
}

const MIN_ROWS = 10;
/** A small sample may show more differences than there are, so this is lenient. */
const MIN_AGREEING = 0.8;
/** Columns with so few values that rows often match by chance say nothing of each other. */
const MAX_CHANCE = 0.35;

/** The pairs of columns that match. Times are left out: many start out equal and then move apart. */
export function matchesAmong<Column>(columns: Map<Column, Value[]>): Match<Column>[] {
  const comparable = [...columns]
    .map(([column, values]) => ({ column, values: values.map(comparableOf) }))
    .map((it) => ({ ...it, chance: chanceOfMatch(it.values) }))
    .filter(({ chance }) => chance <= MAX_CHANCE);
  return comparable.flatMap((first, index) =>
    comparable.slice(index + 1).flatMap((second) => {
      const differing = countDiffering(first.values, second.values);
      if (differing === undefined) return [];
      const isText = first.values.some((it) => typeof it === "string");
      return [{
        first: first.column,
        second: second.column,
        differing,
        chance: first.chance,
        isText,
      }];
    })
  );
}

/** Puts first the matches that a sample shows to have exceptions, since only so many are counted. */
export function differingFirst(a: Match<unknown>, b: Match<unknown>): number {
  return Math.sign(b.differing) - Math.sign(a.differing);
}

function comparableOf(value: Value): Value {
  const isLeftOut = value instanceof TimeValue || Array.isArray(value) || value === "" ||
    typeof value === "boolean";
  return isLeftOut ? null : identityOf(value);
}

// Undefined if the columns do not match, which for most pairs shows in the first few rows.
function countDiffering(first: Value[], second: Value[]): number | undefined {
  let rows = 0;
  let differing = 0;
  for (let at = 0; at < first.length; at++) {
    if (first[at] === null || second[at] === null) continue;
    rows++;
    if (first[at] !== second[at]) differing++;
    if (differing > MIN_ROWS && differing * 2 > rows) return undefined;
  }
  return rows >= MIN_ROWS && rows - differing >= MIN_AGREEING * rows ? differing : undefined;
}
