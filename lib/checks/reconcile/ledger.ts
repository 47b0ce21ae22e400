import { fail } from "../../values/problem.ts";
import type { Value } from "../../values/value.ts";
import { type Cell, toCell } from "../../values/cell.ts";
import { compute } from "../../work/compute.ts";
import type { Limits } from "../../work/limits.ts";
import { cancelNearRows } from "./near_rows.ts";
import { RowGroups } from "./row_groups.ts";
import { TextCounts } from "./text_counts.ts";

/** Which side a row is from: the check's own query, or the source that it should match. */
export type Side = "actual" | "expected";

/** A row on one side only, or two that share a key. `times` says how often it occurs. */
export type RowDifference =
  & { times: number }
  & (
    | { kind: "missing" | "extra"; row: Cell[] }
    | { kind: "different"; row: Cell[]; expected: Cell[] }
  );

/** The memory that waiting rows may take. */
const MAX_BYTES = 1.2e9;

/**
 * The rows that one side has given and the other has not, yet. Equal rows cancel as they meet, so
 * neither side needs an order, and sides that keep pace in the same order need no memory.
 */
export class Ledger {
  /** By row: how many more times it was expected than it came. */
  #balance = new TextCounts();
  /** By row: how many pairs have cancelled. Only a tolerance needs them again. */
  #equal = new TextCounts();
  readonly rows: Record<Side, number> = { actual: 0, expected: 0 };

  /** Numbers outside the key match if they are at most `within` apart. */
  constructor(readonly within = 0) {}

  /** Books a row, given as by {@linkcode rowCells}. */
  add(side: Side, row: readonly Cell[]): void {
    this.rows[side]++;
    this.#change(row, side === "expected" ? 1 : -1);
  }

  #change(row: readonly Cell[], change: number): void {
    const before = this.#balance.add(row, change);
    if (this.within > 0 && before * change < 0) {
      this.#equal.add(row, Math.min(Math.abs(before), Math.abs(change)));
    }
    if (this.#balance.bytes + this.#equal.bytes > MAX_BYTES) tooLarge();
  }

  /** Rewrites the rows of both sides, for a difference that turns out not to be one. */
  restate(change: (row: Cell[]) => Cell[]): void {
    const balance = this.#balance;
    const equal = this.#equal;
    this.#balance = new TextCounts();
    this.#equal = new TextCounts();
    const changed = (text: string): Cell[] => change(JSON.parse(text));
    for (const at of equal.positions(1)) {
      this.#equal.add(changed(equal.textAt(at)), equal.countAt(at));
    }
    for (const at of [...balance.positions(1), ...balance.positions(-1)]) {
      this.#change(changed(balance.textAt(at)), balance.countAt(at));
    }
  }

  /** Whether the check's query gave this row and the source has not matched it yet. */
  awaits(row: readonly Cell[]): boolean {
    return this.#balance.get(row) < 0;
  }

  /** Cancels the rows that differ only within the tolerance. Call it once every row is booked. */
  async applyTolerance(key: readonly number[], limits: Limits): Promise<void> {
    if (this.within === 0) return;
    await compute(cancelNearRows(this.#balance, this.#equal, key, this.within), limits);
  }

  /** What is left, with rows paired by the columns at `key`. It can be read only once. */
  *differences(key: readonly number[]): Generator<RowDifference> {
    const balance = this.#balance;
    const rowAt = (at: number): Cell[] => JSON.parse(balance.textAt(at));
    const keyOf = (row: Cell[]): string => JSON.stringify(key.map((at) => row[at]));
    const partners = new RowGroups();
    const hasExtra = (): boolean => !balance.positions(-1).next().done;
    if (key.length > 0 && hasExtra()) {
      for (const at of balance.positions(1)) partners.push(keyOf(rowAt(at)), at);
    }
    for (const at of balance.positions(-1)) {
      const row = rowAt(at);
      let left = -balance.countAt(at);
      while (left > 0) {
        const partner = partners.pop(keyOf(row));
        if (!partner) break;
        const times = Math.min(left, balance.countAt(partner));
        yield { kind: "different", row, expected: rowAt(partner), times };
        left -= times;
        balance.addAt(partner, -times);
        if (balance.countAt(partner) > 0) partners.push(keyOf(row), partner);
      }
      if (left > 0) yield { kind: "extra", row, times: left };
    }
    for (const at of balance.positions(1)) {
      yield { kind: "missing", row: rowAt(at), times: balance.countAt(at) };
    }
  }
}

/** A row as the ledger takes it. Both sides must give their columns in one order. */
export function rowCells(row: readonly Value[], order: readonly number[]): Cell[] {
  return order.map((at) => toCell(row[at]));
}

function tooLarge(): never {
  fail(
    "engine.same_as_too_large",
    `More than ${MAX_BYTES / 1e9} GB of rows are waiting for their match`,
    "Compare fewer columns, or split the check by ranges of the key.",
  );
}
