import { type Catalog, keysOf } from "../../graph/catalog.ts";
import type { PopulationProfile, Profile } from "../../graph/profile/profile.ts";
import { type Observation, ruleOn } from "../observation.ts";
import { COMMON_PLACEHOLDERS } from "../values/placeholders.ts";
import type { Tallies } from "../values/read.ts";

/** What holds today, and is worth keeping. */
export function habitsOf(catalog: Catalog, profile: Profile, tallies: Tallies): Observation[] {
  return [...profile.labels, ...profile.types].flatMap((population) => [
    ...constrainedKeys(catalog, population),
    ...noPlaceholders(population, tallies),
  ]);
}

function constrainedKeys(catalog: Catalog, population: PopulationProfile): Observation[] {
  const held = (name: string): boolean => population.properties.some((it) => it.name === name);
  return keysOf(catalog, population).filter((key) => key.every(held)).map((key) => ({
    population,
    property: key.join(" "),
    topic: "unique",
    assertion: ruleOn(population, "uniqueness", { properties: key }),
    basis: "A constraint makes it a key.",
  }));
}

function noPlaceholders(population: PopulationProfile, tallies: Tallies): Observation[] {
  const values = [...COMMON_PLACEHOLDERS];
  return population.properties
    .filter((it) => it.types.STRING === it.count && tallies.get(it)?.placeholders.count === 0)
    .map(({ name: property }) => ({
      population,
      property,
      topic: "no-placeholders",
      assertion: ruleOn(population, "value_not_in_set", { property, values }),
      basis: "No value is a placeholder.",
    }));
}
