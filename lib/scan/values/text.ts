import { formatJson } from "../../evidence/show.ts";
import { type Flaw, FLAW_FORMS, TEXT_FORMATS } from "../../rules/shared/text_forms.ts";
import { toJson } from "../../values/json.ts";
import { formatCount } from "../../values/text.ts";
import type { ValueMap } from "../../values/value.ts";
import { propertyText } from "../claim.ts";
import type { LabelTree } from "../labels.ts";
import {
  lastWord,
  namesAddressPart,
  namesFreeText,
  namesId,
  namesMeasure,
  namesPlainWords,
  namesRemark,
  namesTitle,
} from "../names.ts";
import { type Assertion, type Defect, type Observation, ruleOn } from "../observation.ts";
import { offendersAmong, type Subject } from "../subject.ts";
import { isUrlOrEmail, matcher, trimmed } from "./formats.ts";
import type { Look } from "./look.ts";
import type { Hits, Seen, ValueTally } from "./tally.ts";

/** A property that holds text. */
export type Tallied = Subject & { tally: ValueTally };

/** How many placeholders a finding spells out. */
const LISTED = 4;
/** Odd values up to this share, or this count, are slips. More may be a second rightful form. */
const SLIPS = { share: 0.005, count: 5 };
/** Codes that are not named as identifiers must be this many, and have no space, to have one shape. */
const MIN_FOR_ONE_SHAPE = 200;
/** Below this share, quotes around a title or a remark are taken to belong to it. */
const QUOTED_BY_LOADER = 0.5;
/** Above this share, odd gaps are how the text is laid out. */
const GAPS_BY_LAYOUT = 0.2;
/** Values are categories if at most this share of them is distinct. */
const MAX_DISTINCT_CATEGORIES = 0.3;
/** Nobody looks up longer text than this by its value. */
const LONGEST_MATCHED = 60;
/** Above this share, values of another well-known format are a second rightful form. */
const SECOND_FORM = 0.15;

const USUALLY: Partial<Record<Look["kind"], string>> = {
  number: "numbers",
  date: "dates",
  datetime: "dates",
  boolean: "true or false",
  email: "email addresses",
  url: "URLs",
  uuid: "UUIDs",
  code: "codes of one shape",
  words: "words",
};

const FLAWS: Record<Flaw, Pick<Defect, "kind" | "complaint">> = {
  garbled: { kind: "garbled_text", complaint: "hold text that was read in the wrong encoding" },
  escaped: { kind: "garbled_text", complaint: "hold an escape that was never decoded" },
  listed: { kind: "list_as_text", complaint: "hold a list as text" },
  quoted: { kind: "quoted_text", complaint: "hold text with quotes around it" },
  gappy: { kind: "whitespace", complaint: "hold text with a doubled or unusual space in it" },
};

const isEmail = matcher(TEXT_FORMATS.email);
const isDateOrEmail = matcher(`${TEXT_FORMATS.date}|${TEXT_FORMATS.email}`);

/** What a property's text shows: placeholders, odd shapes, flaws, padding and bad items. */
export function observeText(
  { population, property, tally }: Subject,
  labels: LabelTree,
): Observation[] {
  if (!tally) return [];
  const subject = { population, property, tally };
  const parts = [
    placeholders(subject),
    oddShapes(subject, labels.inside(population).length > 1),
    ...flawsOf(subject).map(([, found]) => found),
    padding(subject),
    badItems(subject),
  ];
  return parts.filter((part) => part !== undefined);
}

function placeOf({ population, property }: Subject): Pick<Observation, "population" | "property"> {
  return { population, property: property.name };
}

function defect(subject: Subject, kind: Defect["kind"], hits: Hits, complaint: string): Defect {
  const offenders = offendersAmong(subject, hits.count, hits.examples.values());
  return { kind, offenders, population: subject.property.count, complaint };
}

// The check of a form or a format passes over what is no text, such as NaN.
function textDefect(subject: Subject, kind: Defect["kind"], hits: Hits, complaint: string): Defect {
  return { ...defect(subject, kind, hits, complaint), checked: subject.property.types.STRING };
}

function rule({ population, property }: Subject, check: string, options: ValueMap): Assertion {
  return ruleOn(population, check, { property: property.name, ...options });
}

function formatCounts(counts: Map<Seen, number>): string {
  const listed = [...counts].sort((a, b) => b[1] - a[1]).slice(0, LISTED).map(([value, count]) =>
    `${typeof value === "string" ? formatJson(toJson(value)) : value} (${formatCount(count)})`
  );
  return `${listed.join(", ")}${counts.size > LISTED ? ", …" : ""}`;
}

function placeholders(subject: Tallied): Observation | undefined {
  const { property, tally: { placeholders, placeholderCounts } } = subject;
  if (placeholders.count === 0) return;
  const values = [...placeholderCounts.keys()];
  // A column that is empty throughout misleads nobody.
  const doubtful = placeholderCounts.get("") === property.count;
  const basis = defect(
    subject,
    "placeholder",
    placeholders,
    `hold a placeholder: ${formatCounts(placeholderCounts)}`,
  );
  return {
    ...placeOf(subject),
    topic: "no-placeholders",
    assertion: rule(subject, "value_not_in_set", { values }),
    // A placeholder is nobody's data, so it is shown whatever its property is called.
    basis: { ...basis, doubtful, offenders: { ...basis.offenders, property: undefined } },
  };
}

