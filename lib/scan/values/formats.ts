// Regexes that mean the same to JavaScript and to the server's Java, and run in linear time.

import { SPACE, TEXT_FORMATS } from "../../rules/shared/text_forms.ts";

export { TEXT_FORMATS, unpadded } from "../../rules/shared/text_forms.ts";

const re = String.raw;

/**
 * The commonest part of some formats, in few characters. The server compiles a regex anew for each
 * value, so it tries these first. Nothing that they match is padded, or outside the whole format.
 */
export const QUICK = {
  date: re`[12]\d{3}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])` +
    re`(?:[T ]\d\d:\d\d:\d\d(?:\.\d{1,9})?Z?)?`,
  number: re`-?\d{1,30}(?:\.\d{1,30})?`,
  email: re`[\w.+-]{1,64}@[\w-]{1,63}\.[\w.]{1,99}`,
  url: "https?://[!-~]+",
  uuid: TEXT_FORMATS.uuid,
  contact: re`[\d+(][\d ().-]*\d`,
  words: re`\p{L}[^@,]*[\p{L}\d.)]`,
  anything: re`[\p{L}\d].*[\p{L}\d.)]`,
} as const;

/** A date with no separators, which could also be a number. */
export const COMPACT_DATE: string = re`(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])`;

const CLASSES = { letter: re`\p{L}`, lower: re`[\p{Ll}\p{Lo}]`, digit: re`\d` };

/** Text that has a character of each class, and is no date or email. */
export function holding(...classes: (keyof typeof CLASSES)[]): string {
  const ahead = classes.map((it) => `(?=.*${CLASSES[it]})`);
  return `(?!(?:${TEXT_FORMATS.email}|${TEXT_FORMATS.date})$)${ahead.join("")}.*`;
}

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

/** Tests whole text against a format. */
export function matcher(format: string): (text: string) => boolean {
  const regex = new RegExp(`^(?:${format})$`, "su");
  return (text) => regex.test(text);
}

const PADDING = new RegExp(`^${SPACE}+|(?<!${SPACE})${SPACE}+$`, "gu");

/** Text without the spaces around it, invisible ones too. */
export function trimmed(text: string): string {
  return text.replace(PADDING, "");
}
