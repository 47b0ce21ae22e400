import { mayBePlaceholder } from "../../values/placeholder.ts";
import { quote } from "../../values/text.ts";
import { TimeValue, type Value, type ValueMap } from "../../values/value.ts";
import { type DeclaredType, parseType } from "./forms.ts";
import { namesIn, type Subject } from "./labels.ts";
import { type Line, lineOf } from "./line.ts";
import type { Part } from "./parts.ts";

/** The settings with which a check lets some offenders through. */
const LOOSENING = ["where", "tolerance", "waive", "severity", "generated"];

/** The type that a property is given. With none, it may hold anything or be absent. */
export function typeOf({ keys }: Part): DeclaredType {
  return typeof keys.type === "string" ? parseType(keys.type) : { required: false };
}

/** The checks of one property. `placeholders` are the model's. */
export function* propertyLines(
  subject: Subject,
  name: string,
  part: Part,
  placeholders?: string[],
): Generator<Line> {
  const { stored, required } = typeOf(part);
  const known = checkedElsewhere(subject, name, part);
  const forbidden = forbiddenOf(part, placeholders);
  const keys: Partial<ValueMap> = { ...part.keys, not_in: forbidden };
  const line = (suffix: string, key: string, rule: string, options: ValueMap): Line =>
    lineOf(subject, `${name}.${suffix}`, {
      rule,
      options: { property: name, ...options },
      within: [part],
      // The model's `placeholders` apply because of the type.
      at: { part, key: part.has(key) || part.part(key) ? key : "type" },
    });
  // A value that is absent or of another type fails the check for that, and no other.
  const ifPresent = { optional: true };
  const ifOfType: ValueMap = stored ? { ...ifPresent, of_type: stored } : ifPresent;
  // Likewise, a value that `not_in` forbids fails only that check.
  const ifAllowed = forbidden ? { ...ifOfType, except: forbidden } : ifOfType;
  // So does a placeholder of another type, such as "N/A" among integers.
  const strays = (forbidden ?? []).filter((it) => isStray(it, stored));
  // And text with spaces around it fails only `trimmed`.
  const forms = new Set(namesIn(part.keys.text));
  const ifTrimmed = forms.has("trimmed") ? { ...ifAllowed, may_be_padded: true } : ifAllowed;

  reportMisfits(subject, name, part);
  if (required && !known.present) yield line("present", "type", "completeness", {});
  if (stored && !known.type) {
    const except: ValueMap = strays.length > 0 ? { except: strays } : {};
    yield line("type", "type", "property_type", { ...ifPresent, ...except, type: stored });
  }
  const unique = part.part("unique");
  if (unique?.isEnabled && !known.unique) {
    yield { ...line("unique", "unique", "uniqueness", ifPresent), within: [part, unique] };
  }
  const valueRules = [
    { key: "format", rule: "property_format", option: "regex", scope: ifTrimmed },
    { key: "in", rule: "value_in_set", option: "values", scope: ifAllowed },
    {
      key: "not_in",
      rule: "value_not_in_set",
      option: "values",
      scope: strays.length > 0 ? ifPresent : ifOfType,
    },
  ];
  for (const { key, rule, option, scope } of valueRules) {
    const value = keys[key];
    if (value === undefined) continue;
    const options = { ...scope, [option]: value };
    yield { ...line(key, key, rule, options), written: { [option]: key } };
  }
  for (const form of forms) {
    const scope = form === "trimmed" ? ifAllowed : ifTrimmed;
    yield line(form, "text", "text_form", { ...scope, form });
  }
  const { min = null, max = null, timezone } = part.keys;
  if (min !== null || max !== null) {
    const options = { ...ifAllowed, min, max, ...timezone ? { timezone } : {} };
    yield line("range", min === null ? "max" : "min", "value_range", options);
  } else if (timezone && !part.has("min") && !part.has("max")) {
    part.report("contradiction", "timezone", '"timezone" needs a "min" or "max"', "Remove it.");
  }
}

