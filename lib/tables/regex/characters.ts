// Sets of characters, as Java's regexes mean them.

/** Ranges of code points, in order, with gaps between them. */
export type Characters = readonly (readonly [first: number, last: number])[];

const LAST_CODE_POINT = 0x10ffff;
const SURROGATES: Characters = [[0xd800, 0xdfff]];
const CASE_DISTANCE = 0x20;

/** The characters of a text, in which `a-z` stands for a range. */
function charactersOf(text: string): Characters {
  const ranges = [...text.matchAll(/(.)(?:-(.))?/gsu)]
    .map(([, first, last = first]) => [first.codePointAt(0)!, last.codePointAt(0)!] as const);
  return union(ranges);
}

/** The characters that are in any of the sets. */
export function union(...sets: Characters[]): Characters {
  const merged: [number, number][] = [];
  for (const [first, last] of sets.flat().sort(([a], [b]) => a - b)) {
    const previous = merged.at(-1);
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else merged.push([first, last]);
  }
  return merged;
}

/** All other characters. */
export function complement(set: Characters): Characters {
  const gaps: [number, number][] = [];
  let next = 0;
  for (const [first, last] of set) {
    if (first > next) gaps.push([next, first - 1]);
    next = last + 1;
  }
  return next <= LAST_CODE_POINT ? [...gaps, [next, LAST_CODE_POINT]] : gaps;
}

/** The characters that are in both. */
export function intersection(a: Characters, b: Characters): Characters {
  return complement(union(complement(a), complement(b)));
}

/** Less the halves of UTF-16 pairs, which no stored text holds and some engines refuse to name. */
export function withoutSurrogates(set: Characters): Characters {
  return intersection(set, complement(SURROGATES));
}

/** With the other case of each ASCII letter, which is all that Java's `(?i)` folds. */
export function inEitherCase(set: Characters): Characters {
  const shifted = (letters: string, by: number): Characters =>
    intersection(set, charactersOf(letters)).map(([first, last]) => [first + by, last + by]);
  return union(set, shifted("A-Z", CASE_DISTANCE), shifted("a-z", -CASE_DISTANCE));
}

/** What ends a line, and so is not matched by `.`. */
export const LINE_ENDS: Characters = charactersOf("\n\r\x85\u2028\u2029");

/** By the letter after a backslash. Its capital stands for the complement. */
export const ESCAPED_SETS: Readonly<Record<string, Characters>> = {
  d: charactersOf("0-9"),
  w: charactersOf("0-9A-Z_a-z"),
  s: charactersOf("\t-\r "),
  h: charactersOf("\t \xa0\u1680\u180e\u2000-\u200a\u202f\u205f\u3000"),
  v: charactersOf("\n-\r\x85\u2028\u2029"),
};

/** In Java these hold only ASCII. */
const POSIX_CLASSES = new Map(Object.entries({
  ASCII: "\0-\x7f",
  Alnum: "0-9A-Za-z",
  Alpha: "A-Za-z",
  Blank: " \t",
  Cntrl: "\0-\x1f\x7f",
  Digit: "0-9",
  Graph: "!-~",
  Lower: "a-z",
  Print: " -~",
  Punct: "!-/:-@[-`{-~",
  Space: "\t-\r ",
  Upper: "A-Z",
  XDigit: "0-9A-Fa-f",
}));

const CATEGORY = /^(?:Is)?(C[cf]|L[lmotu]?|M[cen]?|N[dlo]?|P[cdefios]?|S[ckmo]?|Z[lps]?)$/;

const categories = new Map<string, Characters>();

/** What `\p{name}` matches, for a POSIX class or a Unicode category. Otherwise undefined. */
export function propertySet(name: string): Characters | undefined {
  const posix = POSIX_CLASSES.get(name);
  if (posix) return charactersOf(posix);
  const category = CATEGORY.exec(name)?.[1];
  return category ? categories.getOrInsertComputed(category, membersOf) : undefined;
}

function membersOf(category: string): Characters {
  const isMember = new RegExp(`\\p{${category}}`, "u");
  const members: [number, number][] = [];
  for (let point = 0; point <= LAST_CODE_POINT; point++) {
    if (isMember.test(String.fromCodePoint(point))) members.push([point, point]);
  }
  return union(members);
}
