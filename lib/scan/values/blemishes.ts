// The ways of writing that are a fault where they are rare, and the properties that can have each.

import {
  lastWord,
  namesCodedCategory,
  namesContact,
  namesDigitCode,
  namesHandle,
  namesPhone,
  namesPlace,
  namesTown,
} from "../names.ts";
import { matcher } from "./formats.ts";
import type { Look } from "./look.ts";

/** A way of writing. */
export interface Blemish {
  topic: string;
  /**
   * Matches all of such a text, in linear time. It has no backslash or apostrophe, so a check can
   * quote it as it is.
   */
  regex: string;
  complaint: string;
  /** The largest share of the values at which it is a fault, if that is not `RARE`. */
  maxShare?: number;
}

/** What is known of a property's text. */
export interface SampledText {
  /** The name of the property. Where that is only `name`, it is that of the label. */
  name: string;
  look: Look;
  /** A sample of its values, trimmed, without placeholders. */
  texts: string[];
}

/** A blemish is on at most this share of the values, of which there are at least this many. */
export const RARE = 0.04;
export const MIN_VALUES = 25;
/** Names and codes of the same things are never meant to be mixed, unless as many have each. */
const MINORITY = 0.2;
/** A third answer that more than this share give is meant. */
const SLIP = 0.005;
/** Shorter codes, such as those of airports, come in several lengths. */
const MIN_FIXED_LENGTH = 6;
/** A phone number has at least this many digits, or as many as the shape that this share has. */
const PHONE = { digits: 7, share: 0.9 };
/** A country's prefix. Where no space ends it, it may take in a digit too many. */
const COUNTRY_PREFIX = /^\+(?:[17]|\d{2,3})/;
const MOST = 0.5;
/** The lengths of older or smaller codes, which are valid beside the longer ones. */
const SHORT_FORMS = new Map([["isbn", [10]], ["ean", [8]], ["upc", [8]], ["gtin", [8, 12, 13]]]);

const isDomain = matcher(String.raw`[A-Za-z\d-]+(\.[A-Za-z\d-]+)*\.[A-Za-z]{2,}`);
/** The names of files look like domains too, so this share must have a common ending. */
const COMMON_DOMAIN = /\.(com|org|net|edu|gov)$/;
const MIN_COMMON = 0.1;

const YES_OR_NO = "(?i:yes|no|y|n)";
const INNER_SPACE = " *[^ ]+ +[^ ].*";
const FINAL_MARK = ".*[.,;] *";

