// Regexes that mean the same to JavaScript and to the server's Java, and run in linear time.

import type * as z from "zod";
import { ESCAPE, MISREAD } from "../../values/damaged_text.ts";
import { flag } from "../options.ts";

const re = String.raw;

// To Java, `\s` is only the spaces of ASCII.
const SPACES = re`\s\p{Z}\uFEFF\u200B`;

/** A space, visible or not. */
export const SPACE: string = `[${SPACES}]`;

const DAY = re`(?:0?[1-9]|[12]\d|3[01])`;
const MONTH = "(?:0?[1-9]|1[0-2])";
const MONTH_NAME = re`(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?`;
const YEAR = re`[12]\d{3}`;
const DAYS = [
  `${YEAR}[-/.]${MONTH}[-/.]${DAY}`,
  `${DAY}[-/.]${DAY}[-/.]${YEAR}`,
  re`${DAY}/${DAY}/\d\d`,
  re`${DAY}[ -]${MONTH_NAME}[ -](?:${YEAR}|\d\d)`,
  `${MONTH_NAME} ${DAY}, ${YEAR}`,
].join("|");
const TIME = re`\d\d?:\d\d(?::\d\d(?:[.,]\d{1,9})?)?` +
  re`(?: ?(?:[AP]M|Z|UTC|[+-]\d\d(?::?\d\d)?))?(?:\[[\w/+-]{1,40}\])?`;
const DIGITS = re`(?:\d{1,30}|\d{1,3}(?:[,.' ]\d{3}){1,6})(?:[.,]\d{1,30})?|\.\d{1,30}`;

/** The formats that are recognised whole. */
export const TEXT_FORMATS = {
  date: `(?:${DAYS})(?:,?[T ]${TIME})?`,
  number: re`[-+]?[$€£¥]?(?:${DIGITS})(?:[eE][-+]?\d{1,3})?(?: ?[%€])?`,
  email: re`[^${SPACES}@]{1,64}@[^${SPACES}@.]{1,63}\.[^${SPACES}@]{1,190}`,
  url: re`(?:[A-Za-z][A-Za-z0-9+]{1,15}://|www\.).+|[a-z\d][a-z\d.-]{0,200}\.[a-z]{2,24}(?:/\S*)?`,
  uuid: "[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}",
} as const;

/** A format as the server takes it, for text that is not padded. */
export function unpadded(format = ".*"): string {
  return `(?s)(?!${SPACE})(?:${format})(?<!${SPACE})`;
}

/** The `may_be_padded` option. */
export const mayBePadded: z.ZodType<boolean | null | undefined> = flag.nullish()
  .describe("Ignores spaces around the text, leaving them to the form `trimmed`");

/** A format that also takes spaces around the text. */
export function padded(format: string): string {
  return `${SPACE}*(?!${SPACE})(?:${format})${SPACE}*`;
}

const CONTROL = re`[\x00-\x08\x0E-\x1F\x7F-\x9F]`;
// Two spaces, or a tab or a character that only looks like a space or like nothing. After a letter
// such as "Ã", that is the second half of a misread one.
const ODD_SPACE = re`[\t\u00A0\u00AD\u202F\u200B\uFEFF]`;
const ODD_GAP = `[^${SPACES}](?:  +| *(?<![ÂÃÄÅÐÑ])${ODD_SPACE}${SPACE}*)[^${SPACES}]`;

/** Text that a load has damaged. Each regex matches all of such a text. */
export const FLAWS = {
  garbled: `.*(?:${MISREAD.source}|${CONTROL}).*`,
  escaped: `.*(?:${ESCAPE.source}).*`,
  listed: re`\[(?:\s*['"].*['"]\s*|-?\d[\d.]*,[\d ,.eE-]*)?\]`,
  quoted: `"[^"]{0,200}"|'[^']{1,200}'`,
  gappy: `.*${ODD_GAP}.*`,
} as const;

/** A way in which text is damaged. */
export type Flaw = keyof typeof FLAWS;

/** The form that is free of each flaw. */
export const FLAW_FORMS: Record<Flaw, TextFormName> = {
  garbled: "ungarbled",
  escaped: "unescaped",
  listed: "no_list",
  quoted: "unquoted",
  gappy: "single_spaced",
};

// Spaces around the text neither hide a flaw nor make one.
function freeOf(flaw: Flaw): string {
  return `(?!${SPACE}*(?!${SPACE})(?:${FLAWS[flaw]})${SPACE}*$).*`;
}

/** A named form of text, so that a suite need not spell out its regex. */
export interface TextForm {
  /** Matches all of a good text. A dot also matches a line break. */
  regex: string;
  /** What good text is, after "is". */
  meaning: string;
}

/** The forms that `text_form` and a model's `text` can name. */
export const TEXT_FORMS = {
  trimmed: { regex: `(?!${SPACE}).*(?<!${SPACE})`, meaning: "free of spaces around it" },
  email: { regex: TEXT_FORMATS.email, meaning: "an email address" },
  url: { regex: TEXT_FORMATS.url, meaning: "a URL" },
  uuid: { regex: TEXT_FORMATS.uuid, meaning: "a UUID" },
  date: { regex: TEXT_FORMATS.date, meaning: "a date" },
  number: { regex: TEXT_FORMATS.number, meaning: "a number" },
  words: {
    regex: re`[^@\d]*|(?!(?:${TEXT_FORMATS.email}|${TEXT_FORMATS.date})$)(?=.*\p{L}).*`,
    meaning: "words, and no number, date or email address",
  },
  ungarbled: { regex: freeOf("garbled"), meaning: "free of misread and control characters" },
  unescaped: { regex: freeOf("escaped"), meaning: "free of HTML entities and backslash escapes" },
  unquoted: { regex: freeOf("quoted"), meaning: "free of quotes around it" },
  single_spaced: {
    regex: freeOf("gappy"),
    meaning: "free of doubled spaces, tabs, no-break spaces and invisible ones between its words",
  },
  no_list: { regex: freeOf("listed"), meaning: "free of the brackets of a list" },
} as const satisfies Record<string, TextForm>;

/** The name of a form. */
export type TextFormName = keyof typeof TEXT_FORMS;

/** The name of each form. */
export const TEXT_FORM_NAMES = Object.keys(TEXT_FORMS) as TextFormName[];
