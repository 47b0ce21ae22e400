import type { CsvFile } from "./csv/records.ts";
import { type Limits, withinLimits } from "../../work/limits.ts";
import type { ReadSummary, RowSink } from "../../sources/source.ts";
import { forColumns, type ShowOptions } from "../../evidence/show.ts";
import { Advice } from "./advice.ts";
import { checkSameColumns, keyPositions, orderByName } from "./columns.ts";
import {
  type DifferenceReport,
  differencesLeft,
  reportDifferences,
  type TakeOut,
} from "./findings.ts";
import { ignorePadding } from "./padding.ts";
import { RowKinds } from "./kinds.ts";
import { Ledger, rowCells, type Side } from "./ledger.ts";

/** Runs one side's query. */
export type ReadRows = (limits: Limits, sink: RowSink) => Promise<ReadSummary>;

/** How to compare two sides and report on them. */
export interface ComparisonOptions {
  key: readonly string[];
  /** How far apart numbers outside the key may be. */
  within?: number;
  limits: Limits;
  cap: number;
  show: ShowOptions;
  takeOut?: TakeOut;
}

/** How a query's rows differ from the ones expected, and how many each side had. */
export interface RowComparison extends DifferenceReport {
  rows: Record<Side, number>;
  /** The options that would make some of the rows match. */
  advice: string[];
  /** Of each query that ran, the check's own first. */
  summaries: ReadSummary[];
}

/** Compares the rows of two queries, which run at the same time. If one fails, both stop. */
export async function compareQueries(
  reads: Record<Side, ReadRows>,
  options: ComparisonOptions,
): Promise<RowComparison> {
  const ledger = new Ledger(options.within);
  const failed = new AbortController();
  const signal = AbortSignal.any([options.limits.signal, failed.signal]);
  const columns: Partial<Record<Side, readonly string[]>> = {};
  const book = (side: Side): Promise<ReadSummary | void> =>
    bookQuery(ledger, side, reads[side], { ...options.limits, signal }, (names) => {
      columns[side] = names;
      if (side === "actual") keyPositions(options.key, names);
      if (columns.actual && columns.expected) checkSameColumns(columns.actual, columns.expected);
    }).catch((error) => failed.abort(error));
  const summaries = await Promise.all([book("actual"), book("expected")]);
  failed.signal.throwIfAborted();
  return await conclude(ledger, summaries as ReadSummary[], options);
}

/** Compares a query's rows with a CSV file's. The query goes first: its values give the types. */
export async function compareWithFile(
  read: ReadRows,
  file: CsvFile,
  options: ComparisonOptions,
): Promise<RowComparison> {
  const { bookFile } = await import("./csv_side.ts");
  const ledger = new Ledger(options.within);
  const kinds = new RowKinds();
  const noting: ReadRows = (limits, sink) =>
    read(limits, (row, columns) => {
      kinds.add(row);
      sink(row, columns);
    });
  const checkKey = (names: readonly string[]): void => {
    keyPositions(options.key, names);
  };
  const summary = await bookQuery(ledger, "actual", noting, options.limits, checkKey);
  const { columns } = summary;
  const shape = { columns, kinds: kinds.commonestFirst(columns.length) };
  const late = new AbortController();
  await withinLimits(
    options.limits,
    () => bookFile(ledger, file, shape, late.signal, forColumns(options.show, columns)),
    () => Promise.resolve(late.abort()),
  );
  return await conclude(ledger, [summary], options);
}

/** Books a query's rows. `onColumns` is given the columns once, before any row. */
async function bookQuery(
  ledger: Ledger,
  side: Side,
  read: ReadRows,
  limits: Limits,
  onColumns: (columns: readonly string[]) => void,
): Promise<ReadSummary> {
  let order: number[] | undefined;
  const start = (columns: readonly string[]): number[] => {
    onColumns(columns);
    return orderByName(columns);
  };
  const summary = await read(limits, (row, columns) => {
    order ??= start(columns);
    ledger.add(side, rowCells(row, order));
  });
  if (!order) start(summary.columns);
  return summary;
}

async function conclude(
  ledger: Ledger,
  summaries: ReadSummary[],
  options: ComparisonOptions,
): Promise<RowComparison> {
  const names = summaries[0].columns;
  const columns = orderByName(names).map((at) => names[at]);
  const key = keyPositions(options.key, columns);
  if (summaries.length > 1) options.show.secrets?.noteSourceColumns(summaries[1].columns);
  const show = forColumns(options.show, names);
  const layout = { columns, key, within: options.within };
  ignorePadding(ledger, summaries);
  await ledger.applyTolerance(key, options.limits);
  const all = ledger.differences(key);
  const left = options.takeOut ? differencesLeft(all, layout, options.takeOut, show) : all;
  const advice = new Advice(layout, summaries.length === 1);
  const findings = reportDifferences(advice.watch(left), layout, options.cap, show);
  return { ...findings, advice: advice.sentences(), rows: ledger.rows, summaries };
}
