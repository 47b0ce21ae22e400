import { nameWords } from "../../evidence/personal.ts";
import {
  namesAddressPart,
  namesCode,
  namesFreeText,
  namesId,
  namesSecret,
  namesTitle,
  words,
} from "../names.ts";
import { CERTAIN_PLACEHOLDERS } from "../../values/placeholder.ts";

/** Placeholders that are also people's names. */
const PEOPLE = /^(Null|Nan|Nat|Na|Nil)$/;
const MAX_CATEGORIES = 30;
/** Beside fewer categories than this, as beside "Known", "Unknown" is one of them. */
const MIN_BESIDE_UNKNOWN = 4;
/** What may stand around a stand-in, as in `(unassigned)`. */
const MARKS = String.raw`[-–—*?!.:#()<>[\]{} ]{0,4}`;
const re = String.raw;
/** What says in any property that there is no value, though the list of placeholders lacks it. */
const NO_VALUE = [
  "unk|unkn|tbc|tk(?: tk)+|unclear|undetermined|unassigned|anonymous",
  "various(?: (?:artists|authors|architects|venues|locations|places))?",
  "not (?:yet )?(?:identified|assigned|allocated|set|listed|given|stated|recorded|reported)",
  "no (?:default|value|info|information)|none (?:found|given|listed|available)",
  "no (?:data|info|information|value) (?:found|given|listed|available)",
  "more info(?:rmation)?(?: coming)? soon",
];
/** These say so too, but not among categories: "No issues found" is the result of an inspection. */
const STAND_IN_OR_CATEGORY = new RegExp(
  re`^${MARKS}(?:no \w+ (?:found|given|listed|available)|coming soon)${MARKS}$`,
  "i",
);
/** Categories are each used this often, on average. */
const MIN_USES = 3;
const STAND_IN = new RegExp(`^${MARKS}(?:${NO_VALUE.join("|")})${MARKS}$`, "i");
/** "-Unknown-" says so too, and "Unknown Location". But "Unknown Pleasures" is a record. */
const UNKNOWN = new RegExp(re`^${MARKS}(?:(\w+) )?unknown(?: (\w+))?${MARKS}$`, "i");
const MAY_BE_UNKNOWN = words("location place date name value type author artist owner");
/** A stray 0 is among at least this many words. */
const MIN_WORDS = 10;

/** The sampled texts that say that there is no value, as "No address listed" does under `address`. */
export function standInsAmong(name: string, texts: string[], owners: string[] = []): string[] {
  // A placeholder is shown unmasked, and "000000" may well be someone's password.
  if (namesSecret(name, owners)) return [];
  const distinct = [...new Set(texts)];
  const ownWords = nameWords(name);
  const areWords = namesTitle(name) &&
    distinct.filter((text) => /^\p{L}{2}/u.test(text)).length >=
      Math.max(MIN_WORDS, distinct.length - 1);
  const areCategories = distinct.length <= Math.min(MAX_CATEGORIES, texts.length / MIN_USES);
  return distinct.filter((text) => {
    if (/^0+$/.test(text)) {
      return areWords || (namesCode(name) && /^0{5,}$/.test(text) && !namesId(name));
    }
    const [, lacking = ""] = /^no (\w+)(?: \w+ed| given)?$/i.exec(text) ?? [];
    if (ownWords.includes(lacking.toLowerCase())) {
      return namesAddressPart(name) || (!namesFreeText(name) && !namesTitle(name));
    }
    // It may be a room's status, but is nobody's name.
    if (/^vacant$/i.test(text)) return areWords;
    if (saysUnknown(text, [...ownWords, ...owners.flatMap(nameWords)])) return true;
    if (!STAND_IN.test(text)) return !areCategories && STAND_IN_OR_CATEGORY.test(text);
    // "UNK" is an airport among thousands, but among a few codes it means "unknown".
    return distinct.length <= MAX_CATEGORIES || !isCodeAmong(text, distinct);
  });
}

// `ownWords` are those of the property and its label: "Unknown hospital" is no hospital.
function saysUnknown(text: string, ownWords: string[]): boolean {
  const [whole, before, after] = UNKNOWN.exec(text) ?? [];
  if (!whole || (before && after)) return false;
  const thing = (before ?? after)?.toLowerCase();
  return !thing || MAY_BE_UNKNOWN.has(thing) || ownWords.includes(thing);
}

/** Whether an item of a list stands for no value. `None` is Python's, and `NAN` is an airport. */
export function isPlaceholderItem(text: string): boolean {
  return text === "None" ||
    (CERTAIN_PLACEHOLDERS.has(text.toLowerCase()) && !/^(NAN|Nan|Null)$/.test(text));
}

/** Whether such text is a code like the `others`, as `NAN` and `NAT` are among airports. */
export function isCodeAmong(text: string, others: string[]): boolean {
  // So is "nan" among languages, but only among many: a few short words are no codes.
  if (/^[a-z]{3}$/.test(text) && others.length > MAX_CATEGORIES) {
    return others.every((other) => /^[a-z]{3}$/.test(other));
  }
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
  if (/^not (?:specified|provided|known)$/i.test(text)) return false;
  if (!/\p{L}/u.test(text)) return most((other) => other.length === 1);
  if (text.length === 2) return most((other) => other.length <= 4 && sameCase(other));
  if (/^unknown$/i.test(text) && others.length >= MIN_BESIDE_UNKNOWN) return false;
  return others.length <= MAX_CATEGORIES && most(sameCase);
}

function caseOf(text: string): string {
  if (text === text.toUpperCase()) return "upper";
  return /^\p{Lu}/u.test(text) ? "title" : "lower";
}
