import { fail } from "../../values/problem.ts";
import type { Value } from "../../values/value.ts";
import { type Cell, toCell } from "./cell.ts";

/** Which side a row is from: the check's own query, or the source that it should match. */
export type Side = "actual" | "expected";

/** A row on one side only, or two that share a key. `times` says how often it occurs. */
export type Difference =
  & { times: number }
  & (
    | { kind: "missing" | "extra"; row: Cell[] }
    | { kind: "different"; row: Cell[]; expected: Cell[] }
  );

/** The memory that waiting rows may take, well within the heap and the size of a Map. */
const MAX_BYTES = 1.2e9;
const ENTRY_BYTES = 90;

/**
 * The rows that one side has given and the other has not, yet. Equal rows cancel as they meet, so
 * neither side needs an order, and sides that keep pace in the same order need no memory.
 */
export class Ledger {
  /** By row: how many more times it was expected than it came. */
  readonly #balance = new Map<string, number>();
  #bytes = 0;
  readonly rows: Record<Side, number> = { actual: 0, expected: 0 };

  /** Books a row, given as by {@linkcode rowText}. */
  add(side: Side, text: string): void {
    this.rows[side]++;
    const before = this.#balance.get(text) ?? 0;
    const after = side === "expected" ? before + 1 : before - 1;
    if (after === 0) {
      this.#balance.delete(text);
      this.#bytes -= text.length + ENTRY_BYTES;
      return;
    }
    this.#balance.set(text, after);
    if (before === 0 && (this.#bytes += text.length + ENTRY_BYTES) > MAX_BYTES) tooLarge();
  }

  /** Whether the query gave this row and nothing has matched it. */
  awaits(text: string): boolean {
    return (this.#balance.get(text) ?? 0) < 0;
  }

  /** What is left, with rows paired by the columns at `key`. It can be read only once. */
  *differences(key: readonly number[]): Generator<Difference> {
    const balance = this.#balance;
    const anyExtra = balance.values().some((count) => count < 0);
    const partners = new RowsByKey(key);
    for (const [text, count] of anyExtra && key.length > 0 ? balance : []) {
      if (count > 0) partners.push(text);
    }
    for (const [text, count] of balance) {
      if (count >= 0) continue;
      const row: Cell[] = JSON.parse(text);
      let left = -count;
      for (let partner; left > 0 && (partner = partners.pop(row));) {
        const wanted = balance.get(partner)!;
        const times = Math.min(left, wanted);
        yield { kind: "different", row, expected: JSON.parse(partner), times };
        left -= times;
        balance.set(partner, wanted - times);
        if (wanted > times) partners.push(partner);
      }
      if (left > 0) yield { kind: "extra", row, times: left };
    }
    for (const [text, times] of balance) {
      if (times > 0) yield { kind: "missing", row: JSON.parse(text), times };
    }
  }
}

/** Rows by the value of their key. Most keys have one row, which then costs no list. */
class RowsByKey {
  readonly #rows = new Map<Cell, string | string[]>();

  constructor(readonly key: readonly number[]) {}

  push(text: string): void {
    const name = this.#nameOf(JSON.parse(text));
    const earlier = this.#rows.get(name);
    if (Array.isArray(earlier)) earlier.push(text);
    else this.#rows.set(name, earlier ? [earlier, text] : text);
  }

  /** Takes out a row with the same key as `row`. */
  pop(row: Cell[]): string | undefined {
    const name = this.#nameOf(row);
    const found = this.#rows.get(name);
    if (Array.isArray(found)) return found.pop();
    this.#rows.delete(name);
    return found;
  }

  #nameOf(row: Cell[]): Cell {
    const cells = this.key.map((at) => row[at]);
    return cells.length === 1 && typeof cells[0] === "number" ? cells[0] : JSON.stringify(cells);
  }
}

/** A row as the ledger takes it. Both sides must give their columns in one order. */
export function rowText(row: readonly Value[], order: readonly number[]): string {
  return JSON.stringify(order.map((at) => toCell(row[at])));
}

function tooLarge(): never {
  fail(
    "engine.same_as_too_large",
    `More than ${MAX_BYTES / 1e9} GB of rows are waiting for their match`,
    "Compare fewer columns, or split the check by ranges of the key.",
  );
}
