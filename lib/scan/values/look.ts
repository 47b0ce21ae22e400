import { mapValues } from "../../values/value.ts";
import {
  namesCode,
  namesContact,
  namesFreeText,
  namesId,
  namesMeasure,
  namesPlainWords,
  namesTitle,
} from "../names.ts";
import {
  FLAWS,
  TEXT_FORMATS,
  TEXT_FORMS,
  type TextFormName,
} from "../../rules/shared/text_forms.ts";
import {
  COMPACT_DATE,
  matcher,
  partsOf,
  PLAINEST,
  type Plainest,
  plainestCodes,
  QUICK,
  runsOf,
  trimmed,
} from "./formats.ts";
import { fitsAmong, isCodeAmong, standInsAmong } from "./placeholders.ts";
import type { Sized } from "../../graph/measure/sizes.ts";
import { addTo } from "../../graph/measure/totals.ts";
import { mayBePlaceholder } from "../../values/placeholder.ts";

/** What a property's text is usually like. `other` is text among values of another type. */
export interface Style {
  kind:
    | keyof typeof TEXT_FORMATS
    | "datetime"
    | "boolean"
    | "code"
    | "words"
    | "free"
    | "prose"
    | "markup"
    | "other";
  /** A regex that all of it should match, if it has that much in common. */
  format?: string;
  /** The name of `format`, if it has one. */
  form?: TextFormName;
  /** Set if `format` allows all that a code of this sort could rightly be. */
  isLenient?: boolean;
  /** A short regex for most of what `format` matches. */
  quick?: string;
}

/** A style, with what else a sample shows. */
export interface Look extends Style {
  /** Whether it has so few distinct values that each can be counted. */
  isCounted: boolean;
  /** The texts by which this property says that it has no value, besides the usual placeholders. */
  standIns: string[];
  /** Some of its distinct values, among which a doubtful placeholder may be at home. */
  neighbours: string[];
  /** Set if one fits most of the text. */
  plainest?: Plainest;
}

// The share that makes a habit. A shifted column can spoil a quarter of a property.
const HABIT = 0.7;
const NEARLY_ALL = 0.95;
// With more than this share of non-words, another column has spilled into one of words.
const SPILL = 0.02;
// More than this are too many to be slips of the hand.
const MIX = 0.05;
const MIN_FOR_FORMAT = 3;
const MIN_FOR_SHAPE = 10;
const PROSE_LENGTH = 60;
const MAX_DISTINCT = 20_000;
const NEIGHBOURS = 100;
// The share of codes that must have one shape for it to be demanded of all.
const ONE_SHAPE = 0.98;
const ONE_SHAPE_OF_ID = 0.95;
// Codes of mixed letters and digits have one shape only if they come in this many parts.
const MIN_PARTS = 3;
// Whole numbers are codes if more than this share has a leading zero or plus, if all have one width
// of at least this many digits, or if all are at least this long.
const LEADING_ZEROS = 0.01;
const FIXED_CODE_DIGITS = 5;
const LONG_CODE_DIGITS = 9;
// Distinct numbers count their rows if they span less than this many times their count.
const SEQUENCE_SPAN = 1.5;
// Text this short may be all digits among titles, and among sizes.
const SHORT_TITLE = 4;
const SHORT_WORD = 3;
// Short codes, such as those of airports, are at least this many and this share of a property.
const MIN_SHORT_CODES = 20;
const SHORT_CODES = 0.9;

// Each country has its own form, but a separator at either end shows that a part is missing.
const CONTACT = String.raw`(?![-/,])(?=.*\d).*(?<![-/,])`;
const BOOLEAN = "true|false|True|False|TRUE|FALSE";
const WITH_SCHEME = String.raw`[A-Za-z][A-Za-z0-9+]{1,15}://[\s\S]+`;
// Where this share has a tag or a key of JSON, each space, quote and escape is there on purpose.
const MARKUP = /<\/[a-z]\w*>|<[a-z]+ [a-z-]+=|"\w+" ?:/;
const MIN_MARKUP = 0.1;
const NUMBER_LIST = /^\d+(?:(?:, |[;|] ?)\d+)+$/;

const IS = mapValues({ ...TEXT_FORMATS, compactDate: COMPACT_DATE }, matcher);

const IS_FLAWED = matcher(Object.values(FLAWS).join("|"));

type Share = (test: (text: string) => boolean) => number;

/**
 * Learns a look from a sample of a property's text. `textShare` is that of text among its values.
 * `owners` are the labels or the type that have it.
 * `isSmall` says that there are so few members that counting each value costs little.
 */
