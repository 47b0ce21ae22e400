import type { ReadSummary } from "../../sources/source.ts";
import type { Cell } from "../../values/cell.ts";
import { orderByName } from "./columns.ts";
import type { Ledger } from "./ledger.ts";

/** Where either side pads a column, as for `char(6)`, a load may keep the spaces or drop them. */
export function ignorePadding(ledger: Ledger, summaries: ReadSummary[]): void {
  const padded = new Set<number>();
  for (const { columns } of summaries) {
    orderByName(columns).forEach((at, position) => {
      if (columns.padded?.includes(columns[at])) padded.add(position);
    });
  }
  if (padded.size === 0) return;
  ledger.restate((row) => row.map((cell, at) => padded.has(at) ? unpadded(cell) : cell));
}

function unpadded(cell: Cell): Cell {
  if (Array.isArray(cell)) return cell.map(unpadded);
  return typeof cell === "string" ? cell.replace(/(?<! ) +$/, "") : cell;
}
