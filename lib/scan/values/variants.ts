// One value in several spellings, of which a query finds only one.

import { namesFreeText, namesPartOfName, namesTitle } from "../names.ts";
import { type Defect, type Observation, ruleOn } from "../observation.ts";
import { offendersAmong, type Subject } from "../subject.ts";
import { Hits, type Spelling } from "./tally.ts";

/** Spaces and marks within a word or between two. Beside a digit or at an end, they tell: `1.5`, `A-`. */
const JOINS = /(?<=\p{L})[\s.'’`´_-]+(?=\p{L})/gu;
/** The accents of Latin letters. In other scripts, a mark may make another word. */
const ACCENTS = /(?<=[a-z])\p{M}+/gu;
/** Shorter text, such as `A-B` beside `AB`, is more likely two codes. */
const MIN_LETTERS = 5;
/** Among at most this many categories, a plural is another spelling of its singular. */
const MAX_CATEGORIES = 50;

/** The values of a property that differ from another only in case, or else only in spelling. */
export function observeVariants(subject: Subject): Observation[] {
  const { property: { name }, tally } = subject;
  if (!tally || namesFreeText(name)) return [];
  const { vocabulary } = tally;
  const usual = vocabulary.map(([first]) => first);
  const single = usual.filter(({ count }) => count === 1).length;
  // Where no name repeats, each is the key of its node, and a second spelling is a second node.
  const areKeys = single === usual.length;
  // Two songs may rightly be "Let It Be" and "Let it be". A category has one spelling.
  const doubtful = namesPartOfName(name) ||
    (namesTitle(name) && !areKeys && single * 2 > usual.length);
  const inCase = vocabulary.flatMap(([first, ...rest]) =>
    first.count > 1 || (areKeys && namesTitle(name)) ? rest : []
  );
  const areCategories = usual.length <= MAX_CATEGORIES && single * 2 < usual.length;
  const inSpelling = Map.groupBy(usual, ({ text }) => plainFormOf(text, areCategories)).values()
    .flatMap((spellings) => spellings.toSorted(bestFirst).slice(1));
  return [
    ...forbidding(subject, inCase, "one-case", {
      kind: "case_variants",
      complaint: "hold text that differs only in case from another value",
      doubtful,
    }),
    ...forbidding(subject, [...inSpelling], "one-spelling", {
      kind: "spelling_variants",
      complaint: "hold another value's text, but for its spaces, marks or plural",
      doubtful,
    }),
  ];
}

function plainFormOf(text: string, dropsPlural: boolean): string {
  const plain = text.toLowerCase().normalize("NFD").replace(ACCENTS, "").replace(JOINS, "");
  const stem = dropsPlural ? plain.replace(/(?<!s)s$/, "") : plain;
  return stem.length < MIN_LETTERS ? text : stem;
}

function bestFirst(a: Spelling, b: Spelling): number {
  const isGappy = ({ text }: Spelling): number => Number(/\s\s/.test(text));
  return isGappy(a) - isGappy(b) || b.count - a.count;
}

function forbidding(
  subject: Subject,
  variants: Spelling[],
  topic: string,
  fault: Pick<Defect, "kind" | "complaint" | "doubtful">,
): Observation[] {
  if (variants.length === 0) return [];
  const { population, property: { name: property, count: examined } } = subject;
  const hits = new Hits();
  for (const { text, count, id } of variants) hits.add(text, count, id);
  const values = variants.map(({ text }) => text);
  const offenders = offendersAmong(subject, hits.count, hits.examples.values());
  return [{
    population,
    property,
    topic,
    assertion: ruleOn(population, "value_not_in_set", { property, values }),
    basis: { ...fault, offenders, population: examined },
  }];
}
