import type { Expectation } from "../../project/definitions.ts";
import { formatBounds } from "../../rules/shared/bounds.ts";
import type { Measured } from "../../results/outcome/measured.ts";
import { toJson } from "../../values/json.ts";
import {
  amongRows,
  forColumns,
  formatJson,
  show,
  showMap,
  type ShowOptions,
} from "../../evidence/show.ts";
import { showExpectedRow } from "../../evidence/written.ts";
import { cut, formatCount, plural } from "../../values/text.ts";
import { isMap, type Value } from "../../values/value.ts";
import type { KeptRow } from "./row_evidence.ts";
import { type RowTally, sameColumns } from "./row_tally.ts";

/** How many rows a message lists, and how much of each. */
const LISTED = 5;
const ROW_LENGTH = 160;

/** A sentence with expected and actual for each assertion that is broken. */
export function brokenAssertions(
  expect: Expectation,
  tally: RowTally,
  columns: readonly string[],
  show: ShowOptions,
): string[] {
  // Most checks pass, and then nothing is shown.
  const options = (): ShowOptions =>
    amongRows(forColumns(show, columns), tally.first.map(({ row }) => row));
  const { count, repeated, unexpected, notContained, notEqualled } = tally;
  const got = (rows: KeptRow[], total: number): string =>
    sample(rows.slice(0, LISTED).map(({ row }) => formatRow(row, options())), total);
  const wanted = (entries: Value[]): string =>
    sample(
      entries.slice(0, LISTED).map((it) => formatJson(showExpectedRow(toJson(it), options()))),
      entries.length,
    );
  const broken: string[] = [];
  const { min, max } = rowBounds(expect);
  if (count < (min ?? 0) || count > (max ?? Infinity)) {
    const noun = (max ?? min) === 1 ? "row" : "rows";
    const bounds = max === 0 ? "no rows" : `${formatBounds({ min, max })} ${noun}`;
    broken.push(`Expected ${bounds}, but got ${formatCount(count)}`);
  }
  if (expect.columns && !sameColumns(expect.columns, columns)) {
    broken.push(
      `Expected the columns ${formatJson(expect.columns)}, but got ${formatJson([...columns])}`,
    );
  }
  if (expect.unique && repeated > 0) {
    const least = tally.forgotten > 0 ? "at least " : "";
    broken.push(`Expected distinct rows, but ${least}${formatCount(repeated)} equal another`);
  }
  if (expect.unique === false && repeated === 0 && tally.forgotten === 0) {
    broken.push(`Expected a repeated row, but all of ${plural(count, "row")} differ`);
  }
  if (notContained.length > 0) {
    broken.push(`Expected to find ${wanted(notContained)}, but got ${got(tally.first, count)}`);
  }
  if (unexpected > 0 || notEqualled.length > 0) {
    const listed = expect.equals!;
    broken.push(`Expected exactly ${wanted(listed)}, but got ${got(tally.first, count)}`);
    if (notEqualled.length > 0 && listed.length > 1) broken.push(`Missing: ${wanted(notEqualled)}`);
  }
  return [...broken, ...shapeHint([...notContained, ...notEqualled], columns)];
}

/** The number of rows that `rows` and `empty` allow. */
export function rowBounds({ rows, empty }: Expectation): { min?: number; max?: number } {
  return {
    min: rows?.exactly ?? (rows?.min || (empty === false ? 1 : undefined)),
    max: empty ? 0 : rows?.exactly ?? rows?.max,
  };
}

/** Whether each assertion on values held, for `measured`. */
export function assertionFacts(expect: Expectation, tally: RowTally): Measured {
  const known = tally.repeated > 0 || tally.forgotten === 0;
  const facts: Measured = {};
  if (expect.unique !== undefined && known) facts.unique = tally.repeated === 0;
  if (expect.contains) facts.contains = tally.notContained.length === 0;
  if (expect.equals) facts.equals = tally.unexpected === 0 && tally.notEqualled.length === 0;
  return facts;
}

function formatRow(row: KeptRow["row"], options: ShowOptions): string {
  const columns = Object.keys(row);
  return formatJson(
    columns.length === 1 ? show(row[columns[0]], columns[0], options) : showMap(row, options),
  );
}

function sample(texts: string[], total: number): string {
  if (total === 0) return "no rows";
  const more = total > texts.length ? ` and ${formatCount(total - texts.length)} more` : "";
  return texts.map((text) => cut(text, ROW_LENGTH)).join(", ") + more;
}

function shapeHint(unmatched: Value[], columns: readonly string[]): string[] {
  const hasAllColumns = (entry: Value): boolean =>
    isMap(entry) && sameColumns(Object.keys(entry).sort(), columns.toSorted());
  if (columns.length === 1) {
    const isWrapped = (entry: Value): boolean =>
      hasAllColumns(entry) || (Array.isArray(entry) && entry.length === 1);
    const hint = "A row of one column is its bare value, not a map or list around it";
    return unmatched.some(isWrapped) ? [hint] : [];
  }
  const example = columns.map((column) => `${column}: …`).join(", ");
  return unmatched.every(hasAllColumns) ? [] : [`A row is a map of all its columns: {${example}}`];
}
