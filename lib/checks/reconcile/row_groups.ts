import { TextCounts } from "./text_counts.ts";

/** The positions of rows, by a text that some of them share. */
export class RowGroups {
  /** Each name's count is the position of its last row. */
  readonly #last = new TextCounts();
  /** Where a name has several rows, the one before each. */
  readonly #earlier = new Map<number, number>();

  push(name: string, at: number): void {
    const last = this.#last.get(name);
    if (last) this.#earlier.set(at, last);
    this.#last.add(name, at - last);
  }

  has(name: string): boolean {
    return this.#last.get(name) !== 0;
  }

  /** Takes out the position of a row with this name, or gives 0. */
  pop(name: string): number {
    const last = this.#last.get(name);
    if (last) this.#last.add(name, (this.#earlier.get(last) ?? 0) - last);
    return last;
  }

  /** Takes out the positions of all rows with this name. */
  popAll(name: string): number[] {
    const positions: number[] = [];
    for (let at = this.pop(name); at; at = this.pop(name)) positions.push(at);
    return positions;
  }
}