// An empty `not_in` only turns the placeholders off. Without any, its rule reports it as a mistake.
function forbiddenOf(part: Part, placeholders?: string[]): Value[] | undefined {
  const own = part.keys.not_in as Value[] | undefined;
  if (own === undefined) return typeOf(part).stored === "string" ? placeholders : undefined;
  return own.length === 0 && placeholders ? undefined : own;
}

// What a key, or a label that these nodes also have, already checks at least as strictly.
function checkedElsewhere(
  subject: Subject,
  name: string,
  property: Part,
): Record<"present" | "type" | "unique", boolean> {
  const known = { present: false, type: false, unique: false };
  for (const holder of [subject, ...subject.ancestors]) {
    if (holder !== subject && !holder.parts.every(isStrict)) continue;
    const key = holder.part("key");
    if (key && isStrict(key) && holder.key.includes(name)) {
      known.present = true;
      known.unique ||= holder.key.length === 1;
    }
    const above = holder.properties.get(name);
    if (holder === subject || !above || !isStrict(above)) continue;
    known.present ||= typeOf(above).required;
    known.type ||= typeOf(above).stored === typeOf(property).stored;
  }
  return known;
}

function isStrict(part: Part): boolean {
  return !LOOSENING.some((key) => part.has(key));
}

// Reports the lines that no value of the property's own type could satisfy.
function reportMisfits(subject: Subject, name: string, part: Part): void {
  const { stored, required } = typeOf(part);
  const { keys } = part;
  const key = subject.part("key");
  if (keys.type && !required && key && isStrict(key) && subject.key.includes(name)) {
    const message = 'it is part of the "key", so it cannot be absent';
    part.report("contradiction", "type", message, 'Remove the "?".');
  }
  for (const [key, fix] of misfitsOf(keys, stored)) {
    const message = `${quote(key)} does not suit the type ${stored}`;
    part.report("contradiction", key, message, `${fix}, or change the type.`);
  }
}

/** Each of a property's keys that does not suit its type, with the fix. */
export function* misfitsOf(keys: ValueMap, stored?: string): Generator<[string, string]> {
  if (stored === undefined || stored === "list") return;
  const item = itemTypeOf(stored);
  for (const key of ["format", "text"]) {
    if (keys[key] !== undefined && item !== "string") yield [key, "Remove it"];
  }
  for (const key of ["in", "not_in"]) {
    const values = (keys[key] ?? []) as Value[];
    const suits = (value: Value): boolean =>
      isOfType(value, item) || (key === "not_in" && isStray(value, stored));
    if (values.every(suits)) continue;
    if (item === "string") yield [key, "Put each value in quotes"];
    else if (item === "datetime") yield [key, 'Use "min" and "max"'];
    else yield [key, `List only ${item} values`];
  }
  for (const key of ["min", "max"]) {
    const bound = keys[key];
    if (bound == null) continue;
    if (item === "string") yield [key, 'Use "format" for the length of text'];
    // Text is `now`, `today`, or a mistake that the rule reports.
    else if (typeof bound !== "string" && !isBoundOf(bound, item)) {
      yield [key, item === "datetime" ? "Write it like 2024-01-31T09:00:00Z" : "Correct it"];
    }
  }
}

function itemTypeOf(stored: string): string {
  return stored.replace(/^list<(.*)>$/, "$1");
}

// A placeholder that is not itself of the property's type.
function isStray(value: Value, stored?: string): boolean {
  if (stored === undefined) return false;
  if (Number.isNaN(value)) return stored !== "float" && stored !== "number";
  return typeof value === "string" && stored !== "string" && mayBePlaceholder(value.trim());
}

function isBoundOf(bound: Value, type: string): boolean {
  return isOfType(bound, type) || (type === "datetime" && isOfType(bound, "date"));
}

function isOfType(value: Value, type: string): boolean {
  if (value instanceof TimeValue) return value.type.replace("local", "") === type;
  if (typeof value === "string" || typeof value === "boolean") return type === `${typeof value}`;
  return ["integer", "float", "number"].includes(type);
}
