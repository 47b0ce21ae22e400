// One thing under two ids: nodes with the same name that also agree on what tells namesakes apart,
// far more often than chance explains.

import { isUnique } from "../graph/catalog.ts";
import { cypher } from "../graph/cypher.ts";
import type { Graph } from "../graph/graph.ts";
import { sameKey } from "../graph/measure/duplicate_queries.ts";
import {
  type DuplicateGroups,
  duplicateGroups,
  mayHaveDuplicates,
} from "../graph/measure/duplicates.ts";
import { matchIds } from "../graph/population.ts";
import type { PopulationProfile, Profile } from "../graph/profile/profile.ts";
import type { PropertyProfile } from "../graph/profile/layout.ts";
import { valueKey } from "../values/compare.ts";
import { mayBePlaceholder } from "../values/placeholder.ts";
import { quote } from "../values/text.ts";
import type { Value } from "../values/value.ts";
import { type Breaches, breachesOf, nameText, propertyText } from "./claim.ts";
import {
  coordinateOf,
  mentions,
  namesId,
  namesPast,
  namesPeople,
  squeezed,
  words,
} from "./names.ts";
import { type Observation, ruleOn } from "./observation.ts";
import { chanceOfMatch, distinctShare, type Sample } from "./sample.ts";
import { arrowText, type Step } from "./structure/steps.ts";

/** What namesakes are compared on, and the chance that any two nodes agree on it. */
interface Likeness {
  properties: string[];
  chance: number;
  /** Whether nothing else could tell two nodes apart. */
  isAll: boolean;
}

/** The step to the smallest groups of nodes, such as the tracks of an album. */
interface Parent {
  step: Step;
  chance: number;
}

/** Words for where and when, which is how people tell namesakes apart. */
const WHERE = words(
  "country state region province county city town address street zip postcode postal",
);
const WHEN = words("born birth birthdate dob year released release date version start dtstart");
/** Words for what a thing seldom shares with another. */
const MARKS = words("address street repo repository");
/** It is tested without the name of the label, so `Event.event` is one too. */
const OWN_NAME = /^(full|display|common)?(name|title)$|^$/;
const PARTS_OF_NAME = [/^(first|given|fore)name$/, /^(last|family|sur)name$/];

/** A name and what it is compared with are on at least this share of nodes. */
const MIN_COVERAGE = 0.8;
/** Where fewer names than this share are distinct, they are meant to repeat. */
const MIN_DISTINCT = 0.7;
const MIN_NODES = 10;
const MAX_COMPARED = 6;
/** Twins must be this many times as many as chance would bring. */
const BEYOND_CHANCE = 3;
/** They must also exceed it by this many standard deviations. */
const DEVIATIONS = 3;
/** Above this share and this count, twins are a habit of the label. */
const HABIT = { share: 0.03, count: 10 };
/** Comparing the children of a parent with each other takes the square of their number. */
const MAX_SIBLING_PAIRS = 3_000_000;

/** The nodes of a label that seem to be the same thing as another. `steps` are the label's. */
export async function observeTwins(
  graph: Graph,
  sample: Sample,
  steps: Step[],
  profile: Profile,
): Promise<Observation[]> {
  const { population, columns, whole } = sample;
  const name = nameOf(sample);
  if (name.length === 0 || population.count < MIN_NODES) return [];
  const names = name.map((it) => it.name);
  const sampled = sample.ids.map((_, at) => name.map((it) => columns.get(it)![at]))
    .filter((parts) => parts.every((it) => typeof it === "string"))
    .map((parts) => parts.join(" "));
  const distinct = distinctShare(sampled.filter((it) => !mayBePlaceholder(it)));
  if (distinct < MIN_DISTINCT || (whole && distinct === 1)) return [];
  if (isUnique(graph.catalog, population, names)) return [];
  const findParent = (): Parent | undefined => parentOf(steps, profile);
  const found = await findTwins(graph, population, names, likenessOf(sample, name), findParent);
  const mark = found.some(isSureDefect) ? undefined : sharedMarkOf(sample, name);
  if (!mark) return found;
  const byMark = await findTwins(graph, population, names, mark, () => undefined);
  return byMark.some(isSureDefect) ? byMark : found;
}

