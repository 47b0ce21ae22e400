// Whole members, from which a scan forms its hypotheses. No count is taken from a partial sample.

import { type Cypher, cypher, raw } from "../graph/cypher.ts";
import type { Graph } from "../graph/graph.ts";
import { hasAny, populationNames } from "../graph/measure/members.ts";
import { drawn } from "../graph/measure/sampling.ts";
import { addTo, totalOf } from "../graph/measure/totals.ts";
import { member } from "../graph/population.ts";
import { matchAny } from "../graph/profile/batches.ts";
import type { PopulationProfile } from "../graph/profile/profile.ts";
import type { PropertyProfile } from "../graph/profile/layout.ts";
import { isMap, TimeValue, type Value } from "../values/value.ts";
import { abridged, doubtfulItems } from "./values/formats.ts";

/** A label or type, and those of its properties that are to be read. */
export interface Wanted {
  population: PopulationProfile;
  properties: PropertyProfile[];
}

/** Some members of a label or type. */
export interface Sample extends Wanted {
  /** Whether it has every member. */
  whole: boolean;
  ids: bigint[];
  /**
   * For each property, its value on each of `ids`, or null. Long text is abridged, a list has only
   * its doubtful items, and what a scan does not judge is null.
   */
  columns: Map<PropertyProfile, Value[]>;
}

/** How many members a draw takes. */
const SAMPLE_SIZE = 2000;
/** Labels or types that are read whole share a query, up to these limits. */
const BATCH = { names: 64, values: 100_000 };

/** Whether a property has values that a sample shows. An embedding has none, and is never fetched. */
export function isSampled({ types }: PropertyProfile): boolean {
  return Object.keys(types).some((type) =>
    /STRING|^(INTEGER|FLOAT|BOOLEAN)|^[A-Z ]*DATE/.test(type)
  );
}

/** Samples each of some labels, or of some types, and gives each sample to `use` as it arrives. */
export async function withSamples<T>(
  graph: Graph,
  all: Wanted[],
  use: (sample: Sample) => Promise<T>,
): Promise<T[]> {
  const isSmall = ({ population }: Wanted): boolean => population.count <= SAMPLE_SIZE;
  const reads = [
    ...all.filter((it) => !isSmall(it)).map(async (it) => [await drawSample(graph, it)]),
    ...inBatches(all.filter(isSmall)).map((batch) => readWhole(graph, batch)),
  ];
  // Nothing but `use` may hold on to a sample, or all would be in memory at once.
  const used = reads.splice(0).map((read) => read.then((samples) => Promise.all(samples.map(use))));
  return (await Promise.all(used)).flat();
}

/** A draw from all members or, with `onlyHolders`, from those that have one of the properties. */
export async function drawSample(
  graph: Graph,
  wanted: Wanted,
  onlyHolders = false,
): Promise<Sample> {
  const { population, properties } = wanted;
  const sample = emptySample(wanted, false);
  if (properties.length === 0) return sample;
  const names = properties.map(({ name }) => name);
  const members = drawn(graph, {
    population,
    conditions: onlyHolders ? [hasAny(population, names)] : [],
    total: onlyHolders ? Math.min(population.count, totalOf(properties)) : population.count,
    size: SAMPLE_SIZE,
  }, 0n);
  const x = member(population);
  await graph.stream(
    cypher`${members}\nRETURN id(${x}), ${sampledValues(x, cypher`${names}`)}`,
    ([id, values]) => addMember(sample, id as bigint, values as Value[]),
  );
  return sample;
}

function inBatches(all: Wanted[]): Wanted[][] {
  const batches: Wanted[][] = [];
  let values = Infinity;
  for (const wanted of all) {
    if (values > BATCH.values || batches.at(-1)!.length === BATCH.names) {
      batches.push([]);
      values = 0;
    }
    batches.at(-1)!.push(wanted);
    values += wanted.population.count * wanted.properties.length;
  }
  return batches;
}

async function readWhole(graph: Graph, batch: Wanted[]): Promise<Sample[]> {
  const samples = batch.map((wanted) => emptySample(wanted, true));
  const read = samples.filter(({ properties }) => properties.length > 0);
  if (read.length === 0) return samples;
  const { kind } = read[0].population;
  const x = member({ kind });
  const places = Object.fromEntries(read.map((it, index) => [it.population.name, BigInt(index)]));
  const keys = read.map(({ properties }) => properties.map(({ name }) => name));
  await graph.stream(
    cypher`${matchAny(kind, read.map(({ population }) => population))}
UNWIND [name IN ${populationNames({ kind })} | ${places}[name]] AS place
WITH ${x}, place WHERE place IS NOT NULL
RETURN place, id(${x}), ${sampledValues(x, cypher`${keys}[place]`)}`,
    ([place, id, values]) => addMember(read[Number(place)], id as bigint, values as Value[]),
  );
  return samples;
}

/** The values under some keys of an element, as a list. Pass each through {@linkcode fromSampled}. */
export function sampledValues(element: Cypher, keys: Cypher): Cypher {
  const v = raw("v");
  // The driver is slow to decode a zoned time, so it travels as text.
  return cypher`[v IN [key IN ${keys} | ${element}[key]] | CASE
  WHEN v IS NULL THEN null
  WHEN v IS :: STRING THEN ${abridged(v)}
  WHEN v IS :: INTEGER | FLOAT | BOOLEAN | DATE | LOCAL DATETIME THEN v
  WHEN v IS :: ZONED DATETIME THEN {zoned: toString(v)}
  WHEN v IS :: LIST<STRING> THEN ${doubtfulItems(v)} END]`;
}

/** A value as it is stored, from the form in which it travelled. */
export function fromSampled(value: Value): Value {
  return isMap(value) ? new TimeValue("datetime", value.zoned as string) : value;
}

function emptySample(wanted: Wanted, whole: boolean): Sample {
  return { ...wanted, whole, ids: [], columns: new Map(wanted.properties.map((it) => [it, []])) };
}

function addMember({ ids, properties, columns }: Sample, id: bigint, values: Value[]): void {
  ids.push(id);
  properties.forEach((property, index) => columns.get(property)!.push(fromSampled(values[index])));
}

/** The chance that two of some values, taken at random, are the same. Nulls are left out. */
export function chanceOfMatch(values: Value[]): number {
  const counts = countsOf(values);
  const size = counts.values().reduce((sum, count) => sum + count, 0);
  const matches = counts.values().reduce((sum, count) => sum + count * (count - 1), 0);
  return size < 2 ? 1 : matches / (size * (size - 1));
}

/** The share of distinct ones among some values. Nulls are left out. */
export function distinctShare(values: Value[]): number {
  return countsOf(values).size / Math.max(1, values.filter((it) => it !== null).length);
}

/** The same for two sampled values only if they are equal. */
export function identityOf(value: Value): Value {
  if (typeof value === "number" && Number.isInteger(value)) return BigInt(value);
  return value instanceof TimeValue ? `\0${value.text}` : value;
}

/** How often each of some sampled values occurs, by {@linkcode identityOf}. Nulls are left out. */
export function countsOf(values: Value[]): Map<Value, number> {
  const counts = new Map<Value, number>();
  for (const value of values) if (value !== null) addTo(counts, identityOf(value), 1);
  return counts;
}
