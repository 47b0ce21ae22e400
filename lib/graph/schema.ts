import { inBatches, SMALL } from "./profile/batches.ts";
import {
  patternsAmong,
  patternsFromCounts,
  profilePatterns,
  type RelPatternCount,
} from "./profile/patterns.ts";
import type { PropertyProfile } from "./profile/layout.ts";
import { glanceAtProperties, profileMembers } from "./profile/properties.ts";
import type { Cypher } from "./cypher.ts";
import type { SchemaEntry } from "./catalog.ts";
import type { Graph } from "./graph.ts";
import type { Population } from "./population.ts";
import { type Sized, sizesOf } from "./measure/sizes.ts";
import { firstMembers } from "./measure/members.ts";

/** How many of the first members of a large label or type are read before all are attempted. */
const GLANCE = 5000;

/** How long after the start the attempt to read every member is given up. */
const WHOLE_MS = 1200;

/** How long after the start even reading the first members is given up. */
const GLANCE_MS = 10_000;

/** More members than any server reads within `WHOLE_MS`. */
const HOPELESS = 3_000_000;

const SCHEMAS = { node: "node", rel: "relationship" } as const;

/** A label or type. With `sampled`, its columns are those of only that many members. */
export interface GraphTable {
  schema: "node" | "relationship";
  table: string;
  columns: { name: string; type: string; nullable: boolean }[];
  count: number;
  sampled?: number;
}

/** A pattern that occurs. If it is `sampled`, its type may have others, and it has no count. */
export type GraphPattern = Omit<RelPatternCount, "count"> & { count?: number; sampled?: true };

/** The labels and types of a graph, its constraints, and the patterns that occur in it. */
export interface GraphSchema {
  tables: GraphTable[];
  constraints: { schema: string; table: string; type: string; properties: string[] }[];
  patterns: GraphPattern[];
}

/** A population, and what has been read of it so far. */
interface Described extends Sized {
  kind: Population["kind"];
  /** How many members `properties` is from. */
  read: number;
  properties: PropertyProfile[];
  patterns: GraphPattern[];
}

/** Describes a graph within a time budget. The caller must stop the queries that are left. */
export async function describeGraph(
  graph: Graph,
  schema: string | undefined,
  wholeMs = WHOLE_MS,
): Promise<GraphSchema> {
  const started = performance.now();
  const kinds = (["node", "rel"] as const)
    .filter((kind) => schema === undefined || schema === SCHEMAS[kind]);
  const byKind = await Promise.all(
    kinds.map(async (kind) =>
      (await sizesOf(graph, kind)).map((it): Described => ({
        ...it,
        kind,
        read: 0,
        properties: [],
        patterns: [],
      }))
    ),
  );
  const populations = byKind.flat();
  const glances = byKind.flatMap(inBatches).map((batch) =>
    batch[0].count < SMALL ? readWhole(graph, batch) : glanceAt(graph, batch[0])
  );
  await until(started + GLANCE_MS, Promise.all(glances));
  const large = populations.filter(({ read, count }) => read < count && count < HOPELESS);
  if (performance.now() < started + wholeMs) {
    await until(started + wholeMs, readInTurn(graph, large.sort((a, b) => a.count - b.count)));
  }
  return {
    tables: populations.map(tableOf),
    constraints: graph.catalog.constraints.filter(({ kind }) => kinds.includes(kind)).map(
      constraintOf,
    ),
    patterns: populations.flatMap(({ patterns }) => patterns),
  };
}

/** Waits for the work or the deadline, whichever comes first. The work is not stopped. */
async function until(deadline: number, work: Promise<unknown>): Promise<void> {
  const late = Promise.withResolvers<void>();
  const timer = setTimeout(late.resolve, Math.max(0, deadline - performance.now()));
  await Promise.race([work, late.promise]).finally(() => clearTimeout(timer));
}

// One at a time, so that some are finished when the time runs out.
async function readInTurn(graph: Graph, populations: Described[]): Promise<void> {
  for (const population of populations) await readWhole(graph, [population]);
}

async function readWhole(graph: Graph, batch: Described[]): Promise<void> {
  const [{ kind }] = batch;
  const [members, patterns] = await Promise.all([
    profileMembers(graph, kind, batch),
    kind === "rel" ? profilePatterns(graph, batch) : [],
  ]);
  for (const population of batch) {
    population.read = population.count;
    population.properties = members.get(population.name)!.properties;
    population.patterns = patterns.filter(({ type }) => type === population.name);
  }
}

async function glanceAt(graph: Graph, population: Described): Promise<void> {
  const first = firstMembers(population, GLANCE);
  const [properties, patterns] = await Promise.all([
    glanceAtProperties(graph, population, GLANCE),
    population.kind === "rel" ? glanceAtPatterns(graph, population, first) : [],
  ]);
  Object.assign(population, { read: GLANCE, properties, patterns });
}

async function glanceAtPatterns(
  graph: Graph,
  type: Described,
  first: Cypher,
): Promise<GraphPattern[]> {
  const exact = await patternsFromCounts(graph, type);
  if (exact) return exact;
  const seen = await patternsAmong(graph, [first], GLANCE);
  return seen.map(({ count: _, ...pattern }) => ({ ...pattern, sampled: true }));
}

function tableOf({ kind, name, count, read, properties }: Described): GraphTable {
  const columns = properties.map(({ name, types, count }) => (
    { name, type: Object.keys(types).join(" | "), nullable: count < read }
  ));
  return {
    schema: SCHEMAS[kind],
    table: name,
    count,
    ...read < count && { sampled: read },
    columns,
  };
}

function constraintOf(
  { kind, labelsOrTypes: [table], type, properties }: SchemaEntry,
): GraphSchema["constraints"][number] {
  return { schema: SCHEMAS[kind], table, type, properties };
}
