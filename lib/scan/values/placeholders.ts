// In lower case. These stand for "no value" wherever they are.
const CERTAIN = String.raw`|null|(null)|<null>|[null]|\n|n/a|#n/a|n.a.|<na>|nan|undefined|<nil>` +
  "|#value!|#ref!|#div/0!|#name?|#null!|0000-00-00|[object object]";
// These may be data: Namibia's code, or the discount "none".
const DOUBTFUL = "na|none|nil|nat|unknown|missing|tbd|tba|-|--|---|?|??|???|.";

const certain = new Set(CERTAIN.split("|"));

/** Every placeholder, in lower case. */
export const PLACEHOLDERS: string[] = [...certain, ...DOUBTFUL.split("|")];

/** The spellings that a drafted check forbids before any was seen. */
export const COMMON_PLACEHOLDERS: readonly string[] = ["", "NULL", "null", "N/A", "NaN"];

const any = new Set(PLACEHOLDERS);
const PEOPLE = /^(Null|Nan|Nat|Na|Nil)$/;
const MAX_CATEGORIES = 30;

/** Whether trimmed text is a placeholder in some property. */
export function mayBePlaceholder(text: string): boolean {
  return text.length < 16 && any.has(text.toLowerCase());
}

/** Whether such text is data, among the distinct `others` of a property that holds words. */
export function fitsAmong(text: string, others: string[]): boolean {
  const most = (test: (other: string) => boolean): boolean =>
    others.filter(test).length * 2 >= others.length;
  const sameCase = (other: string): boolean => caseOf(other) === caseOf(text);
  if (PEOPLE.test(text)) return most(sameCase);
  if (certain.has(text.toLowerCase())) return false;
  if (!/\p{L}/u.test(text)) return most((other) => other.length === 1);
  if (text.length === 2) return most((other) => other.length <= 4 && sameCase(other));
  return others.length <= MAX_CATEGORIES && most(sameCase);
}

function caseOf(text: string): string {
  if (text === text.toUpperCase()) return "upper";
  return /^\p{Lu}/u.test(text) ? "title" : "lower";
}