export function learnLook(
  { name, count, owners }: Sized & { owners?: string[] },
  sample: string[],
  textShare: number,
  isSmall = false,
): Look {
  const written = sample.map(trimmed).filter((text) => !mayBePlaceholder(text));
  const standIns = standInsAmong(name, written, owners);
  const texts = written.filter((text) => !standIns.includes(text));
  const counts = new Map<string, number>();
  for (const text of texts) addTo(counts, text, 1);
  // Text that is no placeholder is a stray if values of other types are over twice as many.
  const realTextShare = textShare * texts.length / Math.max(1, sample.length);
  const outnumbered = realTextShare < (1 - textShare) / 2;
  const style: Style = outnumbered ? { kind: "other" } : styleOf(name, texts);
  const wordy = ["code", "words", "free", "url", "email"].includes(style.kind);
  const repeats = counts.size < texts.length && estimateDistinct(counts) <= MAX_DISTINCT;
  // Names that never repeat are read as well, since a load that merges on them splits on a spelling.
  const areFewNames = namesTitle(name) && count <= MAX_DISTINCT;
  return {
    ...style,
    isCounted: wordy && (repeats || areFewNames || isSmall),
    standIns,
    neighbours: counts.keys().take(NEIGHBOURS).toArray(),
    plainest: plainestFor(style).find(({ regex }) =>
      texts.filter(matcher(regex)).length > HABIT * texts.length
    ),
  };
}

function plainestFor({ kind, quick, format }: Style): Plainest[] {
  if (kind === "code") return plainestCodes(format!);
  if (kind === "email" || kind === "prose") return PLAINEST[kind];
  return kind === "free" || quick === QUICK.words ? PLAINEST.words : [];
}

/** Whether trimmed text stands for "no value" in a property with this look. */
export function isPlaceholder(text: string, { kind, neighbours, standIns }: Look): boolean {
  if (standIns.includes(text)) return true;
  if (!mayBePlaceholder(text) || isCodeAmong(text, neighbours)) return false;
  return (kind !== "words" && kind !== "free") || !fitsAmong(text, neighbours);
}

function styleOf(name: string, texts: string[]): Style {
  if (texts.length < MIN_FOR_FORMAT) return { kind: "free" };
  const share: Share = (test) => texts.filter(test).length / texts.length;
  const known = knownFormat(name, texts, share);
  if (known) return known;
  if (share((text) => text.length > PROSE_LENGTH) > 0.5) return { kind: "prose" };
  if (share((text) => MARKUP.test(text)) >= MIN_MARKUP) return { kind: "markup" };
  if (texts.length < MIN_FOR_SHAPE || namesFreeText(name)) return { kind: "free" };
  return codeStyle(name, texts, share) ?? shortCodeStyle(texts, share) ??
    wordStyle(name, share) ?? { kind: "free" };
}

function knownFormat(name: string, texts: string[], share: Share): Style | undefined {
  // A bare "example.org" is at home among URLs, but is no sign of them: think of "photo.jpg".
  const shows = (kind: string, text: string): boolean =>
    IS[kind](text) && (kind !== "url" || /:\/\/|^www\./.test(text));
  const kind = (["email", "url", "uuid", "date"] as const)
    .find((it) => share((text) => shows(it, text)) >= HABIT);
  // Where nearly all say how they are reached, one that does not is a broken link.
  const allowed = Math.max((1 - NEARLY_ALL) * texts.length, texts.length < MIN_FOR_SHAPE ? 0 : 1);
  const hasScheme = matcher(WITH_SCHEME);
  if (kind === "url" && texts.filter((text) => !hasScheme(text)).length <= allowed) {
    return { kind, format: WITH_SCHEME, quick: QUICK.url };
  }
  if (share(matcher(BOOLEAN)) >= NEARLY_ALL) {
    return { kind: "boolean", format: BOOLEAN, quick: BOOLEAN };
  }
  if (kind && kind !== "date") return { kind, ...named(kind), quick: QUICK[kind] };
  if (namesCode(name)) return undefined;
  if (kind) {
    return {
      kind: share((it) => it.includes(":")) > 0.5 ? "datetime" : kind,
      ...named("date"),
      quick: QUICK.date,
    };
  }
  if (share(IS.compactDate) >= HABIT) {
    return { kind: "date", format: COMPACT_DATE, quick: COMPACT_DATE };
  }
  if (share(IS.number) < HABIT || share((text) => NUMBER_LIST.test(text)) >= MIX) return undefined;
  if (namesMeasure(name) || !(areCodes(texts.filter(IS.number)) || share(isLabel) >= MIX)) {
    return { kind: "number", ...named("number"), quick: QUICK.number };
  }
}

function named(form: TextFormName): Pick<Style, "form" | "format"> {
  return { form, format: TEXT_FORMS[form].regex };
}

