// What a baseline may keep of a property's values. Baselines are committed and kept for years, so
// this is stricter than what a report shows: it also withholds people's names and birthdays.
import { mayBePlaceholder } from "../values/placeholder.ts";
import { isHeldSecret } from "./holders.ts";
import { isSensitiveName, isSensitiveValue, maxDegreesOf, nameWords } from "./personal.ts";
import { formatJson, show, showsWhole } from "./show.ts";

/** How exactly the distribution of a property's numbers or times may be kept. */
export type Precision = "fine" | "coarse" | "none";

const MAX_CATEGORY_LENGTH = 40;

/** Of these, a rough distribution tells nothing of one person, and shows a changed unit or century. */
const ABOUT_A_PERSON = /\b(?:dob|born|birth\w*|dateofbirth|salary|wage|income)\b/;

const MAY_NAME_A_PERSON = new RegExp(
  String.raw`\b(?:\w*names?|first|last|given|family|user|login|handle|author|owner|by|person|` +
    String.raw`contact|assignee|manager|customer|patient|employee|sender|recipient|street|` +
    String.raw`agent|operator|creator|editor|reviewer|approver|reporter|driver|doctor|rep)\b`,
);

/** "Ann Lee", "Lee, Ann", "J. de Vries" or "ann.lee". "New York" is written the same way. */
const LIKE_A_FULL_NAME = /^\p{Lu}[\p{L}'’.-]*,?(?: \p{Ll}+)* \p{Lu}|^\p{L}+\.\p{L}+$/u;

/** Under these names, what is written like a full name is a place or a category. */
const NAMES_A_CATEGORY = new RegExp(
  String.raw`\b(?:country|state|province|region|county|city|continent|status|type|kind|category|` +
    String.raw`class|genre|sector|industry|segment|department|plan|tier|level|method|channel)$`,
);

/** How exactly a property's distribution may be kept. `owners` are its labels, or its type. */
export function precisionOf(name: string, owners: readonly string[]): Precision {
  if (isHeldSecret(owners, name)) return "none";
  if (ABOUT_A_PERSON.test(wordsOf(name)) || maxDegreesOf(name) !== undefined) return "coarse";
  return isSensitiveValue(name, 1) ? "none" : "fine";
}

/** A value that many members share, as it is shown, or null if it may not be kept. */
export function keptCategory(
  value: string | number | bigint | boolean,
  name: string,
  owners: readonly string[],
): string | null {
  if (typeof value === "boolean") return String(value);
  if (precisionOf(name, owners) !== "fine" || !showsWhole(value, name, { owners })) return null;
  if (typeof value === "string") {
    const isHarmless = value.trim() === "" || mayBePlaceholder(value);
    const words = wordsOf(name);
    const mayBePersonal = MAY_NAME_A_PERSON.test(words) || owners.some(isSensitiveName) ||
      (LIKE_A_FULL_NAME.test(value) && !NAMES_A_CATEGORY.test(words));
    if (value.length > MAX_CATEGORY_LENGTH || (mayBePersonal && !isHarmless)) return null;
  }
  return formatJson(show(value, name, { owners }));
}

function wordsOf(name: string): string {
  return nameWords(name).join(" ");
}
