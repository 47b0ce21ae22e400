// The items of lists are judged as the values of a text property are. A sample of the lists shows
// what is wrong, and the server then counts the members that have such an item.

import { eachItem, isIn, matchesRegex, not } from "../../graph/conditions/condition.ts";
import { cypher, raw } from "../../graph/cypher.ts";
import type { Graph } from "../../graph/graph.ts";
import { matchIds, member } from "../../graph/population.ts";
import type { PropertyProfile } from "../../graph/profile/layout.ts";
import { FLAW_FORMS, padded, TEXT_FORMS } from "../../rules/shared/text_forms.ts";
import { PLACEHOLDERS } from "../../values/placeholder.ts";
import { quote } from "../../values/text.ts";
import { breachesOf, propertyText } from "../claim.ts";
import { type Defect, EXAMPLES, type Observation, ruleOn } from "../observation.ts";
import type { Sample } from "../sample.ts";
import { countFailing, type Subject } from "../subject.ts";
import { holdsEmails, maskedAsEmails } from "./emails.ts";
import { abridged, trimmed } from "./formats.ts";
import { learnLook } from "./look.ts";
import { isPlaceholderItem } from "./placeholders.ts";
import { ValueTally } from "./tally.ts";
import { flawsOf, oddShapes, type Tallied } from "./text.ts";
import { countHolders, observeVariation, variationsOf } from "./variants.ts";

/** The first items of one member's list. */
interface List {
  id: bigint;
  items: string[];
}

/** How many items of a list are read. */
const MAX_ITEMS = 100;
/** Where more than this share of the longer lists repeat an item, lists are sequences and not sets. */
const MAX_REPEATING = 0.05;
/** Up to this many lists are searched for a repeat even if the sample has none. */
const MAX_SEARCHED = 50_000;
/** Items of which more than this share is distinct are a member's own, as its other names are. */
const MAX_DISTINCT = 0.6;

/** What the items of some lists show. */
export interface ObservedItems {
  observations: Observation[];
  /** The names of the properties whose items are email addresses. */
  emailLists: Set<string>;
}

/** What is wrong with the items of the properties that hold only lists of text. */
export async function observeItems(graph: Graph, sample: Sample): Promise<ObservedItems> {
  const { population } = sample;
  const properties = sample.properties.filter(({ types }) =>
    types["LIST<STRING>"] && Object.keys(types).every((it) => /^LIST<(STRING|NOTHING)>$/.test(it))
  );
  const lists = await readLists(graph, sample, properties);
  const emailLists = new Set<string>();
  const found = properties.map(async (property, index) => {
    const subject = { population, property };
    const items = asItems(subject, lists[index]);
    const parts = await Promise.all([
      repeats(graph, subject, lists[index]),
      variants(graph, subject, items),
      standIns(graph, subject, items),
      flaws(graph, subject, items),
      oddItems(graph, subject, items),
    ]);
    if (!holdsEmails(items)) return parts.flat();
    emailLists.add(property.name);
    return maskedAsEmails(parts.flat());
  });
  // The sampled members may be gone by the time of the count.
  const observations = (await Promise.all(found)).flat().filter(({ basis }) =>
    (basis as Defect).offenders.count > 0
  );
  return { observations, emailLists };
}

async function readLists(
  graph: Graph,
  { population, ids }: Sample,
  properties: PropertyProfile[],
): Promise<List[][]> {
  const lists: List[][] = properties.map(() => []);
  if (properties.length === 0) return lists;
  const x = member(population);
  await graph.stream(
    cypher`${matchIds(population, ids)}
RETURN id(${x}), [v IN [key IN ${properties.map(({ name }) => name)} | ${x}[key]] |
  CASE WHEN v IS :: LIST<STRING> NOT NULL
    THEN [item IN v[..${raw(MAX_ITEMS)}] | ${abridged(raw("item"))}] ELSE [] END]`,
    ([id, all]) => {
      for (const [index, items] of (all as string[][]).entries()) {
        lists[index].push({ id: id as bigint, items });
      }
    },
  );
  return lists;
}

// The property as if each sampled item were the value of one member.
function asItems({ population, property }: Subject, lists: List[]): Tallied {
  const texts = lists.flatMap(({ items }) => items);
  const itemised = { ...property, count: texts.length, owners: [population.name] };
  const tally = new ValueTally(learnLook(itemised, texts, 1, true));
  for (const { id, items } of lists) {
    for (const item of items) tally.add(item, 1, id);
  }
  return { population, property: itemised, tally };
}

