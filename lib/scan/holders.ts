// Looks for personal data in the values that the rest of a scan has not already cleared.

import { CARD_RANGE } from "../evidence/personal_formats.ts";
import { type Cypher, cypher, id } from "../graph/cypher.ts";
import type { Graph } from "../graph/graph.ts";
import { readSuspects, type Search } from "../graph/measure/suspect_values.ts";
import { member, type Population } from "../graph/population.ts";
import type { PopulationProfile } from "../graph/profile/profile.ts";
import type { PropertyProfile } from "../graph/profile/layout.ts";
import { type HolderGroup, HolderTally } from "../rules/pii/holders.ts";
import { isSuspect } from "../rules/pii/suspects.ts";
import type { LabelTree } from "./labels.ts";
import { EXAMPLES } from "./observation.ts";
import { isReportedByName, PATTERNS } from "./suspects.ts";
import type { Tallies } from "./values/read.ts";

/** What a scan has learnt of the values of each property. */
export interface Learnt {
  labels: LabelTree;
  tallies: Tallies;
  /** A number that none of a property's numbers is above. */
  ceilings: Map<PropertyProfile, number>;
}

/** A label or type with this many members is worth a pass that names the properties to read. */
const LARGE = 5000;
const MAX_OWN_PASSES = 32;
/** Every format of personal data has an `@`, or several digits. */
const MAY_BE_PERSONAL = /@|\d\D*\d/;

/** The members of some labels, or of some types, whose values are personal. Each is read once. */
export async function findHolders(
  graph: Graph,
  populations: PopulationProfile[],
  learnt: Learnt,
): Promise<HolderGroup[]> {
  const open = new Set(
    populations.flatMap((population) =>
      learnt.labels.judgedUnder(population)
        .filter((it) => !isReportedByName(it.name) && !isCleared(population, it, learnt))
    ).map(({ name }) => name),
  );
  const openIn = ({ properties }: PopulationProfile): string[] =>
    properties.map(({ name }) => name).filter((name) => open.has(name));
  const widest = populations.filter((it) => learnt.labels.around(it).length === 0)
    .sort((a, b) => b.count - a.count);
  const large = widest.filter(({ count }) => count >= LARGE).slice(0, MAX_OWN_PASSES);
  const holders = new HolderTally(PATTERNS, EXAMPLES);
  const read = (
    population: Population,
    search: Partial<Search>,
    done: Population[],
  ): Promise<void> =>
    readSuspects(
      graph,
      population,
      { ...search, isSuspect: (value) => isSuspect(value, PATTERNS) },
      (suspect) => holders.add(suspect),
      ...done.map(isOutside),
    );
  const passes = large.flatMap((population, index) => {
    const properties = openIn(population);
    const done = learnt.labels.sharesNodes(population) ? large.slice(0, index) : [];
    return properties.length > 0 ? [read(population, { properties }, done)] : [];
  });
  const small = widest.slice(large.length).find((it) => openIn(it).length > 0);
  if (small) {
    const except = graph.catalog.propertyKeys.filter(isReportedByName);
    passes.push(read({ kind: small.kind }, { except }, large));
  }
  await Promise.all(passes);
  return holders.groups;
}

function isOutside(population: Population): Cypher {
  return cypher`NOT ${member(population)}:${id(population.name!)}`;
}

function isCleared(
  { extents }: PopulationProfile,
  property: PropertyProfile,
  { tallies, ceilings }: Learnt,
): boolean {
  if (tallies.get(property)?.hasSuspects === false) return true;
  return Object.keys(property.types).every((type) => {
    if (type === "STRING") {
      return tallies.get(property)?.everyText?.every((text) => !MAY_BE_PERSONAL.test(text)) ??
        false;
    }
    if (type === "INTEGER" || type === "FLOAT") {
      const ceiling = ceilings.get(property) ?? extents?.get(property.name)?.get(type)?.max;
      return (ceiling ?? Infinity) < CARD_RANGE.from;
    }
    return !/STRING|INTEGER/.test(type);
  });
}