// Beside "2.0.1", "10.0.0.7", "12B", "1-684" or "T", what looks like a number is a version, an address,
// a door or some other code.
function isLabel(text: string): boolean {
  if (/^\d+(\.\d+){2}$/.test(text)) return !/\.\d{3}\.\d{3}$/.test(text);
  return /^\d*[A-Z]$/.test(text) || (/^[\d.]+-[\w.-]+$/.test(text) && !IS.date(text)) ||
    (/^\d+(\.(0|[1-9]\d*)){3}$/.test(text) && text.split(".").every((it) => Number(it) < 256));
}

// Whole numbers with a leading zero, of one long width, or that count their rows are not quantities.
function areCodes(numbers: string[]): boolean {
  const whole = numbers.filter((text) => /^\+?\d+$/.test(text));
  if (whole.length < HABIT * numbers.length) return false;
  const widths = new Set(whole.map(({ length }) => length));
  const prefixed = whole.filter((text) => /^(0\d|\+\d{7})/.test(text));
  return prefixed.length / whole.length > LEADING_ZEROS ||
    (widths.size === 1 && whole[0].length >= FIXED_CODE_DIGITS) ||
    whole.every(({ length }) => length >= LONG_CODE_DIGITS) || isSequence(whole);
}

function isSequence(whole: string[]): boolean {
  const values = whole.map(Number).sort((a, b) => a - b);
  return values.length >= 2 * MIN_FOR_SHAPE && new Set(values).size === values.length &&
    values.at(-1)! - values[0] < SEQUENCE_SPAN * values.length;
}

function codeStyle(name: string, texts: string[], share: Share): Style | undefined {
  if (namesTitle(name) || share((text) => /\d/.test(text)) < HABIT) return undefined;
  if (namesContact(name)) {
    return { kind: "code", format: CONTACT, quick: QUICK.contact, isLenient: true };
  }
  // The shape of quoted or garbled codes would make them pass for usual.
  if (share(IS_FLAWED) >= HABIT) return undefined;
  const [shape, usual] = commonestOf(texts.map(runsOf));
  const lettered = shape.includes("\\p{L}");
  if (shape.includes("\\d") && usual >= (lettered && namesId(name) ? ONE_SHAPE_OF_ID : ONE_SHAPE)) {
    return { kind: "code", format: shape, quick: shape };
  }
  const [parts, alike] = commonestOf(texts.map(partsOf));
  if (alike >= ONE_SHAPE && parts.split("\\w").length > MIN_PARTS && !parts.includes(" ")) {
    return { kind: "code", format: parts, quick: parts };
  }
}

// The commonest of some shapes, and its share of them.
function commonestOf(shapes: string[]): [shape: string, share: number] {
  const counts = new Map<string, number>();
  for (const shape of shapes) addTo(counts, shape, 1);
  const [shape, count] = [...counts].reduce((a, b) => b[1] > a[1] ? b : a);
  return [shape, count / shapes.length];
}

// Any mix of letters and digits is at home among "LHR" and "A30B", but ";;" is not.
function shortCodeStyle(texts: string[], share: Share): Style | undefined {
  if (share((text) => /^[A-Z\d]{2,5}$/.test(text)) < SHORT_CODES) return undefined;
  if (new Set(texts).size < MIN_SHORT_CODES) return undefined;
  const format = String.raw`[\p{L}\d]+([-_./' ][\p{L}\d]+)*`;
  return { kind: "code", format, quick: String.raw`[A-Z\d]+`, isLenient: true };
}

function wordStyle(name: string, share: Share): Style | undefined {
  const worded = (text: string): boolean =>
    /\p{L}/u.test(text) && (namesTitle(name) || !/\d/.test(text));
  // So many email addresses have not spilled in: they belong there.
  if (share(worded) < HABIT || share(IS.email) > 1 - HABIT) return undefined;
  const lettered = String.raw`.*\p{L}.*`;
  // A film is called "1917", and a size is "42" beside "XL".
  if (namesTitle(name) && !namesPlainWords(name)) {
    return { kind: "words", format: `${lettered}|.{1,${SHORT_TITLE}}`, quick: QUICK.words };
  }
  if (share(({ length }) => length <= SHORT_WORD) > 0.5) {
    return { kind: "words", format: `${lettered}|.{1,${SHORT_WORD}}`, quick: QUICK.words };
  }
  // "COVID-19" is a word, but where numbers have spilled in, so have codes such as "WA1 1DP".
  const spilled = share(matcher(TEXT_FORMS.words.regex)) < 1 - SPILL;
  if (spilled) return { kind: "words", format: String.raw`\D*|.*[\p{Ll}\p{Lo}].*` };
  return { kind: "words", ...named("words"), quick: QUICK.words };
}

// Chao's estimate: the more values were seen once and not twice, the more were not seen.
function estimateDistinct(counts: Map<string, number>): number {
  const seen = (times: number): number => [...counts.values()].filter((it) => it === times).length;
  return counts.size + seen(1) * (seen(1) - 1) / (2 * (seen(2) + 1));
}
