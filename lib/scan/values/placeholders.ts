import { CERTAIN_PLACEHOLDERS } from "../../values/placeholder.ts";

/** Placeholders that are also people's names. */
const PEOPLE = /^(Null|Nan|Nat|Na|Nil)$/;
const MAX_CATEGORIES = 30;

/** Whether an item of a list stands for no value. `None` is Python's, and `NAN` is an airport. */
export function isPlaceholderItem(text: string): boolean {
  return text === "None" ||
    (CERTAIN_PLACEHOLDERS.has(text.toLowerCase()) && !/^(NAN|Nan|Null)$/.test(text));
}

/** Whether such text is a code like the `others`, as `NAN` and `NAT` are among airports. */
export function isCodeAmong(text: string, others: string[]): boolean {
  const codes = others.filter((other) => /^[A-Z\d]{1,4}$/.test(other));
  const isAlike = (other: string): boolean =>
    /^[A-Z]+$/.test(other) && other.length === text.length;
  return /^[A-Z]{2,3}$/.test(text) && codes.length * 2 >= others.length && codes.some(isAlike);
}

/** Whether such text is data, among the distinct `others` of a property that holds words. */
export function fitsAmong(text: string, others: string[]): boolean {
  const most = (test: (other: string) => boolean): boolean =>
    others.filter(test).length * 2 >= others.length;
  const sameCase = (other: string): boolean => caseOf(other) === caseOf(text);
  // Python writes this for a column that is empty throughout.
  if (others.length === 0 && text === "None") return false;
  if (PEOPLE.test(text)) return most(sameCase);
  if (CERTAIN_PLACEHOLDERS.has(text.toLowerCase())) return false;
  if (!/\p{L}/u.test(text)) return most((other) => other.length === 1);
  if (text.length === 2) return most((other) => other.length <= 4 && sameCase(other));
  return others.length <= MAX_CATEGORIES && most(sameCase);
}

function caseOf(text: string): string {
  if (text === text.toUpperCase()) return "upper";
  return /^\p{Lu}/u.test(text) ? "title" : "lower";
}
