// Regexes that mean the same to JavaScript and to the server's Java, and run in linear time.

import { type Cypher, cypher, join, raw } from "../../graph/cypher.ts";
import { type Flaw, FLAWS, SPACE, TEXT_FORMATS } from "../../rules/shared/text_forms.ts";
import { PLACEHOLDERS } from "../../values/placeholder.ts";

const re = String.raw;

/**
 * Every text that is garbled, escaped or has an odd gap has one of these, or two spaces in a row.
 * They are written out, which compiles faster.
 */
const RISKY = "\x00-\t\x0e-\x1f\x7f-\xbf&\\\\Â-ÅÈÎ-Ùâïƒ‚\u200b\u202f\ufeff\ufffd";
/** A short text with each flaw that can lie in the middle of a long one. */
const MARKS: Partial<Record<Flaw, string>> = { garbled: "\ufffd", escaped: "&amp;", gappy: "e  e" };
/** How many characters are read from each end of long text. */
const END = 120;

/**
 * The commonest part of some formats, in few characters. The server compiles a regex anew for each
 * value, so it tries these first. Nothing that they match is padded, flawed or outside the format.
 */
export const QUICK = {
  date: re`[12]\d{3}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])` +
    re`(?:[T ]\d\d:\d\d:\d\d(?:\.\d{1,9})?Z?)?`,
  number: re`-?\d{1,30}(?:\.\d{1,30})?`,
  email: re`[\w.+-]{1,64}@[\w-]{1,63}\.[\w.]{1,99}`,
  // Every escape has a semicolon or a backslash.
  url: re`https?://[!-:<-Z_a-z~]+`,
  uuid: TEXT_FORMATS.uuid,
  contact: re`[\d+(][\d ().-]*\d`,
  words: re`(?=\p{L})[^@,${RISKY}]*[\p{L}\d.)]`,
  anything: re`(?=[\p{L}\d])[^${RISKY}]*[\p{L}\d.)]`,
} as const;

/** A still shorter regex for the plainest text. A tally finds no fault with it, placeholders and gaps aside. */
export interface Plainest {
  regex: string;
  /** Set if it allows no `@`, and too few digits for any personal number. */
  isImpersonal?: true;
}

/** Those of some kinds of text, the cheapest first. One is tried first if it fits most of a sample. */
export const PLAINEST: Record<"email" | "words" | "prose", Plainest[]> = {
  email: [{ regex: re`\w{1,64}@\w{1,63}\.\w{1,99}` }],
  words: [
    { regex: re`[A-Za-z][A-Za-z ]*\d{1,8}`, isImpersonal: true },
    { regex: re`[A-Za-z][A-Za-z ]*[A-Za-z]`, isImpersonal: true },
    { regex: re`[A-Za-z][\w ]*\w` },
  ],
  // In prose, only garbling and lists are faults.
  prose: [{ regex: re`\w[ -~]*[!-~]` }],
};

/** That of codes with a shape such as `\p{L}+-\d+`, whose only number is at its end. */
export function plainestCodes(shape: string): Plainest[] {
  const [, start] = /^((?:\\p\{L\}\+|[-_])+)\\d\+$/.exec(shape) ?? [];
  if (!start) return [];
  return [{ regex: re`${start.replaceAll(re`\p{L}`, "[A-Za-z]")}\d{1,8}`, isImpersonal: true }];
}

/** A date with no separators, which could also be a number. */
export const COMPACT_DATE: string = re`(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])`;

/** The format of text with the same runs of letters and digits: `\p{L}+-\d+` for `SKU-17`. */
export function runsOf(text: string): string {
  return text.replace(
    /(\p{L}+)|(\d+)|[\\^$.*+?()[\]{}|]/gu,
    (char, letters, digits) => {
      if (letters) return re`\p{L}+`;
      return digits ? re`\d+` : `\\${char}`;
    },
  );
}

/** The format of text with the same marks between its parts: `\w+-\w+` for `3wqf-4x89`. */
export function partsOf(text: string): string {
  return text.replace(/(\w+)|[\\^$.*+?()[\]{}|]/g, (char, part) => part ? re`\w+` : `\\${char}`);
}

/** Tests whole text against a format. */
export function matcher(format: string): (text: string) => boolean {
  const regex = new RegExp(`^(?:${format})$`, "su");
  return (text) => regex.test(text);
}

/** Whether the whole of a text is a URL or an email address. */
export const isUrlOrEmail: (text: string) => boolean = matcher(
  `${TEXT_FORMATS.url}|${TEXT_FORMATS.email}`,
);

const PADDING = new RegExp(`^${SPACE}+|(?<!${SPACE})${SPACE}+$`, "gu");

/** Text without the spaces around it, invisible ones too. */
export function trimmed(text: string): string {
  return text.replace(PADDING, "");
}

/** Both ends of long text, which say nearly all that a scan asks. A flaw between them leaves its mark. */
export function abridged(text: Cypher): Cypher {
  // An "e" parts the ends, since it fits even into a list of numbers.
  const marks = Object.entries(MARKS).map(([flaw, mark]) =>
    cypher`CASE WHEN ${text} =~ ${`(?s)${FLAWS[flaw as Flaw]}`} THEN ${mark} ELSE 'e' END`
  );
  const ends = cypher`left(${text}, ${raw(END)}) + ${join(marks, " + ")} + right(${text}, ${
    raw(END)
  })`;
  return cypher`CASE WHEN size(${text}) > ${raw(2 * END)} THEN ${ends} ELSE ${text} END`;
}

/** Whether text that has passed {@linkcode abridged} may have lost its middle. */
export function mayBeAbridged(text: string): boolean {
  return text.length >= 2 * END;
}

/** The items of a list of text that are padded, or may be placeholders. */
export function doubtfulItems(list: Cypher): Cypher {
  return cypher`[item IN ${list} WHERE item <> trim(item) OR toLower(left(item, 16)) IN ${PLACEHOLDERS}
    | ${abridged(raw("item"))}]`;
}
