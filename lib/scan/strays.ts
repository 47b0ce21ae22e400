// A property that only a stray few members have: misnamed, left behind, or merely rare.

import leven from "leven";
import { nameWords } from "../evidence/personal.ts";
import type { Graph } from "../graph/graph.ts";
import type { PropertyProfile } from "../graph/profile/layout.ts";
import type { PopulationProfile } from "../graph/profile/profile.ts";
import { quote } from "../values/text.ts";
import { ALMOST_ALWAYS } from "./habit.ts";
import type { LabelTree } from "./labels.ts";
import { mentions, namesOptional, squeezed, words } from "./names.ts";
import type { Defect } from "./observation.ts";
import type { Subject } from "./subject.ts";
import { familyOf } from "./values/families.ts";

/** A stray property is on at most this share of members, and on at most this many. */
const STRAY = { share: 0.02, count: 20 };
/** It surely is one if one of this many members has it, and hardly any other property is optional. */
const MIN_FOR_LONE_STRAY = 100;
const MAX_STRAYS = 3;
const MAX_OPTIONAL_SHARE = 0.25;
const SCRATCH = words("tmp temp test debug old copy backup bak foo todo dummy unnamed");
/** Words that say only what kind of value a name stands for, and that a writer may forget. */
const KINDS_OF_VALUE = words("name url uri link id code date at");
/** A misspelling changes at most one of this many letters. */
const LETTERS_PER_SLIP = 5;

/** Whether only a stray few members have a property. */
export function isStray(population: PopulationProfile, { count }: PropertyProfile): boolean {
  return count <= Math.min(STRAY.count, STRAY.share * population.count);
}

/** What is wrong with a property that {@linkcode isStray}. */
export async function faultOfStray(
  graph: Graph,
  subject: Subject,
  labels: LabelTree,
): Promise<Pick<Defect, "kind" | "complaint" | "doubtful">> {
  const { population, property: { name, count } } = subject;
  const meant = await meantBy(graph, subject);
  const isOutOfPlace = isRegular(population, labels) && !namesOptional(name) &&
    count === 1 && population.count >= MIN_FOR_LONE_STRAY;
  return {
    kind: "stray_property",
    complaint: `have it, and no other does${meant ? `; ${quote(meant)} may be meant` : ""}`,
    doubtful: !meant && !mentions(name, SCRATCH) && !isOutOfPlace,
  };
}

// Whether nearly all members have the same properties.
function isRegular(population: PopulationProfile, labels: LabelTree): boolean {
  const others = population.properties.filter((it) => !isStray(population, it));
  const optional = others.filter(({ count }) => count < ALMOST_ALWAYS * population.count);
  return others.length > 0 && population.properties.length - others.length <= MAX_STRAYS &&
    optional.length <= MAX_OPTIONAL_SHARE * others.length && labels.inside(population).length === 0;
}

// A misnamed property stands in the place of the one that was meant, so no member has both.
async function meantBy(graph: Graph, subject: Subject): Promise<string | undefined> {
  const { population, property } = subject;
  const familyIn = ({ types }: PropertyProfile): string => familyOf(Object.keys(types)[0]);
  const [meant] = population.properties
    .filter(({ count }) => count >= 2 * property.count && count < population.count)
    .filter((it) => familyIn(it) === familyIn(property) && isMisnaming(property.name, it.name))
    .sort((a, b) => b.count - a.count);
  if (!meant) return undefined;
  const both = await graph.scan({ population, needs: [property.name, meant.name] });
  return both.population === 0 ? meant.name : undefined;
}

function isMisnaming(name: string, meant: string): boolean {
  // `phone2` is no misspelling.
  if (/\d/.test(name)) return false;
  const stemOf = (it: string): string =>
    nameWords(it).filter((word) => !KINDS_OF_VALUE.has(word)).join("");
  const [a, b] = [name, meant].map(squeezed);
  return leven(a, b) <= b.length / LETTERS_PER_SLIP || a === stemOf(meant) || stemOf(name) === b ||
    areReordered(name, meant);
}

// As `url_pretty` and `pretty_url` are.
function areReordered(name: string, meant: string): boolean {
  return nameWords(name).sort().join() === nameWords(meant).sort().join();
}