async function variants(graph: Graph, subject: Subject, items: Tallied): Promise<Observation[]> {
  const areOwn = items.tally.vocabulary.length > MAX_DISTINCT * items.property.count;
  const found = variationsOf(items).map(async (variation) => {
    const count = await countHolders(graph, subject, variation.variants);
    const complaint = ofItems(variation.complaint);
    const doubtful = variation.doubtful || areOwn;
    return observeVariation(subject, { ...variation, complaint, doubtful }, count);
  });
  return await Promise.all(found);
}

// The tally of the lists has the items that are placeholders anywhere. These are so among the others.
async function standIns(graph: Graph, subject: Subject, items: Tallied): Promise<Observation[]> {
  const { population, property: { name: property, count } } = subject;
  // "NA" and "NAN" may be codes, even among items that are not.
  const values = [...items.tally.placeholderCounts.keys()].map(String)
    .filter((item) => item === trimmed(item) && !isPlaceholderItem(item) && !/^NA[NT]?$/.test(item))
    .sort();
  if (values.length === 0) return [];
  const { offenders } = await graph.scan({
    population,
    needs: [property],
    ok: eachItem(property, not(isIn(property, values))),
    shows: { kind: "value", property },
  });
  const complaint = `have an item that stands for no value: ${values.map(quote).join(", ")}`;
  return [{
    population,
    property,
    topic: "no-stand-ins",
    assertion: ruleOn(population, "value_not_in_set", { property, values }),
    basis: { kind: "list_items", offenders, population: count, complaint },
  }];
}

function ofItems(complaint: string): string {
  return complaint.replace(/^hold /, "hold, among their items, ");
}

function flaws(graph: Graph, subject: Subject, items: Tallied): Promise<Observation[]> {
  return Promise.all(
    flawsOf(items).map(([flaw, found]) => {
      const { regex } = TEXT_FORMS[FLAW_FORMS[flaw]];
      return recounted(graph, subject, found, regex);
    }),
  );
}

// A check of the format would also fail on the padded items and placeholders, so none is drafted.
async function oddItems(graph: Graph, subject: Subject, items: Tallied): Promise<Observation[]> {
  const found = oddShapes(items, false);
  // A list of codes often has those of several schemes.
  if (!found || items.tally.look.kind === "code") return [];
  const { format, standIns } = items.tally.look;
  const placeholders = [...PLACEHOLDERS, ...standIns].map((it) => it.replace(/[^\w ]/g, "\\$&"))
    .join("|");
  const regex = padded(`${format}|(?i:${placeholders})`);
  return [await recounted(graph, subject, { ...found, assertion: undefined }, regex)];
}

// A finding about the sampled items, as one about all members with an item that fails a regex.
async function recounted(
  graph: Graph,
  subject: Subject,
  found: Observation,
  regex: string,
): Promise<Observation> {
  const { name, count: population } = subject.property;
  const count = await countFailing(graph, subject, matchesRegex(name, `(?s)${regex}`));
  const basis = found.basis as Defect;
  const offenders = { ...basis.offenders, count };
  const complaint = ofItems(basis.complaint);
  return { ...found, basis: { ...basis, offenders, population, checked: population, complaint } };
}

async function repeats(graph: Graph, subject: Subject, lists: List[]): Promise<Observation[]> {
  const { population, property: { name, count } } = subject;
  const longer = lists.filter(({ items }) => items.length > 1);
  const repeating = longer.filter(({ items }) => new Set(items).size < items.length);
  if (repeating.length > Math.max(1, MAX_REPEATING * longer.length)) return [];
  const mayHaveMore = lists.length < population.count && count <= MAX_SEARCHED && longer.length > 0;
  if (repeating.length === 0 && !mayHaveMore) return [];
  const list = propertyText(population, name);
  const claim =
    `${list} IS NULL OR COUNT { UNWIND ${list} AS item RETURN DISTINCT item } = size(${list})`;
  const { offenders, assertion } = await breachesOf(graph, population, claim, [name]);
  if (offenders.count === 0) return [];
  // A long list is cut where it is shown, so the example is the item alone.
  const found = repeating.map(({ id, items }) => (
    { id, value: items.find((item, at) => items.indexOf(item) < at) }
  ));
  return [{
    population,
    property: name,
    topic: `${name}-has-no-repeats`,
    assertion,
    basis: {
      kind: "repeated_items",
      offenders: found.length < Math.min(EXAMPLES, offenders.count)
        ? offenders
        : { ...offenders, found },
      population: count,
      complaint: "have an item twice, though almost no other list does",
    },
  }];
}
