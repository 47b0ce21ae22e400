// One value in several spellings, of which a query finds only one.

import { isIn, not } from "../../graph/conditions/condition.ts";
import type { Graph } from "../../graph/graph.ts";
import { totalOf } from "../../graph/measure/totals.ts";
import {
  lastWord,
  namesAddressPart,
  namesFreeText,
  namesId,
  namesPartOfName,
  namesPeople,
  namesPlace,
  namesTitle,
  namesUniqueId,
  whatIsNamed,
} from "../names.ts";
import { type Defect, EXAMPLES, type Observation, ruleOn } from "../observation.ts";
import { countFailing, offendersAmong, type Subject } from "../subject.ts";
import { isUrlOrEmail, mayBeAbridged } from "./formats.ts";
import { plainFormOf } from "./plain_form.ts";
import { slipsAmong, type Variant } from "./slips.ts";
import type { Spelling } from "./tally.ts";
import { addressOf, type Named, wordingsAmong } from "./wordings.ts";

/** Values of a property that differ from others in one way. */
export interface Variation extends Pick<Defect, "kind" | "complaint" | "doubtful"> {
  topic: string;
  variants: Variant[];
  /** Set if the rarer one may be right, or name a second thing, so that no check should forbid it. */
  mayBeRight?: true;
}

/** The topic of the finding of one name in two wordings. */
export const WORDINGS = "one-wording";
/** That of a word that is one keystroke from another. */
export const SLIPS = "no-slips";

/** Among at most this many categories, a plural is another spelling of its singular. */
const MAX_CATEGORIES = 50;
/** Names tell nodes apart if this share of them is used once. The rest are namesakes, or twins. */
const MIN_USED_ONCE = 0.95;
const MIN_SHARING_NAME = 3;
/** Links stand for categories if at most this share of them is distinct. */
const MAX_DISTINCT_LINKS = 0.3;
/** So do descriptions, if at most this share is. */
const MAX_DISTINCT_DESCRIPTIONS = 0.1;
/** Text with this many words in lower case is a sentence, which nobody looks up. */
const SENTENCE = 3;
/** Among more places than this, "Berkley" is as likely a town as a slip for "Berkeley". */
const MAX_PLACES = 300;

/** The values of a property that differ from another only in case, spelling or wording. */
export function observeVariants(graph: Graph, subject: Subject): Promise<Observation[]> {
  const found = variationsOf(subject).map(async (variation) => {
    const { variants } = variation;
    // A value that a sample showed to be common was never counted.
    const isUncounted = variants.some(({ text }) => subject.tally!.presumed.includes(text));
    const count = isUncounted ? await countHolders(graph, subject, variants) : totalOf(variants);
    return observeVariation(subject, variation, count);
  });
  return Promise.all(found);
}

/** How many members have one of some variants, as their value or among their items. */
export function countHolders(graph: Graph, subject: Subject, variants: Variant[]): Promise<number> {
  const texts = variants.map(({ text }) => text);
  return countFailing(graph, subject, not(isIn(subject.property.name, texts)));
}

/** The finding that `count` members have one of some variants. */
export function observeVariation(
  subject: Subject,
  { topic, variants, mayBeRight, ...fault }: Variation,
  count: number,
): Observation {
  const { population, property: { name: property, count: examined } } = subject;
  const values = variants.map(({ text }) => text);
  const examples = [...new Map(variants.map((it) => [it.id, it])).values()].slice(0, EXAMPLES);
  const found = examples.map(({ id, text }) => ({ id, value: text }));
  return {
    population,
    property,
    topic,
    assertion: mayBeRight
      ? undefined
      : ruleOn(population, "value_not_in_set", { property, values }),
    basis: {
      ...fault,
      offenders: { ...offendersAmong(subject, count, []), found },
      usual: examples.map(({ id, usual }) => ({ id, value: usual })),
      population: examined,
    },
  };
}

