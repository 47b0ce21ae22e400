import type { Graph } from "../graph/graph.ts";
import { confirmed } from "../graph/measure/confirm.ts";
import { labelSets } from "../graph/profile/label_sets.ts";
import { type PopulationProfile, type Profile, profileGraph } from "../graph/profile/profile.ts";
import { observeClones } from "./clones.ts";
import { foldRepeats } from "./fold.ts";
import { observeGraphRag, type PackSurvey } from "./graphrag.ts";
import type { Learnt } from "./holders.ts";
import { observeKey } from "./keys.ts";
import type { FindingKind } from "./kinds.ts";
import { LabelTree } from "./labels.ts";
import { squeezed } from "./names.ts";
import type { Observation } from "./observation.ts";
import { compareAcross } from "./pairs/across.ts";
import { compareProperties, type Comparison, joinComparisons } from "./pairs/copies.ts";
import { observeDependencies } from "./pairs/dependency.ts";
import { observeFarPlaces } from "./pairs/far_places.ts";
import { observeOrder } from "./pairs/order.ts";
import { observeCoordinates, observePoints } from "./pairs/origin.ts";
import { observePersonal } from "./personal.ts";
import { observePresence } from "./presence.ts";
import { observeRange, seriesOf } from "./ranges/ranges.ts";
import { isSampled, type Sample, withSamples } from "./sample.ts";
import { bySpelling, observePopulationNames, observeUnlabelled } from "./spelling.ts";
import { observeEndpoints } from "./structure/endpoints.ts";
import { observeLinks } from "./structure/links.ts";
import { observeLoops } from "./structure/loops.ts";
import { observeParallels } from "./structure/parallel.ts";
import { observePaths } from "./structure/paths.ts";
import { type Step, stepsByLabel } from "./structure/steps.ts";
import { observeStubs } from "./stubs.ts";
import type { Subject } from "./subject.ts";
import { observeTwins } from "./twins.ts";
import { holdsEmails, maskedAsEmails } from "./values/emails.ts";
import { type ObservedItems, observeItems } from "./values/items.ts";
import { observeOddForms } from "./values/odd_forms.ts";
import { observeSeparators } from "./values/separators.ts";
import { finishTallies, startTallies, type Tallies } from "./values/read.ts";
import { observeSharedLinks } from "./values/shared_links.ts";
import { observeSpike } from "./values/spikes.ts";
import { observeText } from "./values/text.ts";
import { observeType } from "./values/types.ts";
import { observeVariants } from "./values/variants.ts";

/** What a scan saw. */
export interface Survey {
  profile: Profile;
  observations: Observation[];
  /** What each property's text is like, from which a draft learns what holds today. */
  tallies: Tallies;
  labels: LabelTree;
  /** What the GraphRAG pack made of the graph, if it has one of its layouts. */
  pack?: PackSurvey;
}

/** What the observers of all labels and types share. */
interface Context extends Learnt {
  graph: Graph;
  profile: Profile;
  steps: Map<string, Step[]>;
  /** The names of the labels, after `squeezed`. */
  labelNames: Set<string>;
}

/** A member that is being deleted seems to lack its labels, properties and relationships. */
const FEIGNED_BY_DELETION: FindingKind[] = ["missing", "orphans", "unlabelled", "self_loops"];

/** Everything that looks wrong in a graph. */
export async function observe(graph: Graph): Promise<Survey> {
  const [profile, sets] = await Promise.all([
    profileGraph(graph, { withExtents: true }),
    labelSets(graph),
  ]);
  const labels = new LabelTree(profile.labels, sets);
  const tallies: Tallies = new Map();
  const labelNames = new Set(profile.labels.map(({ name }) => squeezed(name)));
  const context = {
    graph,
    profile,
    labels,
    tallies,
    ceilings: new Map(),
    labelNames,
    steps: stepsByLabel(profile),
  };
  const [ofNodes, ofRels, across, structure, pack] = await Promise.all([
    observeValues(context, profile.labels),
    observeValues(context, profile.types),
    compareAcross(graph, profile),
    observeStructure(context),
    observeGraphRag(graph, labels),
  ]);
  const stands = (it: Observation): boolean => !pack?.supersedes(it);
  const { observations: ofValues, copies } = joinComparisons([ofNodes, ofRels, across]);
  const misnamed = [profile.labels, profile.types].flatMap(observePopulationNames).filter(stands);
  const seen = await Promise.all(
    [...ofValues, ...structure].filter(stands).map((it) => lookAgain(graph, it)),
  );
  // A misspelt label should go, so nothing else about it is worth a person's time.
  const unwanted = new Set(
    misnamed.filter(({ basis }) => typeof basis !== "string" && basis.kind === "name_variants")
      .map(({ population }) => `${population.kind} ${population.name}`),
  );
  const rest = seen.flat().filter(({ population }) =>
    !unwanted.has(`${population.kind} ${population.name}`)
  );
  const folded = await foldRepeats(graph, [...misnamed, ...rest], labels, copies);
  const observations = [...folded, ...pack?.observations ?? []];
  return { profile, observations, tallies, labels, pack };
}

