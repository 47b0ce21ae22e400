import type { Graph } from "../../graph/graph.ts";
import { breachesOf, never, propertyText } from "../claim.ts";
import { namesAddressPart, namesFreeText, namesPlace, namesTitle } from "../names.ts";
import type { Observation } from "../observation.ts";
import type { Sample } from "../sample.ts";
import type { Subject } from "../subject.ts";

const SEPARATORS = ["|", ";", ","];
/** At least this share and this many of the sampled texts have the separator. */
const MIN_SHARE = 0.05;
const MIN_LISTS = 10;
/** Fewer will do if their items are also values of their own. */
const MIN_LISTS_OF_VALUES = 3;
/** The share of items that must show a sign of belonging to a list. */
const MOST = 0.5;
/** "Paris, France" always has two parts, and of lists this share has more. */
const MIN_LONGER = 0.25;
/** Words or codes between commas, as this share of the texts with a comma must be. */
const TIGHT_LIST = /^\p{L}[\p{L}\d_-]*(?:,\p{L}[\p{L}\d_-]*)+$/u;
const MIN_TIGHT = 0.8;

/** Text such as `Action|Drama`, which is a list that was never split. */
export async function observeSeparators(
  graph: Graph,
  { population, property, tally }: Subject,
  sample: Sample,
): Promise<Observation[]> {
  const { name, count } = property;
  if (!tally || !["words", "free", "code", "prose"].includes(tally.look.kind)) return [];
  if (namesFreeText(name) || namesAddressPart(name)) return [];
  const texts = sample.columns.get(property)!.filter((it) => typeof it === "string");
  const separator = SEPARATORS.find((it) => separates(it, texts, name));
  if (!separator) return [];
  const claim = never(`${propertyText(population, name)} CONTAINS '${separator}'`);
  const { offenders, assertion } = await breachesOf(graph, population, claim, [name]);
  if (offenders.count === 0) return [];
  const complaint = `hold several values in one text, between "${separator}"`;
  return [{
    population,
    property: name,
    topic: `${name}-is-split`,
    assertion,
    basis: { kind: "list_as_text", offenders, population: count, complaint },
  }];
}

function separates(separator: string, texts: string[], name: string): boolean {
  const joined = texts.filter((text) => text.includes(separator) && !text.startsWith("["));
  const split = (text: string): string[] => text.split(separator).map((item) => item.trim());
  const lists = [...new Set(joined)].map(split);
  if (lists.length === 0) return false;
  const firsts = lists.map(([first]) => first);
  const later = lists.flatMap((items) => items.slice(1));
  // "Shasta, Tehama", beside "Shasta" and "Tehama". The digits of "6,686" are no such items.
  const alone = new Set(texts.filter((text) => /\p{L}/u.test(text)));
  const areValues = areMostIn(firsts, alone) && areMostIn(later, alone) && !namesPlace(name);
  if (areValues && lists.length >= MIN_LISTS_OF_VALUES) return true;
  if (namesTitle(name) || joined.length < Math.max(MIN_LISTS, MIN_SHARE * texts.length)) {
    return false;
  }
  // The parts of a record keep their places, and the items of a list do not.
  const leading = new Set(texts.map((text) => split(text)[0]));
  if (separator !== ",") return areMostIn(later, leading);
  // People put a space after a comma. Only a program writes "EN,DE".
  if (joined.filter((text) => TIGHT_LIST.test(text)).length >= MIN_TIGHT * joined.length) {
    return true;
  }
  // A comma also stands in addresses and names.
  const longer = lists.filter(({ length }) => length > 2);
  if (longer.length < MIN_LONGER * lists.length || namesPlace(name)) return false;
  return areMostIn(later, leading) || areMostIn(firsts, alone) ||
    areMostIn(lists.flat(), movableItems(lists));
}

function areMostIn(items: string[], others: Set<string>): boolean {
  return items.filter((item) => others.has(item)).length >= MOST * items.length;
}

// The items that stand at several distances from the start, and also from the end.
function movableItems(lists: string[][]): Set<string> {
  const places = lists.flatMap((items) =>
    items.map((item, before) => ({ item, before, after: items.length - before }))
  );
  const movable = Map.groupBy(places, ({ item }) => item).entries().filter(([, [first, ...rest]]) =>
    rest.some(({ before }) => before !== first.before) &&
    rest.some(({ after }) => after !== first.after)
  );
  return new Set(movable.map(([item]) => item));
}
