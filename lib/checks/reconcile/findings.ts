import type { ShownOffender, ShownParts } from "../../results/outcome/offenders.ts";
import type { Json, JsonMap } from "../../values/json.ts";
import { valueKindOf } from "../../values/kind.ts";
import { amongRows, show, type ShowOptions, showParts } from "../../evidence/show.ts";
import { formatCount, plural, quote } from "../../values/text.ts";
import { rowToMap } from "../../values/value.ts";
import { type Cell, fromCell } from "../../values/cell.ts";
import type { ListedOffender } from "../listing.ts";
import { differs } from "./gaps.ts";
import type { RowDifference } from "./ledger.ts";

const KINDS = ["missing", "extra", "different"] as const;

/** How many of the columns that differ most a summary names. */
const COLUMNS_NAMED = 5;

/** How two sides differ. */
export interface DifferenceReport {
  counts: Record<RowDifference["kind"], number>;
  /** Up to the cap, shared out so that every kind that occurs is shown. */
  offenders: ShownOffender[];
  /** The counts in words. Empty when the sides agree. */
  summary: string;
}

/** The names of a row's cells, the positions of its key among them, and the tolerance for the rest. */
export interface Layout {
  columns: readonly string[];
  key: readonly number[];
  within?: number;
}

/** Is offered each difference. One for which it gives true is left out of the count. */
export type TakeOut = (offender: ListedOffender) => boolean;

/** The differences that `takeOut` leaves. */
export function* differencesLeft(
  differences: Iterable<RowDifference>,
  layout: Layout,
  takeOut: TakeOut,
  options: ShowOptions,
): Generator<RowDifference> {
  let number = 0;
  for (const difference of differences) {
    const { kind, row } = difference;
    const key = Object.fromEntries(layout.key.map((at) => [layout.columns[at], fromCell(row[at])]));
    let times = 0;
    for (let n = 0; n < difference.times; n++) {
      const id = `row:${++number}`;
      const show = (): ShownOffender => ({ id, kind, ...describe(difference, layout, options) });
      if (!takeOut({ key, show })) times++;
    }
    if (times > 0) yield { ...difference, times };
  }
}

/** Counts every difference and describes the first of each kind. */
export function reportDifferences(
  differences: Iterable<RowDifference>,
  layout: Layout,
  cap: number,
  options: ShowOptions,
): DifferenceReport {
  const counts = { missing: 0, extra: 0, different: 0 };
  const first: Record<string, RowDifference[]> = { missing: [], extra: [], different: [] };
  const byColumn = layout.columns.map(() => 0);
  for (const difference of differences) {
    const { kind, times } = difference;
    for (let n = 0; n < times && first[kind].length < cap; n++) first[kind].push(difference);
    counts[kind] += times;
    if (kind !== "different") continue;
    for (const at of changed(difference, layout.within)) byColumn[at] += times;
  }
  const listed = byTurns(Object.values(first)).slice(0, cap);
  const rows = listed.map(({ row }) => rowToMap(layout.columns, row.map(fromCell)));
  const among = amongRows(options, rows);
  const offenders = listed.map((difference, at) => ({
    id: `row:${at + 1}`,
    kind: difference.kind,
    ...describe(difference, layout, among),
  }));
  return { counts, offenders, summary: summarize(counts, byColumn, layout) };
}

// A terminal shows only the first few offenders, and those should show every kind.
function byTurns<T>(lists: T[][]): T[] {
  const longest = Math.max(...lists.map(({ length }) => length));
  return Array.from({ length: longest }, (_, at) => lists.flatMap((list) => list.slice(at, at + 1)))
    .flat();
}

function changed({ row, expected }: { row: Cell[]; expected: Cell[] }, within?: number): number[] {
  return [...row.keys()].filter((at) => differs(row[at], expected[at], within));
}

function describe(
  difference: RowDifference,
  { columns, key, within }: Layout,
  options: ShowOptions,
): ShownParts {
  const { row } = difference;
  const shown = (cells: Cell[], at: number, options: ShowOptions): Json =>
    show(fromCell(cells[at]), columns[at], options);
  const named = (positions: readonly number[], entry: (at: number) => Json): JsonMap =>
    Object.fromEntries(positions.map((at) => [columns[at], entry(at)]));
  const value = (options: ShowOptions): JsonMap =>
    difference.kind === "different"
      ? named(changed(difference, within), (at) => ({
        expected: shown(difference.expected, at, options),
        actual: shown(row, at, options),
        ...typeClash(difference.expected[at], row[at]),
        ...lookAlike(difference.expected[at], row[at]),
      }))
      : named([...row.keys()].filter((at) => !key.includes(at)), (at) => shown(row, at, options));
  return showParts(
    { key: (options) => named(key, (at) => shown(row, at, options)), value },
    options,
  );
}

// A date and its text look alike when shown.
function typeClash(...cells: [expected: Cell, actual: Cell]): JsonMap {
  const [expected, actual] = cells.map((cell) => valueKindOf(fromCell(cell)));
  const clash = expected !== actual && !cells.includes(null);
  return clash ? { expected_type: expected, actual_type: actual } : {};
}

function lookAlike(...cells: [expected: Cell, actual: Cell]): JsonMap {
  const [expected, actual] = cells.map(fromCell);
  if (typeof expected !== "string") return {};
  if (/^0\d+$/.test(expected) && BigInt(expected) === actual) {
    return { note: "A leading zero was lost" };
  }
  if (typeof actual !== "string") return {};
  const plain = (text: string): string => text.normalize().replace(/\p{Zs}/gu, " ");
  if (plain(expected) === plain(actual)) {
    return { note: "They differ in how an accent or a space is encoded" };
  }
  return expected.trim() === actual.trim() ? { note: "They differ in spaces at an end" } : {};
}

function summarize(
  counts: DifferenceReport["counts"],
  byColumn: number[],
  { columns }: Layout,
): string {
  const worst = [...byColumn.keys()].filter((at) => byColumn[at] > 0)
    .sort((a, b) => byColumn[b] - byColumn[a]).slice(0, COLUMNS_NAMED)
    .map((at) => `${quote(columns[at])} in ${formatCount(byColumn[at])}`);
  return KINDS.filter((kind) => counts[kind] > 0).map((kind) =>
    plural(counts[kind], `${kind} row`) + (kind === "different" ? ` (${worst.join(", ")})` : "")
  ).join(", ");
}
