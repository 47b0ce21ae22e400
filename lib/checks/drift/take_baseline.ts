import { timestamp } from "../../results/assemble.ts";
import {
  BASELINE_VERSION,
  type BaselineFile,
  type StoredDegrees,
  type StoredLinks,
  type StoredPopulation,
  type StoredSample,
} from "../../results/baseline/baseline.ts";
import { baselinesOf, storeBaseline } from "../../results/baseline/store.ts";
import { pinnedBaseline } from "../../results/baseline/pins.ts";
import type { Graph } from "../../graph/graph.ts";
import type { Population } from "../../graph/population.ts";
import type { Sized } from "../../graph/measure/sizes.ts";
import { profileSizes } from "../../graph/profile/sizes.ts";
import { readSamples } from "../../graph/profile/samples.ts";
import { spreadOfHistogram } from "./sample/spread.ts";
import { summarizeSample } from "./sample/summarize.ts";
import type { DatabaseIdentity } from "../../results/results.ts";
import { storedDefinitions } from "../../rules/drift/definitions.ts";
import { quantilesOf } from "../../graph/measure/histogram.ts";
import { byCodePoint } from "../../values/compare.ts";
import { VERSION } from "../../version.ts";
import { type DegreeProfile, WAYS } from "../../graph/profile/degree_tally.ts";
import { type PopulationProfile, type Profile, profileGraph } from "../../graph/profile/profile.ts";

/** Measures a graph as a baseline holds it: all of it, or `only` one label or type. */
export async function measureBaseline(
  graph: Graph,
  database: DatabaseIdentity,
  only?: Population,
): Promise<BaselineFile> {
  const [profile, samples] = await Promise.all([
    profileGraph(graph, { only }),
    samplesOf(graph, only),
  ]);
  return { ...baselineOf(profile, database), samples };
}

/** Stores a baseline of a graph that has been profiled and returns its path, unless there is one. */
export async function storeFirstBaseline(
  artifactsDir: string,
  graph: Graph,
  profile: Profile,
  database: DatabaseIdentity,
): Promise<string | undefined> {
  const existing = pinnedBaseline(artifactsDir, database) ??
    baselinesOf(artifactsDir, database).next().value;
  if (existing) return undefined;
  const samples = await samplesOf(graph);
  return storeBaseline(artifactsDir, { ...baselineOf(profile, database), samples });
}

async function samplesOf(graph: Graph, only?: Population): Promise<StoredSample[]> {
  const kinds = only ? [only.kind] : ["node", "rel"] as const;
  const isChosen = ({ name }: Sized): boolean => !only || name === only.name;
  const byKind = await Promise.all(kinds.map(async (kind) => {
    const populations = (await profileSizes(graph, kind)).filter(isChosen);
    const samples = await readSamples(graph, kind, populations, (it) => summarizeSample(kind, it));
    return samples.sort((a, b) => byCodePoint(a.name, b.name));
  }));
  return byKind.flat();
}

/** A profile as a baseline taken now. Its order is fixed, so that a committed one diffs well. */
export function baselineOf(profile: Profile, database: DatabaseIdentity): BaselineFile {
  const order = ({ label, type }: DegreeProfile): string => `${label ?? ""}\0${type ?? ""}`;
  const degrees = profile.degrees.toSorted((a, b) => byCodePoint(order(a), order(b)));
  return {
    schema_version: BASELINE_VERSION,
    generated_at: timestamp(new Date()),
    graphcheck_version: VERSION,
    database,
    nodes: profile.nodes,
    relationships: profile.relationships,
    labels: profile.labels.map(toStored),
    relationship_types: profile.types.map(toStored),
    patterns: profile.patterns,
    degrees: degrees.map(storedDegrees),
    constraints: storedDefinitions(profile.constraints),
    indexes: storedDefinitions(profile.indexes),
    links: degrees.flatMap(storedLinks),
  };
}

function toStored({ name, count, properties }: PopulationProfile): StoredPopulation {
  return { name, count, properties };
}

function storedDegrees(degrees: DegreeProfile): StoredDegrees {
  const ways = WAYS.map((way) => [way, quantilesOf(degrees[way])] as const)
    .filter(([, { max }]) => max > 0);
  return { label: degrees.label, type: degrees.type, ...Object.fromEntries(ways) };
}

function storedLinks(degrees: DegreeProfile): StoredLinks[] {
  const { label, type } = degrees;
  if (label === null || type === null) return [];
  return (["out", "in"] as const).flatMap((direction) => {
    const bars = [...degrees[direction]].filter(([degree]) => degree > 0);
    const linked = bars.reduce((sum, [, count]) => sum + count, 0);
    if (linked === 0) return [];
    const nodes = linked + (degrees[direction].get(0) ?? 0);
    return { label, type, direction, nodes, linked, spread: spreadOfHistogram(bars) };
  });
}