async function lookAgain(graph: Graph, observation: Observation): Promise<Observation[]> {
  const { basis } = observation;
  if (typeof basis === "string" || !FEIGNED_BY_DELETION.includes(basis.kind)) return [observation];
  const offenders = await confirmed(graph, basis.offenders);
  return offenders.count === 0 ? [] : [{ ...observation, basis: { ...basis, offenders } }];
}

async function observeValues(
  context: Context,
  populations: PopulationProfile[],
): Promise<Comparison> {
  const wanted = populations.map((population) => ({
    population,
    properties: context.labels.judgedUnder(population).filter(isSampled),
  }));
  const all = await withSamples(context.graph, wanted, (it) => observeSample(context, it));
  const personal = await observePersonal(context.graph, populations, context);
  return joinComparisons([...all, { observations: personal, copies: [] }]);
}

// Every hypothesis is put to the graph before any is awaited, so that they share one pass.
async function observeSample(context: Context, sample: Sample): Promise<Comparison> {
  const { graph, profile, labels } = context;
  const { population } = sample;
  const judged = labels.judgedUnder(population);
  const tallies = await startTallies(graph, sample);
  const spellings = bySpelling(population.properties);
  // A misspelt property should go too.
  const subjects = judged.filter((it) => spellings.get(squeezed(it.name))![0] === it)
    .map((property) => ({ population, property, tally: tallies.get(property) }));
  const series = subjects.flatMap((subject) => seriesOf(subject, sample) ?? []);
  const tallying = finishTallies(graph, sample, tallies);
  const steps = context.steps.get(population.name) ?? [];
  const items = observeItems(graph, sample);
  const [comparison, ...parts] = await Promise.all([
    compareProperties(graph, sample),
    ...series.map((it) => observeRange(graph, it, context.ceilings)),
    observeOrder(graph, sample, series),
    observeCoordinates(graph, series),
    observeFarPlaces(graph, series),
    observePoints(graph, { population, properties: judged }),
    observeDependencies(graph, sample),
    population.kind === "node" ? observeTwins(graph, sample, steps, profile) : [],
    observeClones(graph, sample),
    observeStubs(graph, sample, labels),
    ...subjects.map((subject) => observeSeparators(graph, subject, sample)),
    items.then(({ observations }) => observations),
    ...subjects.map((it) => tallying.then(() => observeTallied(context, it, sample, items))),
  ]);
  for (const [property, tally] of tallies) context.tallies.set(property, tally);
  return { ...comparison, observations: [...parts.flat(), ...comparison.observations] };
}

async function observeTallied(
  { graph, labels, labelNames }: Context,
  subject: Subject,
  sample: Sample,
  items: Promise<ObservedItems>,
): Promise<Observation[]> {
  const parts = await Promise.all([
    observeType(subject, sample),
    observeText(subject, labels),
    observeVariants(graph, subject),
    observeOddForms(graph, subject, sample),
    observeSharedLinks(subject),
    observeSpike(graph, subject, sample),
    observeKey(graph, subject, sample, labelNames),
  ]);
  const { emailLists } = await items;
  const areEmails = holdsEmails(subject) || emailLists.has(subject.property.name);
  return areEmails ? maskedAsEmails(parts.flat()) : parts.flat();
}

async function observeStructure(
  { graph, profile, labels, steps }: Context,
): Promise<Observation[]> {
  const degrees = Map.groupBy(profile.degrees, ({ label }) => label);
  const degreesOfTypes = new Map(degrees.get(null)?.map((it) => [it.type, it]));
  const degreesOver = Map.groupBy(profile.degrees, ({ type }) => type);
  const patterns = Map.groupBy(profile.patterns, ({ type }) => type);
  const parts = await Promise.all([
    observeUnlabelled(profile, labels),
    ...[...profile.labels, ...profile.types].map((it) => observePresence(graph, it, labels)),
    ...profile.labels.map((it) => observeLinks(it, (name) => degrees.get(name) ?? [], labels)),
    observePaths(graph, profile.labels, steps),
    ...profile.types.flatMap((type) => [
      observeEndpoints(graph, type, patterns.get(type.name) ?? [], labels),
      observeParallels(graph, type, degreesOver.get(type.name) ?? []),
      observeLoops(type, degreesOfTypes.get(type.name)),
    ]),
  ]);
  return parts.flat();
}
