import { type CellReading, readCell } from "./csv/cell.ts";
import { Ambiguous, Conventions } from "./csv/conventions.ts";
import { findHeader } from "./csv/header.ts";
import { importName } from "./csv/import_name.ts";
import { findQuoting } from "./csv/quoting.ts";
import { type CsvFile, refuse } from "./csv/records.ts";
import { readRows } from "./csv/rows.ts";
import { type Cell, toCell } from "../../values/cell.ts";
import { formatJson, show, type ShowOptions } from "../../evidence/show.ts";
import { quote } from "../../values/text.ts";
import type { Value } from "../../values/value.ts";
import { orderByName } from "./columns.ts";
import type { CellKind } from "./kinds.ts";
import { type Ledger, rowCells } from "./ledger.ts";

const EMPTY_TEXT = toCell("");

/** What the query gave: its columns, and the kinds that its rows have, commonest first. */
export interface QueryShape {
  columns: readonly string[];
  kinds: CellKind[][];
}

/**
 * Books a file's rows against the query's, which are in the ledger already. A row is read by
 * whichever kinds make it match. A row with an ambiguous cell waits for the end of the file.
 */
export async function bookFile(
  ledger: Ledger,
  file: CsvFile,
  { columns, kinds }: QueryShape,
  signal: AbortSignal,
  options: ShowOptions,
): Promise<void> {
  const header = await findHeader(file, columns, signal);
  const conventions = new Conventions(header.delimiter);
  const quoting = await findQuoting(file, header, signal);
  const contexts = header.positions
    .map((at) => ({ conventions, declared: importName(header.names[at]) }));
  const order = orderByName(columns);
  const holdsLabels = order.map((at) => contexts[at].declared?.type === "label");

  // Both sides lose what the file cannot say: which of null and "" it means, and the labels' order.
  const blur = (row: Cell[]): Cell[] =>
    row.map((cell, at) => {
      if (holdsLabels[at] && Array.isArray(cell)) return cell.toSorted();
      return cell === EMPTY_TEXT && !quoting.tellsEmptyText ? null : cell;
    });
  const blurs = !quoting.tellsEmptyText || holdsLabels.includes(true);
  if (blurs) ledger.restate(blur);
  const comparable = (row: Value[]): Cell[] =>
    blurs ? blur(rowCells(row, order)) : rowCells(row, order);

  /** Books a row, or returns the reading of it that has an ambiguous cell. */
  function book(cells: (string | null)[]): CellReading[] | undefined {
    let commonest: Cell[] | undefined;
    let unsure: CellReading[] | undefined;
    for (const rowKinds of kinds) {
      const row = cells.map((cell, at) => readCell(cell, rowKinds[at], contexts[at]));
      if (row.some(isAmbiguous)) {
        unsure ??= row;
        continue;
      }
      const booked = comparable(row as Value[]);
      if (kinds.length === 1 || ledger.awaits(booked)) {
        ledger.add("expected", booked);
        return undefined;
      }
      commonest ??= booked;
    }
    if (!unsure) ledger.add("expected", commonest!);
    return unsure;
  }

  const waiting = new Set<number>();
  await readRows(file, header, quoting, signal, (cells, line) => {
    if (book(cells)) waiting.add(line);
  });
  if (waiting.size === 0) return;
  conventions.settle();
  await readRows(file, header, quoting, signal, (cells, line) => {
    const unsure = waiting.has(line) && book(cells);
    if (!unsure) return;
    const at = unsure.findIndex(isAmbiguous);
    const { cause, fix } = unsure[at] as Ambiguous;
    const cell = formatJson(show(cells[at], columns[at], options));
    refuse(file, line, `${cell} in the column ${quote(columns[at])} ${cause}`, fix);
  });
}

function isAmbiguous(reading: CellReading): boolean {
  return reading instanceof Ambiguous;
}
