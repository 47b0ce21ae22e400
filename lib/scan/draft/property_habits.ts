import { showsOnAnyMember } from "../../evidence/show.ts";
import { STORED_TYPES } from "../../graph/conditions/condition.ts";
import { formatCount } from "../../values/text.ts";
import type { ValueMap } from "../../values/value.ts";
import { namesId, namesOpenSet } from "../names.ts";
import { ruleOn } from "../observation.ts";
import type { Subject } from "../subject.ts";
import { AS_TEXT } from "../values/types.ts";
import { ENOUGH } from "./evidence.ts";
import { type Proposal, ruleOf } from "./proposal.ts";

/** What loaders write in place of no value. Empty text is left out, since good loads bring it. */
export const LOADER_PLACEHOLDERS: string[] = ["NULL", "null", "N/A", "NaN", "\\N", "undefined"];

/** The forms that all text is expected to keep, once it has one. */
const LASTING_FORMS = ["email", "url", "uuid"];

/** A comment lists at most this many categories, each of this length and used this often. */
const MAX_CATEGORIES = 8;
const MAX_CATEGORY_LENGTH = 20;
const MIN_USES = 5;
const FULL_NAME = /\p{Lu}[\p{Ll}.]+,? (\p{Ll}+ )*\p{Lu}/u;
const YEAR = /(?<!\d)(19|20)\d\d(?!\d)/;

/** What holds of a property. `findings` are its sure ones. */
export function propertyHabits(subject: Subject, findings: Proposal[]): Proposal[] {
  const { population, property, tally } = subject;
  const habits: Proposal[] = [];
  const add = (topic: string, rule: string, options: ValueMap, basis = ""): void => {
    const assertion = ruleOn(population, rule, { property: property.name, ...options });
    habits.push({ population, property: property.name, topic, assertion, basis });
  };
  const type = typeOf(subject, findings);
  if (type) add("type", "property_type", { type }, describe(subject));
  // Removing a placeholder leaves a gap, which must not then fail.
  if (tally && tally.placeholders.count > 0) return habits;
  if (property.count === population.count && property.count >= ENOUGH.present) {
    add("present", "completeness", {});
  }
  // Text that should be a number or a date is about to go.
  const isRetyped = findings.some((it) => ruleOf(it) === "property_type");
  if (type !== "string" || !tally || isRetyped) return habits;
  add("no-placeholders", "value_not_in_set", { values: LOADER_PLACEHOLDERS });
  const { look: { kind: form }, odd, padded } = tally;
  const isClean = odd.count === 0 && padded.count === 0 && findings.length === 0;
  if (isClean && LASTING_FORMS.includes(form) && property.count >= ENOUGH.pattern) {
    add(form, "text_form", { form });
  }
  return habits;
}

// The one type of all its values, but for the placeholders that were found.
function typeOf({ property }: Subject, findings: Proposal[]): string | undefined {
  const stored = Object.keys(property.types);
  const isPlaceholders = (type: string): boolean =>
    ["STRING", "FLOAT"].includes(type) &&
    findings.some(({ basis }) =>
      typeof basis !== "string" && basis.kind === "placeholder" &&
      basis.offenders.count === property.types[type]
    );
  const stray = stored.length > 1 ? stored.findLast(isPlaceholders) : undefined;
  const types = stored.filter((type) => type !== stray);
  // Among a few whole numbers, the next may well have a fraction.
  const staysWhole = property.count >= ENOUGH.pattern || namesId(property.name);
  if (types.join() === "INTEGER" && staysWhole) return "integer";
  // An empty list has every type of list.
  const names = new Set(types.filter((type) => type !== "LIST<NOTHING>").map(modelTypeOf));
  if (
    names.size === 1 && types.every((it) => it.startsWith("LIST") === types[0].startsWith("LIST"))
  ) {
    const [name] = names;
    if ((STORED_TYPES as readonly string[]).includes(name)) return name;
  }
  return types.every((type) => type.startsWith("LIST")) ? "list" : undefined;
}

// Floats are drafted as numbers, since many loaders write 2.0 as 2.
function modelTypeOf(stored: string): string {
  if (stored.startsWith("VECTOR")) return "vector";
  return stored.replace(/(ZONED|LOCAL) | NOT NULL/g, "").replace(/INTEGER|FLOAT/g, "number")
    .toLowerCase();
}

// What a person needs in order to make the line stricter.
function describe(subject: Subject): string {
  const { population, property } = subject;
  const all = formatCount(population.count);
  const coverage = property.count === population.count
    ? `on all ${all}`
    : `on ${formatCount(property.count)} of ${all}`;
  const categories = categoriesOf(subject);
  const remarks = [coverage, ...conventionsOf(subject)];
  if (categories) remarks.push(`so far only ${categories.join(", ")}`);
  return remarks.join("; ");
}

// What the scan found too common to forbid. Otherwise the finding's own reason is the comment.
function conventionsOf({ tally }: Subject): string[] {
  if (!tally) return [];
  const { look: { kind }, placeholders } = tally;
  const remarks: string[] = [];
  if (AS_TEXT[kind]) {
    remarks.push(`each is a ${kind} as text: to require a real one, write ${kind}`);
  }
  if (placeholders.count > 0) remarks.push(`a placeholder in ${formatCount(placeholders.count)}`);
  return remarks;
}

function categoriesOf({ population, property, tally }: Subject): string[] | undefined {
  const usual = tally?.vocabulary.map(([first]) => first) ?? [];
  if (usual.length < 2 || usual.length > MAX_CATEGORIES || namesOpenSet(property.name)) return;
  // A draft is a file that people share, so it lists no person, and nothing that a report masks.
  const areCategories = usual.every(({ text, count }) =>
    count >= MIN_USES && text.length <= MAX_CATEGORY_LENGTH && !FULL_NAME.test(text) &&
    !YEAR.test(text) && showsOnAnyMember(text, property.name, [population.name])
  );
  return areCategories ? usual.map(({ text }) => text).sort() : undefined;
}
