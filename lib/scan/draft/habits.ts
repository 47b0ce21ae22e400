import { type Catalog, keysOf } from "../../graph/catalog.ts";
import type { PopulationProfile } from "../../graph/profile/profile.ts";
import type { ValueMap } from "../../values/value.ts";
import { ruleOn } from "../observation.ts";
import type { Survey } from "../observe.ts";
import { extension, linkHabits } from "./link_habits.ts";
import { propertyHabits } from "./property_habits.ts";
import { placeKey, type Proposal } from "./proposal.ts";

/** What holds today, and can be expected to go on holding, given the sure findings. */
export function habitsOf(
  catalog: Catalog,
  { profile, tallies, labels }: Survey,
  findings: Proposal[],
): Proposal[] {
  const findingsAt = Map.groupBy(findings, (it) => placeKey(it.population, it.property));
  const ofProperties = (population: PopulationProfile): Proposal[] =>
    labels.judgedUnder(population).flatMap((property) => {
      const subject = { population, property, tally: tallies.get(property) };
      return propertyHabits(subject, findingsAt.get(placeKey(population, property.name)) ?? []);
    });
  return [
    ...profile.labels.flatMap((label) => extension(label, labels)),
    ...[...profile.labels, ...profile.types].flatMap((population) => [
      ...constrainedKeys(catalog, population),
      ...ofProperties(population),
    ]),
    ...linkHabits(profile),
  ];
}

function constrainedKeys(catalog: Catalog, population: PopulationProfile): Proposal[] {
  const isHeld = (name: string): boolean => population.properties.some((it) => it.name === name);
  return keysOf(catalog, population).filter((key) => key.every(isHeld)).map((key) => {
    const property = key.length === 1 ? key[0] : undefined;
    const options: ValueMap = property === undefined ? { properties: key } : { property };
    return {
      population,
      property,
      topic: "unique",
      assertion: ruleOn(population, "uniqueness", options),
      basis: "a constraint makes it unique",
    };
  });
}
