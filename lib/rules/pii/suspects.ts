// Rough tests by which the server drops the values that cannot be personal data. The client judges
// the rest. A test here may let too much through, and never too little.
import { CARD_RANGE } from "../../evidence/personal_formats.ts";
import { type Cypher, cypher, isNotTrue, raw } from "../../graph/cypher.ts";

/** The patterns that need an `@`. All others are numbers. */
const WITH_AT = ["email", "url_password"];

/** The spaces and the hyphen that do not break a line. */
const NO_BREAK = "\u00a0\u202f\u2011";

// The server compiles a regex anew for each value, at a cost that grows with its length. So this
// short one goes first: eight characters in a row, none in lower case, that start like a number.
const NUMBER_LIKE = String.raw`(?s).*[+\d][ -Z${NO_BREAK}]{7}.*`;

// What follows the first digit of each number format.
const AFTER_DIGIT = [
  String.raw`([ ().${NO_BREAK}-]*+\d){8}(?<!\d{9})`, // Nine digits with separators: a phone, an SSN, a card
  String.raw`\d{9}`, // Ten or more without
  String.raw`\d{6}[A-Z]`, // An NRIC
  String.raw`(?<=\+.)\d{6}`, // A short international phone
  String.raw`(?<=[A-Z]{2}.)[- \w${NO_BREAK}]{12}`, // An IBAN, which may have many letters
];
const NUMBER = String.raw`(?s).*\d(${AFTER_DIGIT.join("|")}).*`;

/** No number format is shorter, and only an E.164 phone is as short: `+1234567`. */
const SHORTEST_NUMBER = 8;
/** Text no longer than this, as most codes are, can hold only an E.164 phone or an NRIC. */
const SHORT_CODE = 10;
/** An NRIC such as `S1234567D`, in text that has room for one more character. */
const SHORT_NRIC = String.raw`(?s).?.\d{7}[A-Z].?`;

/** Times in microseconds since 1970 have 16 digits, and no issuer starts as they do. */
const MICROSECONDS = { from: 10 ** 15, below: 22 * 10 ** 14 };

/** Whether a value, of any type, may hold one of these patterns. An embedding is not looked into. */
export function isSuspect(value: Cypher, patterns: string[]): Cypher {
  const itemIsSuspect = isSuspectText(raw("item"), patterns);
  const ofText = cypher`WHEN ${value} IS :: STRING THEN ${isSuspectText(value, patterns)}
  WHEN ${value} IS :: LIST<STRING> THEN any(item IN ${value} WHERE ${itemIsSuspect})`;
  if (!patterns.includes("credit_card")) return cypher`CASE ${ofText} END`;
  return cypher`CASE ${ofText}
  WHEN ${value} IS :: LIST<ANY> THEN ${mayBeCard(cypher`${value}[0]`)}
  ELSE ${mayBeCard(value)} END`;
}

/** The types, as `valueType()` spells them, of which no value is suspect. */
const HARMLESS_TYPE = /^(?:BOOLEAN|DATE|(?:LOCAL|ZONED) (?:DATE)?TIME|DURATION|POINT) NOT NULL$/;

/**
 * True only of a value that is there and is not suspect. It is cheap, and seldom false in error, if
 * the value has this `type`.
 */
export function isInnocent(value: Cypher, type: string, patterns: string[]): Cypher {
  if (HARMLESS_TYPE.test(type)) return cypher`${value} IS :: ${raw(type)}`;
  if (/^(?:INTEGER|FLOAT) /.test(type)) return cypher`${value} < ${raw(CARD_RANGE.from)}`;
  if (!type.startsWith("STRING ")) {
    return cypher`${value} IS NOT NULL AND ${isNotTrue(isSuspect(value, patterns))}`;
  }
  return cypher`CASE WHEN NOT ${value} IS :: STRING NOT NULL THEN false
  WHEN ${isSuspectText(value, patterns)} THEN false ELSE true END`;
}

function isSuspectText(text: Cypher, patterns: string[]): Cypher {
  const hasAt = cypher`${text} CONTAINS '@'`;
  if (patterns.every((id) => WITH_AT.includes(id))) return hasAt;
  const atCase = patterns.some((id) => WITH_AT.includes(id))
    ? cypher`WHEN ${hasAt} THEN true `
    : raw("");
  return cypher`CASE ${atCase}WHEN size(${text}) < ${raw(SHORTEST_NUMBER)} THEN false
    WHEN size(${text}) <= ${raw(SHORT_CODE)} THEN ${isSuspectCode(text)}
    WHEN ${hasNoRoom(text)} THEN false
    WHEN ${text} =~ ${NUMBER_LIKE} THEN ${text} =~ ${NUMBER} END`;
}

// A number has eight characters in a row that are not in lower case. In text shorter than twice that,
// they include the eighth from the end, which in `Customer 123456` is an `r`.
function hasNoRoom(text: Cypher): Cypher {
  const tail = cypher`right(${text}, ${raw(SHORTEST_NUMBER)})`;
  return cypher`size(${text}) < ${raw(2 * SHORTEST_NUMBER)} AND 'a' <= ${tail} < '{'`;
}

// Few codes and words get as far as the regex: an NRIC ends in no digit, and has one in its middle.
function isSuspectCode(text: Cypher): Cypher {
  return cypher`CASE WHEN ${text} CONTAINS '+' THEN true
      WHEN '0123456789' CONTAINS right(${text}, 1) THEN false
      WHEN '0123456789' CONTAINS substring(${text}, 4, 1) THEN ${text} =~ ${SHORT_NRIC} END`;
}

// On a value that is no number, the comparison is null.
function mayBeCard(value: Cypher): Cypher {
  const isTime = cypher`${raw(MICROSECONDS.from)} <= ${value} < ${raw(MICROSECONDS.below)}`;
  return cypher`CASE WHEN ${value} >= ${raw(CARD_RANGE.from)}
    THEN ${value} < ${raw(CARD_RANGE.below)} AND NOT ${isTime} END`;
}
