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
  /** By row: how many more times it was expected than it came. Never 0. */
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

  /** What is left, with rows paired by the columns at `key`. It empties the ledger. */
  *differences(key: readonly number[]): Generator<Difference> {
    const balance = this.#balance;
    const keyOf = (row: Cell[]): string => JSON.stringify(key.map((at) => row[at]));
    const expected = new Map<string, string[]>();
    if (key.length > 0 && balance.values().some((count) => count < 0)) {
      for (const [text, count] of balance) {
        if (count < 0) continue;
        const name = keyOf(JSON.parse(text));
        if (!expected.get(name)?.push(text)) expected.set(name, [text]);
      }
    }
    for (const [text, count] of balance) {
      if (count > 0) continue;
      const row: Cell[] = JSON.parse(text);
      const partners = expected.get(keyOf(row)) ?? [];
      let left = -count;
      while (left > 0 && partners.length > 0) {
        const partner = partners.at(-1)!;
        const wanted = balance.get(partner)!;
        const times = Math.min(left, wanted);
        yield { kind: "different", row, expected: JSON.parse(partner), times };
        left -= times;
        if (wanted > times) balance.set(partner, wanted - times);
        else balance.delete(partners.pop()!);
      }
      if (left > 0) yield { kind: "extra", row, times: left };
      balance.delete(text);
    }
    for (const [text, times] of balance) yield { kind: "missing", row: JSON.parse(text), times };
    balance.clear();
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