/** The values that are unlike the rest. `isDivided` says that the label has several narrower ones. */
export function oddShapes(subject: Tallied, isDivided: boolean): Observation | undefined {
  const { odd, look: { kind, form, format } } = subject.tally;
  if (odd.count === 0) return;
  // Each narrower label may have a shape of its own.
  const mayVary = kind === "code" && isDivided;
  const usual = kind === "url" && !form ? "URLs with a scheme" : USUALLY[kind];
  const complaint = `hold a value unlike the rest, which are ${usual}`;
  return {
    ...placeOf(subject),
    topic: "format",
    assertion: form
      ? rule(subject, "text_form", { form })
      : rule(subject, "property_format", { regex: format! }),
    basis: {
      ...textDefect(subject, "odd_shape", odd, complaint),
      doubtful: mayVary || !isSurelyOdd(subject),
    },
  };
}

// Cars are called "911" as well as "Golf", a suite is "12" or "12B", and a key may have two forms.
function isSurelyOdd({ property: { name, count }, tally: { odd, look } }: Tallied): boolean {
  // A note may say anything, even where most notes are a link or a date.
  if (namesRemark(name)) return false;
  const areSlips = odd.count <= Math.max(SLIPS.count, SLIPS.share * count);
  switch (look.kind) {
    case "words":
      if (namesPlainWords(name)) return true;
      // One book is called "11/22/63".
      if (lastWord(name) === "title" && odd.count === 1) {
        return isEmail(String([...odd.examples.keys()]));
      }
      return odd.examples.keys().every((it) => isDateOrEmail(String(it)));
    case "number":
      return namesMeasure(name) || (areSlips && !namesAddressPart(name));
    case "code":
      if (look.isLenient || lastWord(name) === "date") return true;
      return areSlips && !namesAddressPart(name) &&
        (namesId(name) || (count >= MIN_FOR_ONE_SHAPE && !look.format!.includes(" ")));
    case "url":
    case "email":
      return odd.count < SECOND_FORM * count ||
        !odd.examples.keys().every((it) => isUrlOrEmail(String(it)));
    default:
      return true;
  }
}

/** Each flaw that some values have, with its finding. */
export function flawsOf(subject: Tallied): [Flaw, Observation][] {
  return (Object.keys(FLAWS) as Flaw[]).filter((flaw) => subject.tally.flawed[flaw].count > 0)
    .map((flaw) => [flaw, flawed(subject, flaw)]);
}

function flawed(subject: Tallied, flaw: Flaw): Observation {
  const hits = subject.tally.flawed[flaw];
  const { kind, complaint } = FLAWS[flaw];
  const doubtful = mayBeMeant(subject, flaw, hits);
  return {
    ...placeOf(subject),
    topic: FLAW_FORMS[flaw],
    assertion: rule(subject, "text_form", { form: FLAW_FORMS[flaw] }),
    basis: { ...textDefect(subject, kind, hits, complaint), doubtful },
  };
}

function mayBeMeant(subject: Tallied, flaw: Flaw, hits: Hits): boolean {
  const { name, count } = subject.property;
  if (flaw === "gappy") {
    return namesFreeText(name) || hits.count > GAPS_BY_LAYOUT * count || areLong(hits) ||
      !mayHideMatch(subject, hits);
  }
  const areSayings = hits.examples.keys().some((it) => /[.!?…]["']$/.test(String(it)));
  const mayQuote = (namesTitle(name) || namesFreeText(name) || areSayings) &&
    !namesPlainWords(name);
  return flaw === "quoted" && mayQuote && hits.count < QUOTED_BY_LOADER * count;
}

// A doubled space in a member's own name is only untidy. It does harm in a value by which members
// are grouped, and so does a space that nobody can see.
function mayHideMatch({ property, tally }: Tallied, { examples }: Hits): boolean {
  const texts = [...examples.keys()].map(String);
  const known = new Set(tally.vocabulary.flat().map(({ text }) => text));
  const areCategories = known.size > 0 && known.size <= MAX_DISTINCT_CATEGORIES * property.count;
  return areCategories ||
    texts.some((text) => !text.includes("  ") || known.has(trimmed(text).replace(/ +/g, " ")));
}

function areLong({ examples }: Hits): boolean {
  return examples.keys().every((it) => String(it).length > LONGEST_MATCHED);
}

function padding(subject: Tallied): Observation | undefined {
  const { padded } = subject.tally;
  if (padded.count === 0) return;
  const basis = textDefect(subject, "whitespace", padded, "hold text with spaces around it");
  const { name } = subject.property;
  const doubtful = (namesFreeText(name) && !namesAddressPart(name)) || areLong(padded);
  return {
    ...placeOf(subject),
    topic: "trimmed",
    assertion: rule(subject, "text_form", { form: "trimmed" }),
    basis: { ...basis, doubtful },
  };
}

function badItems(subject: Tallied): Observation | undefined {
  const { population, property, tally: { badItems, badItemCounts, paddedItems } } = subject;
  if (badItems.count === 0) return;
  const faults = [
    ...badItemCounts.size > 0 ? [`a placeholder: ${formatCounts(badItemCounts)}`] : [],
    ...paddedItems ? ["text with spaces around it"] : [],
  ];
  const basis = defect(
    subject,
    "list_items",
    badItems,
    `have an item that is ${faults.join(", or ")}`,
  );
  const values = [...badItemCounts.keys()];
  if (!paddedItems && !property.types.STRING) {
    return {
      ...placeOf(subject),
      topic: "sound-items",
      assertion: rule(subject, "value_not_in_set", { values }),
      basis,
    };
  }
  const list = propertyText(population, property.name);
  const isBad = `${
    values.length > 0 ? `item IN ${JSON.stringify(values)} OR ` : ""
  }item <> trim(item)`;
  const condition =
    `CASE WHEN ${list} IS :: LIST<STRING> NOT NULL THEN none(item IN ${list} WHERE ${isBad}) ELSE true END`;
  return {
    ...placeOf(subject),
    topic: `${property.name}-items`,
    assertion: ruleOn(population, "assert", { condition }),
    basis,
  };
}
