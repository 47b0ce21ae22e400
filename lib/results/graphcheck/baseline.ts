// GraphCheck's baselines. We call them rounded, as they keep coverage only to two decimals.
import * as z from "zod";
import type { Baseline, StoredDegrees, StoredPopulation } from "../baseline/baseline.ts";
import { definition, size, time } from "../baseline/schema.ts";

/** The versions that GraphCheck writes. */
export const ROUNDED_VERSIONS = ["1.0", "1.1"] as const;

const counted = z.lazy(() =>
  z.object({
    name: z.string(),
    count: size,
    properties: z.array(z.object({ name: z.string(), type: z.string() })).default([]),
  })
);

const coverage = z.lazy(() =>
  z.object({
    owner: z.enum(["node", "relationship"]),
    owner_name: z.string(),
    property: z.string(),
    coverage: z.number().min(0).max(100),
  })
);

const degree = z.lazy(() =>
  z.object({
    label: z.string().nullable().default(null),
    type: z.string().nullable().default(null),
    quantile: z.enum(["p50", "p95", "max"]),
    direction: z.enum(["in", "out", "both"]),
    value: z.number().min(0),
  })
);

/** A baseline of version 1.0 or 1.1, in the shape of ours. */
export const roundedSchema: z.ZodType<Baseline> = z.lazy(() =>
  z.object({
    schema_version: z.enum(ROUNDED_VERSIONS),
    status: z.enum(["complete", "partial"]),
    partial_reason: z.string().nullable(),
    target: z.object({ database: z.string() }),
    metadata: z.object({ generated_at: time, graphcheck_version: z.string() }),
    schema: z.object({
      labels: z.array(counted),
      relationship_types: z.array(counted),
      constraints: z.array(definition),
      indexes: z.array(definition),
    }),
    statistics: z.object({
      node_count: size,
      relationship_count: size,
      property_coverage: z.array(coverage),
      degree_distribution: z.array(degree).nullish(),
    }),
  }).transform(({ schema, statistics, ...file }) => {
    const covered = (owner: string): z.output<typeof coverage>[] =>
      statistics.property_coverage.filter((it) => it.owner === owner);
    return {
      schema_version: file.schema_version,
      ...file.metadata,
      database: file.target,
      nodes: statistics.node_count,
      relationships: statistics.relationship_count,
      labels: populationsOf(schema.labels, covered("node")),
      relationship_types: populationsOf(schema.relationship_types, covered("relationship")),
      patterns: [],
      degrees: degreesOf(statistics.degree_distribution ?? []),
      constraints: schema.constraints,
      indexes: schema.indexes,
      rounded: true,
      partialReason: file.status === "partial" ? file.partial_reason ?? "it is partial" : null,
    };
  })
);

function populationsOf(
  populations: z.output<typeof counted>[],
  coverages: z.output<typeof coverage>[],
): StoredPopulation[] {
  const byPopulation = Map.groupBy(coverages, (it) => it.owner_name);
  return populations.map(({ name, count, properties }) => {
    const types = new Map(properties.map((it) => [it.name, it.type]));
    return {
      name,
      count,
      properties: (byPopulation.get(name) ?? []).map(({ property, coverage }) => {
        const type = types.get(property) ?? "unknown";
        const known = type === "unknown" ? {} : { [type]: 1 };
        return { name: property, count: coverage * count / 100, types: known };
      }),
    };
  });
}

function degreesOf(values: z.output<typeof degree>[]): StoredDegrees[] {
  const pairs = new Map<string, StoredDegrees>();
  for (const { label, type, direction, quantile, value } of values) {
    const pair = pairs.getOrInsert(JSON.stringify([label, type]), { label, type });
    pair[direction] = { ...pair[direction], [quantile]: value };
  }
  return [...pairs.values()];
}
