// The formats of personal data. Every regex here runs in linear time: a repeat is either bounded, or
// can start only where a run of its characters does. A new form must get past the rough tests in
// rules/pii/suspects.ts, and a new exception for emails must be left out by rules/pii/plain_emails.ts.
import type { Value } from "../values/value.ts";
import { gtin, luhn, mod97, PassRate, verhoeff } from "./check_digits.ts";

/** A format of personal data. */
export interface PersonalPattern {
  /** For the reference page: what it finds, and what it leaves alone. */
  finds: string;
  leaves?: string;
  /** The ways in which it is written. */
  forms: RegExp[];
  /** What text of this format must contain. */
  mark?: string;
  /** The fewest digits that it takes. */
  digits?: number;
  /** Whether a match is really something else, such as a file name. */
  isOther?(match: RegExpExecArray): boolean;
  checksum?: { name: string; holds(text: string): boolean };
}

const { raw } = String;
const form = (source: string): RegExp => new RegExp(source, "gu");

// A number that stands apart: not the tail of a word, of a decimal or of a longer code.
const apart = (source: string): RegExp =>
  form(raw`(?<![A-Za-z0-9])(?<!\d[.-])(?:${source})(?![A-Za-z0-9]|[.-]\d)`);

/** What may follow a phone number with no space: `x12`. */
const EXTENSION = raw`(?:x\d{1,5})?`;

// For a format with no check digit, `PART-078-05-1120` is a longer code too.
const alone = (source: string): RegExp =>
  apart(raw`(?<![A-Za-z][_-])(?:${source})(?![_-][A-Za-z])`);

const whole = (source: string): RegExp => form(raw`^\s{0,9}(?:${source})\s{0,9}$`);

const MAILBOX = raw`[\p{L}\p{M}\p{N}_%+.-]`;
const HOST_PART = raw`[\p{L}\p{M}\p{N}_-]`;
/** What has one of these after its `@` is a file. */
export const FILE_EXTENSIONS: readonly string[] =
  "png jpg jpeg gif svg webp avif ico pdf js css json service".split(" ");