const OF_PHRASES: Blemish[] = [
  {
    topic: "no-loose-end",
    regex: ".*[,;|] *| *[,;|] *[A-Za-z].*",
    complaint: "start or end with a separator, as if a part were missing",
  },
  {
    topic: "is-closed",
    // A lone bracket is right in "1)" and ":-)", and a lone quote after a number of inches.
    regex: '.*[(][^()）]*|[^(（]*[^(（0-9:;-][)].*|[^"]*[^"0-9]"[^"]*|[^"]+""',
    complaint: "have a bracket or quote without its partner",
  },
  {
    topic: "has-no-tag",
    regex: ".*(?:</[a-z][a-z0-9]*>|<br ?/?>).*",
    complaint: "hold a tag of HTML or XML, unlike nearly all others",
  },
  {
    topic: "has-its-letters",
    regex: "(?!.*[/=]).*(?:[A-Za-z][?][a-z]|[?][?][A-Za-z]).*",
    complaint: "have a question mark where a letter was lost",
  },
];
const OF_TOWNS: Blemish = {
  topic: "is-town-alone",
  regex: ".*(?:[0-9]{3}|,|[a-z][0-9]).*|.{5,} [A-Z]{2} *",
  complaint: "hold a number or region as well, unlike nearly all others",
};
const OF_DOMAINS: Blemish[] = [
  { topic: "has-no-path", regex: ".*/.*", complaint: "hold more than a domain name" },
  { topic: "is-lower-case", regex: "[^/A-Z]*[A-Z][^/]*", complaint: "hold a domain with capitals" },
];
const OF_TOKENS: Blemish = {
  topic: "has-no-query",
  regex: "(?!.* ).+[?&][a-z_]+=.*",
  complaint: "hold a link's parameters, unlike nearly all others",
};
const OF_HANDLES: Blemish = {
  topic: "is-one-word",
  regex: INNER_SPACE,
  complaint: "have a space in them, unlike nearly all others",
};
const OF_LINKS: Blemish[] = [
  {
    topic: "is-one-link",
    // The title of a wiki's page may end in a full stop.
    regex: `(?= *[a-z]+://)(?:${INNER_SPACE}|(?!.*wiki)${FINAL_MARK}|[^/]*//(?:www[.])?https?:.*)`,
    complaint: "hold a link with a space, a second scheme or a final punctuation mark",
  },
  {
    topic: "is-no-example",
    regex: " *https?://(?:www[.])?(?:example|(?:my|your)(?:web)?(?:site|domain))[.](?:com|org)" +
      "(?![.]?[a-z0-9-]).*",
    complaint: "hold the example address of a template",
  },
];
const OF_EMAILS: Blemish[] = [
  {
    topic: "is-one-address",
    regex: `(?=.*@)(?:${FINAL_MARK}|.*(?:[.][.]|[.]@|[<>/]).*)`,
    complaint: "hold an email address with a stray mark",
    maxShare: MINORITY,
  },
  {
    topic: "has-no-prefix",
    regex: " *[a-z]+:[^/].*",
    complaint: 'start with a prefix such as "mailto:", unlike nearly all others',
  },
];
const OF_DIGIT_CODES: Blemish = {
  topic: "was-no-float",
  regex: "[0-9]{4,}[.]0|[0-9][.][0-9]+E[+]?[0-9]{1,2}",
  complaint: "hold a code that went through a float, as 12345.0 or 1.2E+11 did",
  maxShare: 1,
};
const OF_PHONES: Blemish = {
  topic: "is-number-alone",
  regex: "(?=.*[0-9]).*[A-Za-z]{4}.*",
  complaint: "hold words beside the number, unlike nearly all others",
};
const OF_ANSWERS: Blemish = {
  topic: "is-yes-or-no",
  // Padding of any sort is a finding of its own.
  regex: `(?![^!-~]*${YES_OR_NO}[^!-~]*$).+`,
  complaint: "hold neither yes nor no, unlike nearly all others",
  maxShare: SLIP,
};
const NAME_AMONG_CODES: Blemish = {
  topic: "is-a-code",
  regex: " *[A-Z][a-z]{3}.*",
  complaint: "hold a name where most others hold a code",
  maxShare: MINORITY,
};
const CODE_AMONG_NAMES: Blemish = {
  topic: "is-a-name",
  // The first three are what people call those places, and "OK" is also the state of a job.
  regex: "(?!(?:UK|US|DC|OK)$)[A-Z]{2}",
  complaint: "hold a code where most others hold a name",
  maxShare: MINORITY,
};

/** The blemishes that a property can have. */
export function blemishesFor({ name, look, texts }: SampledText): Blemish[] {
  if (look.kind === "url") return OF_LINKS;
  if (look.kind === "email") return OF_EMAILS;
  if (!["words", "free", "code"].includes(look.kind)) return [];
  // A `phone_carrier` holds no numbers.
  if (namesPhone(name) && shareOf(texts, hasDigitsOfPhone) > MOST) return ofPhones(texts);
  if (namesContact(name) || namesDigitCode(name)) return ofDigitCodes(name, texts);
  if (namesTown(name)) return [OF_TOWNS];
  if (shareOf(texts, matcher(YES_OR_NO)) >= 1 - RARE) return [OF_ANSWERS];
  const distinct = [...new Set(texts)];
  const areTokens = nearlyAll(distinct, (text) => !text.includes(" "));
  return [
    ...namesCodedCategory(name) ? ofCodedCategories(name, texts) : [],
    ...areTokens ? ofTokens(name, look, distinct) : OF_PHRASES,
  ];
}

function shareOf(texts: string[], test: (text: string) => boolean): number {
  return texts.filter(test).length / texts.length;
}

function nearlyAll(texts: string[], test: (text: string) => boolean): boolean {
  return texts.length >= MIN_VALUES && shareOf(texts, test) >= 1 - RARE;
}

function medianOf(numbers: number[]): number {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
}

