import { cypher, id } from "../../graph/cypher.ts";
import { matchAll } from "../../graph/population.ts";
import { toJson } from "../../values/json.ts";
import { formatJson } from "../../evidence/show.ts";
import { formatCount } from "../../values/text.ts";
import { namesFreeText } from "../names.ts";
import { type Assertion, type Defect, type Observation, ruleOn } from "../observation.ts";
import { offendersAmong, type Subject, valueOf } from "../subject.ts";
import { unpadded } from "./formats.ts";
import type { Look } from "./look.ts";
import { COMMON_PLACEHOLDERS } from "./placeholders.ts";
import { Hits, type Spelling, type ValueTally } from "./tally.ts";

type Tallied = Subject & { tally: ValueTally };
type Part = Pick<Observation, "topic" | "assertion" | "basis">;

/** How many placeholders a finding spells out. */
const LISTED = 4;

const USUALLY: Partial<Record<Look["kind"], string>> = {
  number: "numbers",
  date: "dates",
  datetime: "dates",
  email: "email addresses",
  url: "URLs",
  uuid: "UUIDs",
  code: "codes of one shape",
  words: "words",
};

/** What a property's values show: placeholders, odd shapes, padding and case. */
export function observeText(subject: Tallied): Observation[] {
  const { vocabulary } = subject.tally;
  const parts = [
    placeholders(subject),
    oddShapes(subject),
    padding(subject),
    caseVariants(subject, vocabulary),
  ];
  return parts.filter((part) => part !== undefined)
    .map((part) => ({ population: subject.population, property: subject.property.name, ...part }));
}

function defect(subject: Subject, kind: Defect["kind"], hits: Hits, complaint: string): Defect {
  const offenders = offendersAmong(subject, hits.count, hits.examples.values());
  return { kind, offenders, population: subject.property.count, complaint };
}

function placeholders(subject: Tallied): Part | undefined {
  const { population, property: { name: property }, tally } = subject;
  const found = [...tally.placeholderCounts].sort((a, b) => b[1] - a[1]);
  if (found.length === 0) return;
  const values = [...new Set([...found.map(([value]) => value), ...COMMON_PLACEHOLDERS])];
  const rule = ruleOn(population, "value_not_in_set", { property, values });
  // A column of nothing else is gone once it is put right.
  const vanishes = tally.placeholders.count === subject.property.count;
  const part: Omit<Part, "basis"> = {
    topic: "no-placeholders",
    assertion: vanishes ? { ...rule, allow_empty: true } : rule,
  };
  const listed = found.slice(0, LISTED).map(([value, count]) =>
    `${typeof value === "string" ? formatJson(toJson(value)) : value} (${formatCount(count)})`
  );
  const complaint = `hold a placeholder: ${listed.join(", ")}${found.length > LISTED ? ", …" : ""}`;
  const basis = defect(subject, "placeholder", tally.placeholders, complaint);
  // A placeholder is nobody's data, so it is shown whatever its property is called.
  return { ...part, basis: { ...basis, offenders: { ...basis.offenders, property: undefined } } };
}

function oddShapes(subject: Tallied): Part | undefined {
  const { odd, look } = subject.tally;
  if (odd.count === 0) return;
  const complaint = `hold a value unlike the rest, which are ${USUALLY[look.kind]}`;
  const basis = defect(subject, "odd_shape", odd, complaint);
  return { topic: "format", assertion: textFormat(subject, `(?s)${look.format}`), basis };
}

function padding(subject: Tallied): Part | undefined {
  const { padded } = subject.tally;
  if (padded.count === 0) return;
  const basis = defect(subject, "whitespace", padded, "hold text with spaces around it");
  return { topic: "trimmed", assertion: textFormat(subject, unpadded()), basis };
}

// Text that should be a number or a date is gone once that is put right, and the check still holds.
function textFormat(subject: Tallied, regex: string): Assertion {
  const { population, property, tally: { look } } = subject;
  const rule = ruleOn(population, "property_format", { property: property.name, regex });
  if (!/number|date/.test(look.kind) && property.types.STRING === property.count) return rule;
  const where = cypher`${valueOf(subject)} IS :: STRING`.compile().text;
  return { ...rule, where, allow_empty: true };
}

function caseVariants(subject: Tallied, vocabulary: Spelling[][]): Part | undefined {
  if (namesFreeText(subject.property.name)) return;
  const hits = new Hits();
  const variants = vocabulary.flatMap(([usual, ...rest]) => usual.count > 1 ? rest : []);
  for (const { text, count, id } of variants) hits.add(text, count, id);
  if (hits.count === 0) return;
  const { population, property: { name } } = subject;
  const value = valueOf(subject);
  // It lists no value, so it finds new variants too, and the suite holds nobody's name.
  const query = cypher`${matchAll(population)} WHERE ${value} IS :: STRING NOT NULL
WITH toLower(${value}) AS lower, collect(DISTINCT ${value}) AS spellings WHERE size(spellings) > 1
RETURN spellings AS ${id(name)}`.compile().text;
  const question = `Is each ${population.name}.${name} written in one case?`;
  const complaint = "hold text that differs only in case from a commoner value";
  return {
    topic: "one-case",
    assertion: { question, query, expect: { empty: true } },
    basis: defect(subject, "case_variants", hits, complaint),
  };
}
