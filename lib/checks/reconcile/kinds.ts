import { type ValueKind, valueKindOf } from "../../values/kind.ts";
import type { Value } from "../../values/value.ts";

/** A kind other than a list. A float stands apart, as it equals any digits that round to it. */
export type SimpleKind = Exclude<ValueKind, "list"> | "float";

/** What a cell is read as: a simple kind, or a list of one. */
export type CellKind = SimpleKind | `${SimpleKind}[]`;

/** The kind of a list's items, or undefined if it is no list. */
export function itemKindOf(kind: CellKind): SimpleKind | undefined {
  return kind.endsWith("[]") ? kind.slice(0, -"[]".length) as SimpleKind : undefined;
}

/** A list goes by its first item at any depth. With none it is `null[]`, which any list can read. */
function cellKindOf(value: Value): CellKind {
  if (typeof value === "number") return "float";
  if (!Array.isArray(value)) return valueKindOf(value) as SimpleKind;
  const kind = value.values().map(cellKindOf).find((it) => !it.startsWith("null")) ?? "null";
  return `${itemKindOf(kind) ?? kind as SimpleKind}[]`;
}

/** Notes which kinds of value occur together in a query's rows. In a graph a column can mix them. */
export class RowKinds {
  /** By column, the first kind other than null. It stands in for a null, which reads as any kind. */
  readonly #first: CellKind[] = [];
  /** How many rows have just those kinds. */
  #usual = 0;
  /** How many have each other combination, such as ",text", where a blank is the first kind. */
  readonly #counts = new Map<string, number>();

  add(row: readonly Value[]): void {
    let usual = true;
    const kinds = row.map((value, at) => {
      if (value === null) return undefined;
      const kind = cellKindOf(value);
      if (kind === "null[]" && this.#first[at]?.endsWith("[]")) return undefined;
      if (this.#first[at] === "null[]" && kind.endsWith("[]")) this.#first[at] = kind;
      this.#first[at] ??= kind;
      if (kind === this.#first[at]) return undefined;
      usual = false;
      return kind;
    });
    if (usual) this.#usual++;
    else this.#counts.set(kinds.join(), (this.#counts.get(kinds.join()) ?? 0) + 1);
  }

  /** Each combination for rows of `width` columns, commonest first. There is at least one. */
  commonestFirst(width: number): CellKind[][] {
    return [["", this.#usual] as const, ...this.#counts].sort(([, a], [, b]) => b - a)
      .map(([names]) => names.split(",") as CellKind[])
      .map((kinds) =>
        Array.from({ length: width }, (_, at) => kinds[at] || this.#first[at] || "text")
      );
  }
}