function ofCodedCategories(name: string, texts: string[]): Blemish[] {
  const codes = shareOf(texts, (text) => /^(?:[A-Z]{2,3}|[a-z]{2,3})$/.test(text));
  if (codes >= 1 - MINORITY) return [NAME_AMONG_CODES];
  // A language may well be called "ML".
  return namesPlace(name) ? [CODE_AMONG_NAMES] : [];
}

function digitsIn(text: string): number {
  return text.replace(/\D/g, "").length;
}

function hasDigitsOfPhone(text: string): boolean {
  return digitsIn(text) >= PHONE.digits;
}

function countryPrefixOf(phone: string): string {
  return COUNTRY_PREFIX.exec(phone)?.[0] ?? "";
}

function withFewerDigitsThan(least: number): string {
  return `[^0-9]*(?:[0-9][^0-9]*){1,${least - 1}}`;
}

function ofPhones(texts: string[]): Blemish[] {
  const shapes = Map.groupBy(texts, (text) => countryPrefixOf(text) + text.replace(/\d/g, "0"));
  const [usual = ""] = shapes.values().find(({ length }) => length >= PHONE.share * texts.length) ??
    [];
  const least = Math.max(PHONE.digits, digitsIn(usual));
  // Each country has a length of its own, so only those with the usual prefix are held to `least`.
  const prefix = countryPrefixOf(usual);
  const ofUsualCountry = prefix ? `(?= *[+]${prefix.slice(1)})` : "(?! *[+])";
  const short = `${ofUsualCountry}${withFewerDigitsThan(least)}|${
    withFewerDigitsThan(PHONE.digits)
  }`;
  // Without its country's prefix a number is short too, but the missing sign says more.
  const hasSign = nearlyAll(texts, (text) => text.startsWith("+"));
  const tooShort = {
    topic: "has-its-digits",
    regex: `${hasSign ? "(?= *[+])" : ""}(?:${short})`,
    complaint: `have fewer than ${least} digits, unlike nearly all others`,
  };
  return [OF_DIGIT_CODES, OF_PHONES, tooShort, ...hasSign ? [lacking("+")] : []];
}

// Each country has postal codes of its own, so only those in plain digits are compared.
function ofDigitCodes(name: string, texts: string[]): Blemish[] {
  const length = medianOf(texts.map((text) => text.length));
  const isUsual = (text: string): boolean => text.length === length && /^\d{2,}$/.test(text);
  if (!nearlyAll(texts, isUsual)) return [OF_DIGIT_CODES];
  const valid = SHORT_FORMS.get(lastWord(name)) ?? [];
  const unlessValid = valid.map((digits) => `(?![0-9]{${digits}}$)`).join("");
  return [OF_DIGIT_CODES, {
    topic: "has-its-digits",
    regex: `${unlessValid}[0-9]{1,${length - 1}}|(?=.{${length + 1}}$)[0-9]+ [0-9]+`,
    complaint: `are not ${length} digits in a row, as nearly all others are`,
  }];
}

function lacking(sign: string): Blemish {
  return {
    topic: "has-its-sign",
    regex: ` *[^${sign} ].*`,
    complaint: `lack the "${sign}" that nearly all others start with`,
  };
}

// `texts` are distinct, and nearly all are single words.
function ofTokens(name: string, look: Look, texts: string[]): Blemish[] {
  const common = shareOf(texts, (text) => COMMON_DOMAIN.test(text));
  if (nearlyAll(texts, isDomain) && common >= MIN_COMMON) return OF_DOMAINS;
  const sign = ["@", "#"].find((it) => nearlyAll(texts, (text) => text.startsWith(it)));
  if (sign) return [lacking(sign), OF_HANDLES];
  if (namesHandle(name)) return [OF_TOKENS, OF_HANDLES];
  const length = medianOf(texts.map((text) => text.length));
  // Numbers that count up gain a digit.
  const mayVary = nearlyAll(texts, (text) => /^\D*\d+$/.test(text));
  if (length < MIN_FIXED_LENGTH || mayVary || look.kind === "words") return [OF_TOKENS];
  if (!nearlyAll(texts, (text) => text.length === length)) return [OF_TOKENS];
  return [{
    topic: "has-its-length",
    regex: `[^ ]{1,${length - 1}}|[^ ]{${length + 1},}`,
    complaint: `are not ${length} characters long, as nearly all others are`,
  }];
}
