import { cypher } from "../cypher.ts";
import type { SchemaEntry } from "../catalog.ts";
import type { Graph } from "../graph.ts";
import { matchAll, member, type Population } from "../population.ts";
import { confirmed } from "../measure/confirm.ts";
import type { DegreeProfile } from "./degree_tally.ts";
import { profileDegrees } from "./degrees.ts";
import { profilePatterns, type RelPatternCount } from "./patterns.ts";
import type { Extents } from "./extents.ts";
import type { PropertyProfile, SeenMembers } from "./layout.ts";
import { profileMembers } from "./properties.ts";
import { profileSizes } from "./sizes.ts";
import { indexesOf } from "../definitions.ts";
import type { Sized } from "../measure/sizes.ts";

/** A label or relationship type that has members. */
export interface PopulationProfile extends Sized {
  kind: Population["kind"];
  properties: PropertyProfile[];
  /** How far its numbers and times reach, for the properties that were measured. */
  extents?: Extents;
}

/** The exact shape of a graph. It holds no stored value, but for `extents`. */
export interface Profile {
  nodes: number;
  relationships: number;
  labels: PopulationProfile[];
  types: PopulationProfile[];
  patterns: RelPatternCount[];
  degrees: DegreeProfile[];
  constraints: SchemaEntry[];
  indexes: SchemaEntry[];
}

/** What to profile. */
export interface ProfileOptions {
  /** One label or type, with its relationships, in place of the whole graph. */
  only?: Population;
  /** Also measures the extents that cost little. */
  withExtents?: boolean;
}

/** Measures a graph. The server does the counting, so memory follows only the schema. */
export async function profileGraph(
  graph: Graph,
  { only, withExtents }: ProfileOptions = {},
): Promise<Profile> {
  const { nodes, relationships, constraints } = graph.catalog;
  const [labelSizes, typeSizes] = await Promise.all([
    profileSizes(graph, "node"),
    profileSizes(graph, "rel"),
  ]);
  const chosen = (kind: Population["kind"], sizes: Sized[]): Sized[] =>
    sizes.filter(({ name }) => !only || (only.kind === kind && only.name === name));
  const linking = only?.kind === "rel" ? chosen("rel", typeSizes) : typeSizes;
  const patterning = profilePatterns(graph, linking);
  const readDegrees = (patterns: RelPatternCount[]): Promise<DegreeProfile[]> => {
    const ends = new Set(patterns.flatMap(({ from, to }) => [from, to]));
    const linked = only?.kind === "rel"
      ? labelSizes.filter(({ name }) => ends.has(name))
      : chosen("node", labelSizes);
    return profileDegrees(graph, linked, linking, patterns);
  };
  const [labels, types, patterns, degrees, indexes] = await Promise.all([
    profilePopulations(graph, "node", chosen("node", labelSizes), withExtents),
    profilePopulations(graph, "rel", chosen("rel", typeSizes), withExtents),
    patterning,
    patterning.then(readDegrees),
    indexesOf(graph),
  ]);
  return { nodes, relationships, labels, types, patterns, degrees, constraints, indexes };
}

/** The size and the properties of each of some labels, or of some types. */
export async function profilePopulations(
  graph: Graph,
  kind: Population["kind"],
  populations: Sized[],
  withExtents = false,
): Promise<PopulationProfile[]> {
  // The count is that of the read which saw the properties, so that their coverage is right.
  const members = await profileMembers(graph, kind, populations, withExtents);
  const profiles = await Promise.all(populations.map(async ({ name }) => {
    const seen = members.get(name)!;
    const count = await countExisting(graph, { kind, name }, seen);
    return {
      kind,
      name,
      count,
      properties: seen.properties,
      ...withExtents && { extents: seen.extents },
    };
  }));
  return profiles.filter(({ count }) => count > 0);
}

// A member that is being deleted seems to have no properties, which would lower every coverage.
async function countExisting(
  graph: Graph,
  population: Population,
  seen: SeenMembers,
): Promise<number> {
  if (seen.properties.length === 0) return seen.count;
  const x = member(population);
  const query = cypher`${matchAll(population)} WHERE size(keys(${x})) = 0 WITH ${x}, null AS value`;
  const bare = await confirmed(graph, { population, count: seen.bare, query });
  return seen.count - seen.bare + bare.count;
}