function isSureDefect({ basis }: Observation): boolean {
  return typeof basis !== "string" && !basis.doubtful;
}

// Twins that were typed in apart differ here and there. But they may share a mark that is almost each
// node's own, such as an address or a coordinate. This finds the one that most sampled namesakes share.
function sharedMarkOf(
  { properties, columns, ids }: Sample,
  name: PropertyProfile[],
): Likeness | undefined {
  const valuesOf = (key: PropertyProfile[], at: number): Value[] =>
    key.map((it) => columns.get(it)![at]);
  const isKnown = (value: Value): boolean =>
    value !== null && !(typeof value === "string" && mayBePlaceholder(value));
  const repeatsOf = (key: PropertyProfile[]): number => {
    const rows = ids.map((_, at) => valuesOf(key, at)).filter((row) => row.every(isKnown));
    return rows.length - new Set(rows.map((row) => valueKey(row))).size;
  };
  if (repeatsOf(name) === 0) return undefined;
  const marks = properties.filter((it) =>
    !name.includes(it) && (mentions(it.name, MARKS) || coordinateOf(it.name)) &&
    (it.types.STRING || it.types.FLOAT) && distinctShare(columns.get(it)!) >= MIN_DISTINCT
  );
  const [best] = marks.map((mark) => ({ mark, repeats: repeatsOf([...name, mark]) }))
    .filter(({ repeats }) => repeats > 0).sort((a, b) => b.repeats - a.repeats);
  if (!best) return undefined;
  const chance = chanceOfMatch(columns.get(best.mark)!);
  return { properties: [best.mark.name], chance, isAll: false };
}

function nameOf({ population, properties }: Sample): PropertyProfile[] {
  const texts = properties.filter(({ types }) => types.STRING >= MIN_COVERAGE * population.count);
  const named = (pattern: RegExp): PropertyProfile | undefined =>
    texts.find(({ name }) => pattern.test(squeezed(name).replace(squeezed(population.name), "")));
  const parts = PARTS_OF_NAME.flatMap((pattern) => named(pattern) ?? []);
  if (parts.length === PARTS_OF_NAME.length) return parts;
  const whole = named(/^name$/) ?? named(OWN_NAME);
  return whole ? [whole] : [];
}

function likenessOf(
  { population, properties, columns }: Sample,
  name: PropertyProfile[],
): Likeness {
  // When a node was loaded says nothing of what it is.
  const isBookkeeping = (it: string): boolean => namesPast(it) && !/birth|born|dob/i.test(it);
  const describing = properties.filter((it) => !name.includes(it) && !isBookkeeping(it.name))
    .filter((it) => !namesId(it.name) || distinctShare(columns.get(it)!) < MIN_DISTINCT);
  const usable = describing.filter(({ count, types }) =>
    count >= MIN_COVERAGE * population.count &&
    !Object.keys(types).some((it) => it.startsWith("LIST"))
  );
  // A twin often has a slip in some other part of its address, so only the most telling is compared.
  const placing = [WHERE, WHEN].flatMap((set) =>
    usable.filter((it) => mentions(it.name, set))
      .sort((a, b) => chanceOfMatch(columns.get(a)!) - chanceOfMatch(columns.get(b)!)).slice(0, 1)
  );
  const compared = (placing.length > 0 ? [...new Set(placing)] : usable).slice(0, MAX_COMPARED);
  return {
    properties: compared.map((it) => it.name),
    // Properties such as a city and its country go together, so only the most telling one counts.
    chance: Math.min(1, ...compared.map((it) => chanceOfMatch(columns.get(it)!))),
    isAll: compared.length === describing.length,
  };
}

