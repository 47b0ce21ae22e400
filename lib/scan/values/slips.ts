// A slip of the hand is a rare value that is one keystroke from a common one, as "Eartth" is.

import type { Spelling } from "./tally.ts";

/** Among more values than this, some are a keystroke apart by chance. */
const MAX_VALUES = 1000;
/** A slip is made at most this often, and the value that was meant is this many times as common. */
const MAX_USES = 3;
const MIN_RATIO = 4;
/** Shorter words, such as "Iran" and "Iraq", are often a keystroke apart. */
const MIN_LETTERS = 5;
/** One letter for another makes a second name, such as "Iceland", unless the text is this long. */
const MIN_FOR_WRONG_LETTER = 10;

/** The slips among the values of a property, which differ in more than their accents and marks. */
export function slipsAmong(values: Spelling[]): Spelling[] {
  if (values.length > MAX_VALUES) return [];
  const common = values.filter(({ count }) => count >= MIN_RATIO);
  return values.filter((rare) =>
    rare.count <= MAX_USES &&
    common.some((it) => it.count >= MIN_RATIO * rare.count && isSlipFor(rare.text, it.text))
  );
}

function isSlipFor(slip: string, meant: string): boolean {
  if (Math.abs(slip.length - meant.length) > 1) return false;
  const [typed, usual] = [slip, meant].map((text) => text.toLowerCase().split(/[\s_-]+/));
  const differing = typed.flatMap((word, at) => word === usual[at] ? [] : [[word, usual[at]]]);
  if (typed.length !== usual.length || differing.length !== 1) return false;
  const [[word, other]] = differing;
  if (other.length < MIN_LETTERS || !/^\p{Ll}+$/u.test(word + other)) return false;
  return isKeystrokeApart(word, other, meant.length >= MIN_FOR_WRONG_LETTER);
}

// A first letter is seldom mistyped, and a last one makes a plural or a gender.
function isKeystrokeApart(a: string, b: string, allowsWrongLetter: boolean): boolean {
  let at = 0;
  while (a[at] === b[at]) at++;
  const [restOfA, restOfB] = [a.slice(at), b.slice(at)];
  if (at === 0 || Math.max(restOfA.length, restOfB.length) === 1) return false;
  if (restOfA.slice(1) === restOfB || restOfA === restOfB.slice(1)) return true;
  if (restOfA === restOfB[1] + restOfB[0] + restOfB.slice(2)) return true;
  return allowsWrongLetter && restOfA.slice(1) === restOfB.slice(1);
}
