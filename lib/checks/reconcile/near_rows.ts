import type { Cell } from "../../values/cell.ts";
import { type NumberCell, takeNumbers } from "./gaps.ts";
import { areNear, matchPoints, pair, type Point } from "./matching.ts";
import { RowGroups } from "./row_groups.ts";
import type { TextCounts } from "./text_counts.ts";

/** A row's numbers outside its key, and a name for all the rest, which a match must share. */
interface SplitRow {
  name: string;
  numbers: NumberCell[];
}

/** One occurrence of the row at a position. */
interface RowPoint extends Point {
  at: number;
}

/**
 * Cancels the rows of a ledger's `balance` that match but for numbers at most `within` apart.
 * `equal` has the pairs that cancelled before. They may change partners, but all stay matched, so
 * a row that has an equal is never the one reported. It yields wherever it can be paused.
 */
export function* cancelNearRows(
  balance: TextCounts,
  equal: TextCounts,
  key: readonly number[],
  within: number,
): Generator<void> {
  const split = (counts: TextCounts, at: number): SplitRow => splitRow(counts.textAt(at), key);
  const points = (counts: TextCounts, positions: number[]): RowPoint[] =>
    positions.flatMap((at) => {
      const { numbers } = split(counts, at);
      return Array.from({ length: Math.abs(counts.countAt(at)) }, () => ({ numbers, at }));
    });

  const missing = new RowGroups();
  for (const at of balance.positions(1)) {
    yield;
    missing.push(split(balance, at).name, at);
  }

  const extra = new RowGroups();
  const oneOfEachGroup: number[] = [];
  for (const at of balance.positions(-1)) {
    yield;
    const { name, numbers } = split(balance, at);
    if (numbers.length === 0 || !missing.has(name)) continue;
    if (!extra.has(name)) oneOfEachGroup.push(at);
    extra.push(name, at);
  }
  if (oneOfEachGroup.length === 0) return;
  const cancelled = new RowGroups();
  for (const at of equal.positions(1)) {
    yield;
    const { name } = split(equal, at);
    if (extra.has(name)) cancelled.push(name, at);
  }

  for (const first of oneOfEachGroup) {
    yield;
    const { name } = split(balance, first);
    const ours = points(balance, extra.popAll(name));
    const theirs = points(balance, missing.popAll(name));
    if (ours.length === 1 && theirs.length === 1 && areNear(ours[0], theirs[0], within)) {
      pair(ours[0], theirs[0]);
    } else {
      const ourEquals = points(equal, cancelled.popAll(name));
      const theirEquals = ourEquals.map((point) => ({ ...point }));
      ourEquals.forEach((point, n) => pair(point, theirEquals[n]));
      yield* matchPoints([...ours, ...ourEquals], [...theirs, ...theirEquals], within);
    }
    for (const { at, partner } of ours) if (partner) balance.addAt(at, 1);
    for (const { at, partner } of theirs) if (partner) balance.addAt(at, -1);
  }
}

function splitRow(text: string, key: readonly number[]): SplitRow {
  const numbers: NumberCell[] = [];
  const row: Cell[] = JSON.parse(text);
  const rest = row.map((cell, at) => key.includes(at) ? cell : takeNumbers(cell, numbers));
  return { name: JSON.stringify(rest), numbers };
}
