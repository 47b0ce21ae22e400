import * as z from "zod";
import type {
  Baseline,
  StoredDefinition,
  StoredPopulation,
} from "../../results/baseline/baseline.ts";
import { meaningOfDefinition } from "../../results/baseline/diff.ts";
import { byCodePoint } from "../../values/compare.ts";
import { raw } from "../../graph/cypher.ts";
import { indexesOf } from "../../graph/definitions.ts";
import type { Graph } from "../../graph/graph.ts";
import { sizesOf } from "../../graph/measure/sizes.ts";
import { profilePopulations } from "../../graph/profile/profile.ts";
import { storedDefinitions } from "./definitions.ts";
import { defineMetric, type DriftMetric } from "./metric.ts";

type Schema = Pick<Baseline, "labels" | "relationship_types" | "constraints" | "indexes">;

/** The names of some things, by what makes two of them the same. */
type Items = Map<string, string>;

const NO_SCHEMA: Schema = { labels: [], relationship_types: [], constraints: [], indexes: [] };

/** An empty list fits any type of list, so one that appears changes no type. */
const EMPTY_LIST = "LIST<NOTHING>";

const QUERY = raw(`MATCH (n) UNWIND labels(n) AS label UNWIND keys(n) AS key
RETURN DISTINCT label, key, valueType(n[key]) AS type`);

async function schemaOf(graph: Graph): Promise<Schema> {
  const populations = async (kind: "node" | "rel"): Promise<StoredPopulation[]> =>
    await profilePopulations(graph, kind, await sizesOf(graph, kind));
  const [labels, relationship_types, indexes] = await Promise.all([
    populations("node"),
    populations("rel"),
    indexesOf(graph),
  ]);
  return {
    labels,
    relationship_types,
    constraints: storedDefinitions(graph.catalog.constraints),
    indexes: storedDefinitions(indexes),
  };
}

/** The types of each property, by `Label.key`. */
function propertiesOf(populations: StoredPopulation[]): Map<string, string> {
  const escaped = (part: string): string => part.replace(/[.\\]/g, "\\$&");
  return new Map(
    populations.filter(({ count }) => count > 0).flatMap((population) =>
      population.properties.map(({ name, types }) => [
        `${escaped(population.name)}.${escaped(name)}`,
        Object.keys(types).filter((type) => type !== EMPTY_LIST).sort().join(),
      ])
    ),
  );
}

function inventoryOf(schema: Schema): Record<string, Items> {
  const byName = (names: Iterable<string>): Items => new Map([...names].map((it) => [it, it]));
  const present = (populations: StoredPopulation[]): Items =>
    byName(populations.filter(({ count }) => count > 0).map(({ name }) => name));
  const byMeaning = (definitions: StoredDefinition[]): Items =>
    new Map(definitions.map((it) => [meaningOfDefinition(it), it.name]));
  // The index behind a constraint has its name, and is no change of its own.
  const backing = new Set(schema.constraints.map(({ name }) => name));
  return {
    label: present(schema.labels),
    relationship_type: present(schema.relationship_types),
    property: byName(propertiesOf(schema.labels).keys()),
    relationship_property: byName(propertiesOf(schema.relationship_types).keys()),
    constraint: byMeaning(schema.constraints),
    index: byMeaning(schema.indexes.filter(({ name }) => !backing.has(name))),
  };
}

function addedAndRemoved(before: Schema, now: Schema): string[] {
  const only = (a: Items, b: Items): string[] =>
    [...a].filter(([same]) => !b.has(same)).map(([, name]) => name).sort(byCodePoint);
  const old = inventoryOf(before);
  return Object.entries(inventoryOf(now)).flatMap(([what, items]) => [
    ...only(items, old[what]).map((name) => `${what}_added:${name}`),
    ...only(old[what], items).map((name) => `${what}_removed:${name}`),
  ]);
}

function retyped(before: Schema, now: Schema): string[] {
  const parts = [["property", "labels"], ["relationship_property", "relationship_types"]] as const;
  return parts.flatMap(([what, key]) => {
    const old = propertiesOf(before[key]);
    return [...propertiesOf(now[key])]
      .filter(([name, types]) => types && old.get(name) && old.get(name) !== types)
      .map(([name]) => `${what}_type_changed:${name}`);
  });
}

export const schemaInventory: DriftMetric = defineMetric({
  name: "schema_inventory",
  description: "The number of labels, relationship types, properties, constraints and indexes " +
    "that were added or removed, and of properties whose types changed. In the baseline it is 0, " +
    "so limit it with `max`.",
  target: z.strictObject({}),
  stored: () => 0,
  async measure(_, graph, baseline) {
    const before = baseline ?? NO_SCHEMA;
    const now = await schemaOf(graph);
    // GraphCheck records the type of one node, which says nothing of the others.
    const ids = [...addedAndRemoved(before, now), ...baseline?.rounded ? [] : retyped(before, now)];
    const elements = ids.map((id) => ({
      kind: "aggregate" as const,
      id,
      labels: null,
      type: null,
    }));
    return { value: elements.length, query: QUERY, elements };
  },
});
