import type { PropertyProfile } from "../../graph/profile/layout.ts";
import { type Cypher, cypher } from "../../graph/cypher.ts";
import { CYPHER_TYPES, isOfCypherType } from "../../graph/conditions/types.ts";
import { TEXT_FORMATS } from "../../rules/shared/text_forms.ts";
import { mayBePlaceholder } from "../../values/placeholder.ts";
import { plural } from "../../values/text.ts";
import { TimeValue } from "../../values/value.ts";
import type { FindingKind } from "../kinds.ts";
import { namesDigitCode } from "../names.ts";
import { type Observation, ruleOn } from "../observation.ts";
import type { Sample } from "../sample.ts";
import { offendersWhere, type Subject } from "../subject.ts";
import { familyOf } from "./families.ts";
import { matcher, trimmed } from "./formats.ts";
import type { Look } from "./look.ts";
import type { ValueTally } from "./tally.ts";
import { addTo } from "../../graph/measure/totals.ts";

/** The kinds of text that only spell a value of the type with the same name. */
export const AS_TEXT: Partial<Record<Look["kind"], FindingKind>> = {
  number: "number_as_text",
  date: "date_as_text",
  datetime: "date_as_text",
  boolean: "boolean_as_text",
};

/** Shorter numbers under such a name are flags or counts. */
const MIN_CODE_DIGITS = 4;
/** Booleans may be meant beside another type if the rarer of the two has this share. */
const MIN_CONVENTION = 0.05;
/** With this many values of a second type, good loads are likely to bring more. */
const SECOND_TYPE = { count: 5, share: 0.01 };
/** So few different texts stand in for a value. */
const MAX_STAND_INS = 2;
const YES_OR_NO = /^\s*(true|false|yes|no|[tfyn01]|)\s*$/i;

/** Whether text spells a value of a family. */
const SPELLS: Record<string, (text: string) => boolean> = {
  number: matcher(TEXT_FORMATS.number),
  date: matcher(TEXT_FORMATS.date),
  datetime: matcher(TEXT_FORMATS.date),
};

/** How many values each family has, without the placeholders, commonest first. */
function familiesOf({ types }: PropertyProfile, tally?: ValueTally): [string, number][] {
  const counts = new Map<string, number>();
  for (const [type, count] of Object.entries(types)) addTo(counts, familyOf(type), count);
  for (const [value, count] of tally?.placeholderCounts ?? []) {
    addTo(counts, typeof value === "string" ? "string" : "number", -count);
  }
  return [...counts].filter(([, count]) => count > 0).sort((a, b) => b[1] - a[1]);
}

/** The type that a property should have, and the values that do not have it. */
export function observeType(subject: Subject, sample: Sample): Observation[] {
  const { property: { types }, tally } = subject;
  const families = familiesOf(subject.property, tally);
  if (families.length === 0) return [];
  const [[main], ...others] = families;
  if (!Object.hasOwn(CYPHER_TYPES, main)) return [];
  const kind = tally?.look.kind;
  if (main === "string" && kind && AS_TEXT[kind]) {
    return [storedAsText(subject, kind, families)];
  }
  if (main === "number" && namesDigitCode(subject.property.name)) {
    const stored = storedAsNumber(subject, families, sample);
    if (stored) return [stored];
  }
  const type = main === "number" ? numberType(types) : main;
  if (others.length === 0) return [];
  const isMain = (value: Cypher): Cypher => isOfCypherType(value, CYPHER_TYPES[main]);
  const count = others.reduce((sum, [, count]) => sum + count, 0);
  const listed = others.map(([family, count]) => plural(count, family)).join(", ");
  return [typed(subject, type, {
    kind: "mixed_types",
    offenders: offendersWhere(subject, count, (value) => cypher`NOT ${isMain(value)}`),
    population: subject.property.count,
    complaint: `hold another type than ${type} (${listed})`,
    byHabit: count >= Math.max(SECOND_TYPE.count, SECOND_TYPE.share * subject.property.count) &&
      mayBeSourcesWay(subject, main, sample),
    doubtful: count >= MIN_CONVENTION * subject.property.count && isYesOrDetail(subject, sample),
  })];
}

// "2016-10" or "Not active" among dates is all that the source knows. But among prices, "9.99" was left
// unconverted, and the names of towns or `true` came from another column.
function mayBeSourcesWay({ property }: Subject, main: string, { columns }: Sample): boolean {
  const spells = SPELLS[main];
  if (property.types.BOOLEAN) return false;
  if (!spells) return true;
  const texts = (columns.get(property) ?? []).filter((it) => typeof it === "string").map(trimmed);
  const own = new Set(texts.filter((text) => !mayBePlaceholder(text)));
  if (own.values().some(spells)) return false;
  return own.size <= MAX_STAND_INS || own.values().every((text) => /\d/.test(text));
}

// A source may write `false` for "never", and else the date. But "true" beside `true` is a slip.
function isYesOrDetail({ property }: Subject, { columns }: Sample): boolean {
  const details = (columns.get(property) ?? []).filter((it) =>
    it !== null && typeof it !== "boolean"
  );
  return property.types.BOOLEAN > 0 &&
    details.every((it) =>
      it instanceof TimeValue || (typeof it === "string" && !YES_OR_NO.test(it))
    );
}

function numberType(types: PropertyProfile["types"]): string {
  if (!types.INTEGER) return "float";
  return types.FLOAT ? "number" : "integer";
}

// It counts every value that is not yet of the type, as the check does.
function storedAsText(
  subject: Subject,
  type: Look["kind"],
  families: [string, number][],
): Observation {
  const count = families.reduce((sum, [family, count]) => family === type ? sum : sum + count, 0);
  return typed(subject, type, {
    kind: AS_TEXT[type]!,
    offenders: offendersWhere(
      subject,
      count,
      (value) => cypher`NOT ${isOfCypherType(value, CYPHER_TYPES[type])}`,
    ),
    population: subject.property.count,
    complaint: `hold a ${type} as text, so it is compared and sorted as text`,
  });
}

// Codes that all have one width have lost nothing so far.
function storedAsNumber(
  subject: Subject,
  families: [string, number][],
  { columns }: Sample,
): Observation | undefined {
  const { property } = subject;
  const whole = columns.get(property)?.filter((it) => typeof it === "bigint") ?? [];
  const widths = new Set(whole.map((it) => String(it).length));
  const areCodes = Math.max(...widths) >= MIN_CODE_DIGITS && widths.size > 1;
  if (!areCodes && !property.types.FLOAT) return undefined;
  const count = families.reduce((sum, [family, n]) => family === "string" ? sum : sum + n, 0);
  return typed(subject, "string", {
    kind: "code_as_number",
    offenders: offendersWhere(
      subject,
      count,
      (value) => cypher`NOT ${isOfCypherType(value, CYPHER_TYPES.string)}`,
    ),
    population: property.count,
    complaint: "hold a code as a number, which loses its leading zeros",
  });
}

function typed(
  { population, property: { name: property } }: Subject,
  type: string,
  basis: Observation["basis"],
): Observation {
  const assertion = ruleOn(population, "property_type", { property, type });
  return { population, property, topic: "type", assertion, basis };
}