/** Each way in which some of a property's values are variants of others. */
export function variationsOf(subject: Subject): Variation[] {
  const { population, property: { name, count }, tally } = subject;
  if (!tally || namesAddressPart(name)) return [];
  const vocabulary = tally.vocabulary.filter(([{ text }]) => !mayBeAbridged(text));
  const usual = vocabulary.map(([first]) => first);
  const describesCategory = lastWord(name) === "description" &&
    usual.length <= MAX_DISTINCT_DESCRIPTIONS * count;
  if (namesFreeText(name) && !describesCategory) return [];
  const most = (test: (text: string) => boolean): boolean =>
    usual.filter(({ text }) => test(text)).length * 2 > usual.length;
  const single = usual.filter(({ count }) => count === 1).length;
  // Where a name is all that tells nodes apart, a second spelling is a second node.
  const areKeys = single >= MIN_USED_ONCE * usual.length &&
    !population.properties.some((it) => namesUniqueId(it.name));
  if (tally.look.kind === "url") {
    const isKey = areKeys && population.properties.length <= 2;
    return linkVariations(vocabulary.flat(), isKey || usual.length <= MAX_DISTINCT_LINKS * count);
  }
  const areCategories = usual.length <= MAX_CATEGORIES && single * 2 <= usual.length;
  // In an identifier every mark tells: "north-end.org" and "northend.org" are two domains.
  const areIdentifiers = namesId(name) || most(isUrlOrEmail);
  // Where nearly each member has a value of its own, "George Town" and "Georgetown" are two towns.
  const areOwnValues = !namesTitle(name) && single >= MIN_USED_ONCE * count;
  // Two songs may rightly be "Let It Be" and "Let it be". A category has one spelling.
  const areOwnNames = namesTitle(name) && !areKeys && single * 2 > count && !areCategories;
  const isPersonal = namesPartOfName(name);

  const identify = (areKeys && namesTitle(name)) || tally.look.kind === "email";
  const inCase = variantsIn(vocabulary.filter(([{ count }]) => count > 1 || identify));
  const alike = [...Map.groupBy(usual, ({ text }) => plainFormOf(text, areCategories)).values()];
  const inSpelling = variantsIn(alike);
  // A name that many members share is a category after all.
  const counts = new Map(usual.map(({ text, count }) => [text, count]));
  const areDoubtfulNames = (variants: Variant[]): boolean =>
    areOwnNames && variants.every((it) => counts.get(it.usual)! < MIN_SHARING_NAME);
  const distinct = alike.map(([first]) => first);
  const named = namedBy(subject);
  const areWords = !areIdentifiers && !isPersonal && tally.look.kind !== "code";
  const inWording = areWords ? wordingsAmong(distinct, named) : [];
  const areKeysOfThings = areKeys && namesTitle(name) && named !== "people";
  const all: Variation[] = [{
    topic: "one-case",
    kind: "case_variants",
    complaint: "hold text that differs only in case from another value",
    variants: inCase,
    doubtful: isPersonal || areDoubtfulNames(inCase),
  }, {
    topic: "one-spelling",
    kind: "spelling_variants",
    complaint: "hold another value's text, but for its spaces, marks or plural",
    variants: inSpelling,
    doubtful: isPersonal || areOwnValues || areDoubtfulNames(inSpelling) ||
      (areIdentifiers && !areCategories),
  }, {
    topic: WORDINGS,
    kind: "spelling_variants",
    complaint: "hold another value's name in other words",
    variants: inWording,
    doubtful: areOwnValues || lastWord(name) === "title" ||
      (named === "things" && distinct.length > MAX_CATEGORIES && areDoubtfulNames(inWording)),
    mayBeRight: true,
  }, {
    topic: SLIPS,
    kind: "spelling_variants",
    complaint: "hold a rare word that is one letter off a common one",
    variants: areWords
      ? slipsAmong(distinct, { areNames: named !== "things", areKeys: areKeysOfThings })
      : [],
    doubtful: named === "places" && distinct.length > MAX_PLACES,
    mayBeRight: true,
  }];
  return all.filter(({ variants }) => variants.length > 0)
    .map((it) => areSentences(it.variants) && !namesTitle(name) ? { ...it, doubtful: true } : it);
}

function areSentences(variants: Variant[]): boolean {
  const isSentence = ({ text }: Variant): boolean =>
    text.split(",").some((part) => (part.match(/ \p{Ll}+/gu)?.length ?? 0) >= SENTENCE);
  return variants.filter(isSentence).length * 2 > variants.length;
}

// Each group has its commonest spelling first.
function variantsIn(groups: Spelling[][]): Variant[] {
  return groups.flatMap(([first, ...rest]) => rest.map((it) => ({ ...it, usual: first.text })));
}

// Either form of a link leads there, so two matter only where members are grouped or found by it.
function linkVariations(links: Spelling[], areCompared: boolean): Variation[] {
  const variants = variantsIn([...Map.groupBy(links, ({ text }) => addressOf(text)).values()]);
  if (variants.length === 0) return [];
  return [{
    topic: "one-link",
    kind: "spelling_variants",
    complaint: "hold another value's link, but for its scheme, www or final slash",
    variants,
    doubtful: !areCompared,
    mayBeRight: true,
  }];
}

function namedBy({ population, property: { name } }: Subject): Named {
  const stem = whatIsNamed(name, population.name);
  if (namesPeople(stem)) return "people";
  return namesPlace(stem) ? "places" : "things";
}
