// How far apart the numbers of two cells are.
import type { Cell } from "../../values/cell.ts";
import { plainDigits } from "../../values/plain_text.ts";
import { Decimal } from "../../values/value.ts";

/** A finite number as a cell: a float, or `n` and the digits that no float holds. */
export type NumberCell = number | string;

/** More than the share of its operands by which float arithmetic can be off. */
const ROUNDING = 1e-15;

/** Moves the finite numbers of a cell, at any depth, to `numbers`, and leaves a 0 for each. */
export function takeNumbers(cell: Cell, numbers: NumberCell[]): Cell {
  if (typeof cell === "number" || (typeof cell === "string" && /^n-?\d/.test(cell))) {
    numbers.push(cell);
    return 0;
  }
  if (cell === null || typeof cell !== "object") return cell;
  if (Array.isArray(cell)) return cell.map((item) => takeNumbers(item, numbers));
  return Object.fromEntries(Object.entries(cell).map(([k, it]) => [k, takeNumbers(it, numbers)]));
}

/** The numbers that stand in the same place in two cells, if the cells are alike in all else. */
export function numberPairs(a: Cell, b: Cell): [NumberCell, NumberCell][] | undefined {
  const ours: NumberCell[] = [];
  const theirs: NumberCell[] = [];
  const alike = JSON.stringify(takeNumbers(a, ours)) === JSON.stringify(takeNumbers(b, theirs));
  return alike ? ours.map((number, at) => [number, theirs[at]]) : undefined;
}

/** Whether two cells differ, by more than `within` if only in their numbers. */
export function differs(a: Cell, b: Cell, within = 0): boolean {
  if (a === b) return false;
  if (within === 0) return typeof a !== "object" || JSON.stringify(a) !== JSON.stringify(b);
  return !numberPairs(a, b)?.every(([ours, theirs]) => isWithin(ours, theirs, within));
}

/** The finite float that is nearest to a number. */
export function floatOf(number: NumberCell): number {
  if (typeof number === "number") return number;
  return Math.max(-Number.MAX_VALUE, Math.min(Number(number.slice(1)), Number.MAX_VALUE));
}

/** How far rounding can move the float of any number that is `within` of this one. */
export function slackAt(float: number, within: number): number {
  return (Math.abs(float) + within) * ROUNDING;
}

/** Whether two numbers are at most `within` apart, in decimals: 1.01 is within 0.01 of 1. */
export function isWithin(a: NumberCell, b: NumberCell, within: number): boolean {
  if (a === b) return true;
  const gap = Math.abs(floatOf(a) - floatOf(b));
  if (Math.abs(gap - within) > slackAt(floatOf(a), within)) return gap < within;
  const [ours, theirs, limit] = scaledAlike([a, b, within]);
  return ours - theirs <= limit && theirs - ours <= limit;
}

/** Numbers as integers, all multiplied by the same power of ten. */
function scaledAlike(numbers: NumberCell[]): bigint[] {
  const parts = numbers
    .map((number) => typeof number === "number" ? number : new Decimal(number.slice(1)))
    .map((number) => plainDigits(number).split("."));
  const places = Math.max(...parts.map(([, fraction = ""]) => fraction.length));
  return parts.map(([whole, fraction = ""]) => BigInt(whole + fraction.padEnd(places, "0")));
}
