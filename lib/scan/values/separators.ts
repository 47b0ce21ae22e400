import type { Graph } from "../../graph/graph.ts";
import { breachesOf, never, propertyText } from "../claim.ts";
import { namesFreeText, namesTitle } from "../names.ts";
import type { Observation } from "../observation.ts";
import type { Sample } from "../sample.ts";
import type { Subject } from "../subject.ts";

const SEPARATORS = ["|", ";", ","];
/** At least this share and this many of the sampled texts have the separator. */
const MIN_SHARE = 0.05;
const MIN_LISTS = 10;
/** The share of items after the first that are elsewhere a first, as the parts of a record are not. */
const MIN_ALSO_FIRST = 0.5;
const MIN_LATER_ITEMS = 1.25;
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
  if (!tally || !["words", "free", "code"].includes(tally.look.kind)) return [];
  if (namesFreeText(name) || namesTitle(name)) return [];
  const texts = sample.columns.get(property)!.filter((it) => typeof it === "string");
  const separator = SEPARATORS.find((it) => separates(it, texts));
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
    basis: {
      kind: "list_as_text",
      offenders,
      population: count,
      complaint,
      doubtful: separator === "," && !comeInAnyPlace(texts) && !areTight(texts),
    },
  }];
}

function separates(separator: string, texts: string[]): boolean {
  const lists = texts.filter((text) => text.includes(separator) && !text.startsWith("["));
  if (lists.length < Math.max(MIN_LISTS, MIN_SHARE * texts.length)) return false;
  const firsts = new Set(texts.map((text) => itemsOf(text, separator)[0]));
  const later = lists.flatMap((text) => itemsOf(text, separator).slice(1));
  if (separator === "," && areTight(lists)) return true;
  // "Paris, France" always has two parts, and a list any number.
  if (separator === "," && later.length < MIN_LATER_ITEMS * lists.length) return false;
  return later.filter((item) => firsts.has(item)).length >= MIN_ALSO_FIRST * later.length;
}

// People put a space after a comma. Only a program writes "EN,DE".
function areTight(texts: string[]): boolean {
  const lists = texts.filter((text) => text.includes(","));
  return lists.filter((text) => TIGHT_LIST.test(text)).length >= MIN_TIGHT * lists.length;
}

// A comma also stands in addresses and names, but there the last part never leads.
function comeInAnyPlace(texts: string[]): boolean {
  const lists = texts.map((text) => itemsOf(text, ",")).filter((items) => items.length > 1);
  const leading = new Set(lists.map((items) => items[0]));
  return lists.filter((items) => leading.has(items.at(-1)!)).length >=
    MIN_ALSO_FIRST * lists.length;
}

function itemsOf(text: string, separator: string): string[] {
  return text.split(separator).map((item) => item.trim());
}