const FILE_AFTER_AT = new RegExp(
  raw`^(?:[\d.]+x[\w.-]*|[\w-]+)\.(?:${FILE_EXTENSIONS.join("|")})$`,
  "i",
);
const VERSION = /^v?\d+\.(?:\d+\.|x$)/;
const REMOTE_PATH = /^:(?:[\w.~-]*\/[\w.~]|[\w.-]+\.git\b)/;
const URL_ACCOUNT = /:\/\/(?:[^\s:/]*:(?!\d{1,5}[?#])[^\s/]*)?$/;
/** How much text on either side of an address tells what it is. */
const CONTEXT = 100;

// `icon@2x.png`, `react@18.2.x`, `git@host.org:team/x.git` and `ssh://deploy@host.org`.
function isNoMailbox({ 0: match, index, input }: RegExpExecArray): boolean {
  const at = match.indexOf("@");
  const host = match.slice(at + 1);
  const end = index + match.length;
  return FILE_AFTER_AT.test(host) || VERSION.test(host) || match.startsWith("git@") ||
    URL_ACCOUNT.test(input.slice(Math.max(0, index - CONTEXT), index)) ||
    REMOTE_PATH.test(input.slice(end, end + CONTEXT));
}

// Each issuer's prefixes, with the lengths of its numbers.
const CARD_NUMBER = new RegExp(`^(?:${
  [
    raw`4(?:\d{12}|\d{15}|\d{18})`,
    raw`(?=5[1-5]|2(?:2[2-9]|[3-6]|7[0-2])|220[0-4])\d{16}`,
    raw`3[47]\d{13}`,
    raw`3[0689]\d{12}`,
    raw`3[05689]\d{14,17}`,
    raw`(?:5[06-8]|6[02-57])\d{11,17}`,
  ].join("|")
})$`);
const BARCODE_LENGTH = 13;

function isNoCard([match]: RegExpExecArray): boolean {
  const digits = match.replace(/\D/g, "");
  return !CARD_NUMBER.test(digits) || (digits.length === BARCODE_LENGTH && gtin(digits));
}

// The countries whose IBANs have each length.
const IBAN_COUNTRIES = {
  15: "NO",
  16: "BE",
  18: "DK|FI|FO|GL|NL",
  19: "MK|SI",
  20: "AT|BA|EE|KZ|LT|LU|XK",
  21: "CH|HR|LI|LV",
  22: "BG|BH|CR|DE|GB|GE|IE|ME|RS|VA",
  23: "AE|GI|IL|IQ",
  24: "AD|CZ|ES|MD|PK|RO|SA|SE|SK|TN|VG",
  25: "PT",
  26: "IS|TR",
  27: "FR|GR|IT|MC|MR|SM",
  28: "AL|AZ|BY|CY|DO|GT|HU|LB|PL|SV",
  29: "BR|EG|PS|QA|UA",
  30: "JO|KW|MU",
  31: "MT|SC",
};
const IBAN = Object.entries(IBAN_COUNTRIES)
  .map(([length, countries]) => raw`(?:${countries})\d\d(?:[ -]?[A-Z0-9]){${Number(length) - 4}}`)
  .join("|");

const SSN = raw`(?!000|666|9)\d{3}-(?!00)\d\d-(?!0000)\d{4}`;

/** Formats of personal data, by pattern id. Each may stand inside other text. */
export const PERSONAL_PATTERNS: Readonly<Record<string, PersonalPattern>> = {
  email: {
    finds: "`ann@example.com`",
    leaves: "`git@host.org:team/x.git`, `icon@2x.png`, `react@18.2.x`",
    forms: [
      form(raw`(?<!${MAILBOX})${MAILBOX}+@(?:${HOST_PART}{1,63}\.){1,8}\p{L}${HOST_PART}{0,62}`),
    ],
    mark: "@",
    isOther: isNoMailbox,
  },
  e164_phone: {
    finds: "`+14155550100`",
    leaves: "Under 7 digits, or under 10 inside text",
    // Inside text, a shorter one is more likely an amount.
    forms: [whole(raw`\+[1-9]\d{6,14}`), apart(raw`\+[1-9]\d{9,14}`)],
    mark: "+",
    digits: 7,
  },
  nric: {
    finds: "`S1234567D`",
    forms: [alone(raw`[STFGM]\d{7}[A-Z]`)],
    digits: 7,
  },
  aadhaar: {
    finds: "12 digits with a Verhoeff check digit; inside text, in groups of four",
    leaves: "Numbers that start with 0 or 1",
    forms: [whole(raw`[2-9]\d{11}`), alone(raw`(?<!\d )[2-9]\d{3}[ -]\d{4}[ -]\d{4}(?! \d)`)],
    digits: 12,
    checksum: { name: "verhoeff", holds: verhoeff },
  },
  credit_card: {
    finds: "`4111 1111 1111 1111`, with or without separators",
    leaves: "Barcodes of 13 digits",
    forms: [
      whole(raw`[2-6](?:[ -]{0,3}\d){12,18}`),
      apart(raw`[2-6]\d{3}(?:\d{9,15}|(?:[ .-]\d{4}){3}|[ -]\d{6}[ -]\d{4,5})`),
    ],
    digits: 13,
    isOther: isNoCard,
    checksum: { name: "luhn", holds: luhn },
  },
  phone: {
    finds: "`+44 20 7946 0958`, `(415) 555-0100`, `415-555-0100`, `(020) 7946 0958`",
    leaves: "National numbers with no separator",
    forms: [
      // International, with separators. After a time, `+1000` is its zone, and `+40 05 51.84` is an angle.
      apart(
        raw`(?<!:\d\d )\+(?!\d\d \d\d \d\d\.)(?=\d{1,4}[ (.-])[1-9](?:[ ().-]{0,2}\d){8,14}${EXTENSION}`,
      ),
      // North American.
      alone(
        raw`(?:1[ .-])?(?:\([2-9]\d\d\) ?[2-9]\d\d[ .-]?|[2-9]\d\d-[2-9]\d\d-|[2-9]\d\d\.[2-9]\d\d\.)\d{4}${EXTENSION}`,
      ),
      // The same with spaces, unless it is part of a longer row of numbers.
      alone(raw`(?<!\d )[2-9]\d\d [2-9]\d\d \d{4}(?! \d)`),
      // An area code in brackets, or a British mobile.
      alone(raw`\(0\d{1,4}\) ?\d{3,4}[ -]?\d{4}|07\d{3} \d{3} ?\d{3}`),
    ],
    digits: 9,
    // A signed decimal, a pair of coordinates, or an amount in thousands.
    isOther: ([match]) =>
      /^\+(?:\d+\.\d+|\d{1,3}\.\d+ ?[ -]\d{1,3}\.\d+|\d{1,3}(?:[ .]\d{3})*[ .]000(?:\.\d\d)?)$/
        .test(match),
  },
  ssn: {
    finds: "`078-05-1120`",
    leaves: "Numbers with no hyphens, and those never issued",
    forms: [alone(SSN), apart(raw`(?:SSN|ssn)[_-]${SSN}`)],
    mark: "-",
    digits: 9,
  },
  iban: {
    finds: "`DE89 3704 0044 0532 0130 00`, in capitals",
    forms: [apart(raw`(?=[A-Z]{2}\d\d)(?:${IBAN})`)],
    digits: 4,
    checksum: { name: "mod97", holds: mod97 },
  },
  url_password: {
    finds: "`postgres://app:s3cret@db/shop`",
    leaves: "`${PASSWORD}` and `***` in its place",
    // Neither a port before a query, nor a placeholder such as `${PASSWORD}` or `***`.
    forms: [form(raw`(?<=://)[^\s:/]{0,256}:(?!\d{1,5}[?#]|\$?\{|<|\*{1,99}@)[^\s/]{1,2048}@`)],
    mark: "://",
  },
};

// Masked wherever they stand. They are not personal data, so no rule reports them.
const SECRET: PersonalPattern = {
  finds: "Private keys, tokens and `password=…`",
  forms: [
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[^]*/g,
    /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
    /(?<![\w-])(?:AKIA|AIza|gh[pousr]_|github_pat_|glpat-|xox[abps]-)[\w-]{16,}/g,
    /(?<![\w-])(?:[sr]k_live_|whsec_|sk-(?:proj|ant)-|(?:sk-|hf_|npm_)(?=\w{32}))[\w-]{16,}/g,
    // The hash of a password, which starts with its scheme: `$2b$12$…`, `pbkdf2_sha256$…`.
    /(?:\$(?:2[abxy]|[156y]|argon2(?:id?|d)|scrypt)|pbkdf2_sha\d{1,3})\$[\w$.,/+=]{20,}/g,
    /(?<=(?:password|passwd|pwd|secret|token|(?:api|access|account)[_-]?key)=)[^\s&;]+/gi,
    // As in a log, a header, YAML or XML.
    /(?<=(?:password|passwd|api[_-]?key)(?:: {0,3}| = |>))[^\s<]+/gi,
    /(?<=\bBearer )[\w.~+/=-]{16,}/g,
    /(?<=\bAuthorization: Basic )[\w+/=]+/gi,
  ],
};

/** A part of a text that has the shape of personal data, from `start` up to `end`. */
export interface Span {
  start: number;
  end: number;
  /** A pattern id, or `secret`. */
  pattern: string;
  /** False if only its check digit is wrong. */
  valid: boolean;
  /**
   * For a format with a check digit, how the number is written. Chance is judged for each layout, so
   * a card with spaces in it stands out among order numbers that have none.
   */
  layout?: string;
}

type Patterns = readonly (readonly [id: string, pattern: PersonalPattern])[];

const PERSONAL: Patterns = Object.entries(PERSONAL_PATTERNS);
const MASKED: Patterns = [...PERSONAL, ["secret", SECRET]];

/**
 * The parts of a text that have these formats' shapes, in order, with those whose check digit is
 * wrong. A part inside a valid one is left out, as four groups of an IBAN are no card.
 */
export function candidateSpans(given: string, patterns: Patterns = PERSONAL): Span[] {
  // A number that was pasted from a page is kept on one line by no-break spaces and hyphens.
  const text = given.replace(/[\u00a0\u202f\u2011]/g, (mark) => mark === "\u2011" ? "-" : " ");
  const spans: Span[] = [];
  const digits = countDigits(text);
  for (const [id, pattern] of patterns) {
    if (digits < (pattern.digits ?? 0) || !text.includes(pattern.mark ?? "")) continue;
    for (const regex of pattern.forms) addMatches(spans, text, regex, id, pattern);
  }
  if (spans.length < 2) return spans;
  let covered = 0;
  return spans.sort((a, b) => a.start - b.start || b.end - a.end).filter(({ end, valid }) => {
    if (end <= covered) return false;
    if (valid) covered = end;
    return true;
  });
}

function countDigits(text: string): number {
  let count = 0;
  for (let i = 0; i < text.length; i++) {
    if (text[i] >= "0" && text[i] <= "9") count++;
  }
  return count;
}

function addMatches(
  spans: Span[],
  text: string,
  regex: RegExp,
  id: string,
  { isOther, checksum }: PersonalPattern,
): void {
  regex.lastIndex = 0;
  for (let match = regex.exec(text); match; match = regex.exec(text)) {
    const found = match[0].trim();
    const start = match.index + match[0].indexOf(found);
    const end = start + found.length;
    const fits = !isOther?.(match);
    const valid = fits && (checksum?.holds(found) ?? true);
    const layout = checksum && layoutOf(id, found, text);
    if (fits) spans.push({ start, end, pattern: id, valid, layout });
    // In `2024 4111 1111 1111 1111`, the card starts inside a match that is none.
    if (checksum && !valid) regex.lastIndex = start + 1;
  }
}

function layoutOf(id: string, number: string, text: string): string {
  const grouping = /[ .-]/.test(number) ? "grouped" : "bare";
  return `${id} ${number.length} ${grouping} ${number === text.trim() ? "alone" : "in text"}`;
}

/** The whole numbers that may be a card which a loader converted. Other lengths are mostly ids. */
export const CARD_RANGE = { from: 2 * 10 ** 14, below: 7 * 10 ** 15 };

/** The text by which a value's format is judged: a text itself, or the digits of a possible card. */
export function textToJudge(value: Value): string | undefined {
  if (typeof value === "string") return value;
  if (typeof value !== "bigint" && !Number.isInteger(value)) return undefined;
  const number = Number(value);
  return number >= CARD_RANGE.from && number < CARD_RANGE.below ? String(number) : undefined;
}

/** The layouts in which the numbers of a column pass a check digit only by chance, as barcodes do. */
export function chanceLayouts(column: Iterable<Value>): Set<string> {
  const rates = new Map<string, PassRate>();
  for (const value of [...column].flat()) {
    const text = textToJudge(value) ?? "";
    for (const { start, end, layout, valid } of candidateSpans(text)) {
      if (!layout) continue;
      rates.getOrInsertComputed(layout, () => new PassRate()).add(text.slice(start, end), valid);
    }
  }
  return new Set(rates.keys().filter((layout) => rates.get(layout)!.cause === "chance"));
}

/**
 * The parts of a text that are personal or secret, by where they start. Two may overlap. `chance` is
 * what {@linkcode chanceLayouts} says of the text's column.
 */
export function personalSpans(text: string, chance?: ReadonlySet<string>): Span[] {
  return candidateSpans(text, MASKED)
    .filter(({ valid, layout }) => valid && !(layout && chance?.has(layout)));
}
