import type { PopulationProfile } from "../graph/profile/profile.ts";
import { cypher } from "../graph/cypher.ts";
import { matchAll, member } from "../graph/population.ts";
import { quote } from "../values/text.ts";
import { squeezed } from "./names.ts";
import { type Observation, ruleOn } from "./observation.ts";
import { offendersWhere, type Subject, valueOf } from "./subject.ts";
import type { Sized } from "../graph/measure/sizes.ts";

/** The share of members from which something is "almost always" so. */
export const ALMOST_ALWAYS = 0.95;

/** With fewer members than this, what they all have in common may be chance. */
export const MIN_FOR_HABIT = 10;

/** Whether a property has gaps, or misspells `usual`, its commonest spelling. */
export function observePresence(subject: Subject, [usual, ...variants]: Sized[]): Observation[] {
  const { population, property: { name: property, count } } = subject;
  if (usual.name !== property) return [misspelt(subject, usual.name)];
  const assertion = ruleOn(population, "completeness", { property });
  const part = { population, property, topic: "present", assertion };
  const explained = variants.reduce((sum, it) => sum + it.count, count) >= population.count;
  if (explained || count / population.count < ALMOST_ALWAYS) return [];
  const query = cypher`${matchAll(population)} WHERE ${valueOf(subject)} IS NULL
WITH ${member(population)}, null AS value`;
  const offenders = { population, count: population.count - count, query };
  const complaint = "lack it, though almost all others have it";
  return [{
    ...part,
    basis: { kind: "missing", offenders, population: population.count, complaint },
  }];
}

/** The labels, or the types, whose names are those of larger ones misspelt. */
export function observePopulationNames(populations: PopulationProfile[]): Observation[] {
  return [...bySpelling(populations).values()].flatMap(([usual, ...variants]) =>
    variants.map((population) => ({
      population,
      topic: "unused",
      assertion: ruleOn(population, "count", { max: 0n }),
      basis: {
        kind: "name_variants",
        offenders: {
          population,
          count: population.count,
          query: cypher`${matchAll(population)} WITH ${member(population)}, null AS value`,
        },
        population: population.count,
        complaint: `are named like the commoner ${quote(usual.name)}`,
      },
    }))
  );
}

/** Things whose names differ only in case or separators, commonest first. */
export function bySpelling<T extends Sized>(all: T[]): Map<string, T[]> {
  return Map.groupBy(all.toSorted((a, b) => b.count - a.count), ({ name }) => squeezed(name));
}

function misspelt(subject: Subject, usual: string): Observation {
  const { population, property: { name, count } } = subject;
  const where = cypher`${valueOf(subject)} IS NOT NULL`.compile().text;
  return {
    population,
    property: name,
    topic: "unused",
    assertion: { ...ruleOn(population, "count", { max: 0n }), where, allow_empty: true },
    basis: {
      kind: "name_variants",
      offenders: offendersWhere({ ...subject, tally: undefined }, count),
      population: population.count,
      complaint: `have it, while the usual spelling is ${quote(usual)}`,
    },
  };
}