function parentOf(steps: Step[], { degrees }: Profile): Parent | undefined {
  const parents = steps.flatMap((step) => {
    const far = degrees.find(({ label, type }) => label === step.to && type === step.type);
    const children = [...far?.[step.direction === "out" ? "in" : "out"] ?? []];
    const pairs = children.reduce((sum, [size, count]) => sum + count * size * (size - 1), 0);
    const isUsable = pairs > 0 && pairs <= MAX_SIBLING_PAIRS;
    return isUsable ? [{ step, chance: pairs / step.count ** 2 }] : [];
  });
  return parents.sort((a, b) => a.chance - b.chance)[0];
}

async function findTwins(
  graph: Graph,
  population: PopulationProfile,
  names: string[],
  likeness: Likeness,
  findParent: () => Parent | undefined,
): Promise<Observation[]> {
  const byName = sameKey(population, names);
  if (!await mayHaveDuplicates(graph, byName)) return [];
  const namesakes = await duplicateGroups(graph, byName);
  if (namesakes.members === 0) return [];
  const parent = findParent();
  const key = [...names, ...likeness.properties];
  const alike = key.length > names.length
    ? await duplicateGroups(graph, sameKey(population, key))
    : namesakes;
  const observed = (
    { offenders, assertion }: Breaches,
    shared: string,
    isSure: boolean,
  ): Observation => {
    const isHabit = offenders.count > Math.max(HABIT.count, HABIT.share * population.count);
    const complaint = `share ${shared} with another, and may be one thing twice`;
    const doubtful = !isSure || isHabit;
    return {
      population,
      property: names.at(-1),
      topic: "no-twins",
      assertion,
      basis: { kind: "same_thing", offenders, population: population.count, complaint, doubtful },
    };
  };
  const isSure = beatsChance(alike.members, namesakes, likeness.chance) ||
    (likeness.isAll && !parent && !namesPeople(population.name));
  const byKey = alike.members === 0
    ? []
    : [observed(sharingKey(population, key, alike), `their ${key.map(quote).join(", ")}`, isSure)];
  if (!parent || (byKey.length > 0 && isSure)) return byKey;
  const siblings = await sharingParent(graph, population, names, parent.step);
  if (siblings.offenders.count === 0) return byKey;
  // Namesakes under one parent that differ in where or when are different things.
  const isPlaced = likeness.properties.some((it) => mentions(it, WHERE) || mentions(it, WHEN));
  const isTelling = !isPlaced && beatsChance(siblings.offenders.count, namesakes, parent.chance);
  return [observed(siblings, `it and their ${parent.step.to}`, isTelling)];
}

function beatsChance(twins: number, { members, groups }: DuplicateGroups, chance: number): boolean {
  const othersEach = members / groups - 1;
  const expectedPairs = members * Math.min(1, chance * othersEach) / 2;
  // Where few pairs are expected, several times as many may still be luck.
  const byLuck = expectedPairs + DEVIATIONS * Math.sqrt(expectedPairs);
  return twins / 2 >= Math.max(BEYOND_CHANCE * expectedPairs, byLuck);
}

function sharingKey(
  population: PopulationProfile,
  key: string[],
  twins: DuplicateGroups,
): Breaches {
  const { value, property } = sameKey(population, key);
  return {
    offenders: {
      population,
      property,
      count: twins.members,
      found: twins.ids.map((id) => ({ id })),
      among: (ids) => cypher`${matchIds(population, ids)} WITH n, ${value} AS value`,
    },
    assertion: ruleOn(
      population,
      "uniqueness",
      key.length > 1 ? { properties: key } : { property: key[0] },
    ),
  };
}

function sharingParent(
  graph: Graph,
  population: PopulationProfile,
  names: string[],
  step: Step,
): Promise<Breaches> {
  const back = arrowText({ ...step, direction: step.direction === "out" ? "in" : "out" });
  const pattern = `(n)${arrowText(step)}(:${nameText(step.to)})${back}(twin:${
    nameText(population.name)
  })`;
  const same = names.map((name) => `twin.${nameText(name)} = ${propertyText(population, name)}`);
  const claim = `NOT EXISTS { ${pattern} WHERE twin <> n AND ${same.join(" AND ")} }`;
  return breachesOf(graph, population, claim, names);
}
