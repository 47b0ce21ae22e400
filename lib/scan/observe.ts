import type { PopulationProfile, Profile } from "../graph/profile/profile.ts";
import type { Graph } from "../graph/graph.ts";
import { confirmed } from "../graph/measure/confirm.ts";
import { observeKey } from "./keys.ts";
import { LabelTree } from "./labels.ts";
import { labelSets } from "../graph/measure/label_sets.ts";
import { squeezed } from "./names.ts";
import type { Observation } from "./observation.ts";
import { findHolders, observePersonal } from "./personal.ts";
import { bySpelling, observePopulationNames, observePresence } from "./presence.ts";
import { observeEndpoints } from "./structure/endpoints.ts";
import { observeLinks } from "./structure/links.ts";
import { observeParallels } from "./structure/parallel.ts";
import { type Tallies, tallyValues } from "./values/read.ts";
import { observeText } from "./values/text.ts";
import { observeType } from "./values/types.ts";

/** What a scan saw. */
export interface Survey {
  observations: Observation[];
  /** What each property's text is like, from which a draft learns what holds today. */
  tallies: Tallies;
  labels: LabelTree;
}

/** Everything that looks wrong in a graph, by label and then by type. */
export async function observe(graph: Graph, profile: Profile): Promise<Survey> {
  const tallies: Tallies = new Map();
  const tree = new LabelTree(profile.labels, await labelSets(graph, profile.labels));
  const labels = new Set(profile.labels.map(({ name }) => squeezed(name)));
  const misnamed = [
    ...observePopulationNames(profile.labels),
    ...observePopulationNames(profile.types),
  ];
  const populations = [...profile.labels, ...profile.types];
  if (populations.length === 0) return { observations: [], tallies, labels: tree };
  const finding = findHolders(graph);
  const all = populations.map(async (population) => {
    const tallying = tallyValues(graph, population);
    const parts = await Promise.all([
      tallying.then((tallies) => observeProperties(graph, population, tallies, labels)),
      observeStructure(graph, population, profile),
      finding.then((holders) => observePersonal(graph, population, holders)),
    ]);
    const seen = (await Promise.all(parts.flat().map((it) => lookAgain(graph, it)))).flat();
    for (const [property, tally] of await tallying) tallies.set(property, tally);
    const misnaming = misnamed.filter((it) => it.population === population);
    // A misspelt label should go, so nothing that holds of it today is worth keeping.
    return misnaming.length > 0 ? misnaming : seen;
  });
  return { observations: (await Promise.all(all)).flat(), tallies, labels: tree };
}

// A member that is being deleted seems to lack its properties and its relationships.
async function lookAgain(graph: Graph, observation: Observation): Promise<Observation[]> {
  const { basis } = observation;
  if (typeof basis === "string" || !["missing", "orphans"].includes(basis.kind)) {
    return [observation];
  }
  const offenders = await confirmed(graph, basis.offenders);
  return offenders.count === 0 ? [] : [{ ...observation, basis: { ...basis, offenders } }];
}

async function observeProperties(
  graph: Graph,
  population: PopulationProfile,
  tallies: Tallies,
  labels: Set<string>,
): Promise<Observation[]> {
  const spellings = bySpelling(population.properties);
  const all = population.properties.map(async (property) => {
    const tally = tallies.get(property);
    const subject = { population, property, tally };
    const variants = spellings.get(squeezed(property.name))!;
    const presence = observePresence(subject, variants);
    if (variants[0] !== property) return presence;
    return [
      ...presence,
      ...observeType(subject),
      ...tally ? observeText({ ...subject, tally }) : [],
      ...await observeKey(graph, subject, labels),
    ];
  });
  return (await Promise.all(all)).flat();
}

async function observeStructure(
  graph: Graph,
  population: PopulationProfile,
  profile: Profile,
): Promise<Observation[]> {
  if (population.kind === "node") {
    return observeLinks(
      population,
      profile.degrees.filter(({ label }) => label === population.name),
    );
  }
  const patterns = profile.patterns.filter(({ type }) => type === population.name);
  const parts = [
    observeEndpoints(graph, population, patterns),
    observeParallels(graph, population, profile),
  ];
  return (await Promise.all(parts)).flat();
}
