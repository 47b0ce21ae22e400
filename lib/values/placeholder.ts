// In lower case, and starting with the empty text. These stand for "no value" wherever they are.
const CERTAIN = String.raw`|null|(null)|<null>|[null]|\n|n/a|#n/a|n.a.|<na>|nan|undefined|<nil>` +
  "|#value!|#ref!|#div/0!|#name?|#null!|0000-00-00|[object object]|(blank)|(empty)";
// These may be data: Namibia's code, or the discount "none".
const DOUBTFUL = "na|none|nil|nat|unknown|missing|tbd|tba|-|--|---|?|??|???|????|?????|." +
  "|not applicable|not available|not known|not specified|not provided|unspecified|no data" +
  "|to be announced|to be determined";

/** The placeholders that are never data, in lower case. */
export const CERTAIN_PLACEHOLDERS: ReadonlySet<string> = new Set(CERTAIN.split("|"));

/** Every placeholder, in lower case. */
export const PLACEHOLDERS: string[] = [...CERTAIN_PLACEHOLDERS, ...DOUBTFUL.split("|")];

const ALL = new Set(PLACEHOLDERS);
const LONGEST = Math.max(...PLACEHOLDERS.map(({ length }) => length));

/** Whether trimmed text is a placeholder in some property. */
export function mayBePlaceholder(text: string): boolean {
  return text.length <= LONGEST && ALL.has(text.toLowerCase());
}
