// A bounded, repeatable sample of each label and type, from which distributions are estimated.
import { dimensionOfVector, isOfCypherType } from "../conditions/types.ts";
import { type Cypher, cypher, raw } from "../cypher.ts";
import type { Graph } from "../graph.ts";
import { matchAll, member, type Population } from "../population.ts";
import { MISREAD } from "../../values/damaged_text.ts";
import type { Value } from "../../values/value.ts";
import { populationNames } from "../measure/members.ts";
import type { Sized } from "../measure/sizes.ts";
import { totalOf } from "../measure/totals.ts";
import { matchAny, NAMES_PER_BATCH } from "./batches.ts";

/** A population up to this size is read whole. Of a larger one, half this many or more are. */
export const SAMPLE_SIZE = 2000;
/** Populations share a query until it has about this many rows. */
const ROWS_PER_BATCH = 20_000;
/** Of longer text, the server sends only this many characters: half from each end. */
const EXCERPT = 64;

/** A population of this size or more also has its newest members read: this share, within bounds. */
const NEWEST = { from: 5000, share: 0.01, min: 100, max: 400 };
/** The search for the newest starts where about this many times as many are left. */
const NEWEST_MARGIN = 4;

// Multiplying by the golden ratio spreads any run or stride of ids evenly, in three operations.
const PRIME = 1_000_003;
const GOLDEN = 618_035;

const COST_OF_SKIPPING = 0.5;
const COST_OF_ROW = 30;

/** What a sample keeps of a text. */
export interface SampledText {
  kind: "text";
  excerpt: string;
  length: number;
  /** Of a text that is longer than its excerpt: whether any part of it is garbled. */
  isGarbled?: boolean;
}

/** What a sample keeps of one value. A list or a `VECTOR` leaves only its length. */
export type SampledValue =
  | SampledText
  | { kind: "number"; value: number | bigint }
  | { kind: "boolean"; value: boolean }
  | { kind: "time"; epochSeconds: number }
  | { kind: "list"; length: number }
  | { kind: "point"; x: number }
  | { kind: "other" };

/** A member in a sample. */
export interface SampledMember {
  id: bigint;
  /** Its labels, or its type. */
  names: string[];
  keys: string[];
  /** One for each key. */
  values: SampledValue[];
}

/** Members of one label or type, in the order of their ids. */
export interface Sample {
  name: string;
  whole: SampledMember[];
  /** Those with the highest ids, which as a rule were written last. Only of a large population. */
  newest?: SampledMember[];
}

const TAGS = { text: 0n, time: 1n, list: 2n, point: 3n, other: 4n };

const ENDS_OF_TEXT = raw(`left(v, ${EXCERPT / 2}) + right(v, ${EXCERPT / 2})`);
const IS_GARBLED = cypher`v =~ ${`(?s).*?(?:${MISREAD.source}).*`}`;
const TEXT = cypher`CASE WHEN size(v) <= ${raw(EXCERPT)} THEN v
    ELSE [${raw(`${TAGS.text}`)}, size(v), ${ENDS_OF_TEXT}, ${IS_GARBLED}] END`;
// Times come as numbers, since the driver is slow to decode a zone.
const COMMON_VALUES = raw(`WHEN v IS :: INTEGER | FLOAT | BOOLEAN THEN v
  WHEN v IS :: ZONED DATETIME THEN [${TAGS.time}, v.epochSeconds]
  WHEN v IS :: DATE THEN [${TAGS.time}, datetime({date: v, timezone: 'Z'}).epochSeconds]
  WHEN v IS :: LOCAL DATETIME THEN [${TAGS.time}, datetime({datetime: v, timezone: 'Z'}).epochSeconds]
  WHEN v IS :: LIST<ANY> THEN [${TAGS.list}, size(v)]
  WHEN v IS :: POINT THEN [${TAGS.point}, v.x]`);
const V = raw("v");
const VALUE = cypher`CASE WHEN v IS NULL THEN [${raw(`${TAGS.other}`)}]
  WHEN v IS :: STRING THEN ${TEXT}
  ${COMMON_VALUES}
  WHEN ${isOfCypherType(V, "VECTOR")} THEN [${raw(`${TAGS.list}`)}, ${dimensionOfVector(V)}]
  WHEN ${isOfCypherType(V, "UUID")} THEN toStringOrNull(v)
  ELSE [${raw(`${TAGS.other}`)}] END`;

/** Samples some labels, or some types. Each sample is let go once `digest` has seen it. */
export async function readSamples<T>(
  graph: Graph,
  kind: Population["kind"],
  populations: Sized[],
  digest: (sample: Sample) => T,
): Promise<T[]> {
  const x = member({ kind });
  const batches = batchesOf(populations).map(async (batch) => {
    const rate = rateOf(batch[0]);
    const place = cypher`id(${x}) % ${raw(PRIME)} * ${raw(GOLDEN)} % ${raw(PRIME)}`;
    const drawn = rate < 1 ? cypher` WHERE ${place} < ${BigInt(Math.ceil(rate * PRIME))}` : raw("");
    const cost = totalOf(batch) * (COST_OF_SKIPPING + rate * COST_OF_ROW);
    const members = await readMembers(graph, kind, cypher`${matchAny(kind, batch)}${drawn}`, cost);
    return await Promise.all(batch.map(async ({ name, count }) => {
      const whole = members.filter(({ names }) => names.includes(name));
      if (count < NEWEST.from || whole.length === 0) return digest({ name, whole });
      return digest({ name, whole, newest: await readNewest(graph, { kind, name }, count, whole) });
    }));
  });
  return (await Promise.all(batches)).flat();
}

// A power of two, so that a growing population keeps the members that were in its sample.
function rateOf({ count }: Sized): number {
  return Math.min(1, 2 ** Math.floor(Math.log2(SAMPLE_SIZE / count)));
}

/** Groups of populations that are drawn at one rate, each worth one query. */
function batchesOf(populations: Sized[]): Sized[][] {
  const batches: Sized[][] = [];
  for (const [rate, alike] of Map.groupBy(populations, rateOf)) {
    let batch: Sized[] = [];
    for (const population of alike) {
      if (batch.length === 0) batches.push(batch);
      batch.push(population);
      // A large population is read alone: a union of labels or types costs more for each member.
      const isFull = population.count >= ROWS_PER_BATCH || batch.length >= NAMES_PER_BATCH ||
        totalOf(batch) * rate >= ROWS_PER_BATCH;
      if (isFull) batch = [];
    }
  }
  return batches;
}

// Sorting a whole population by id is slow, so the sample tells where its last members begin.
function readNewest(
  graph: Graph,
  population: Population,
  count: number,
  whole: SampledMember[],
): Promise<SampledMember[]> {
  const wanted = Math.round(Math.min(NEWEST.max, Math.max(NEWEST.min, count * NEWEST.share)));
  const back = NEWEST_MARGIN * Math.ceil(1 + wanted * whole.length / count);
  const { id: from } = whole[Math.max(0, whole.length - back)];
  const x = member(population);
  const newest = cypher`${matchAll(population)} WHERE id(${x}) >= ${from}
WITH ${x} ORDER BY id(${x}) DESC LIMIT ${BigInt(wanted)}`;
  return readMembers(graph, population.kind, newest, count * COST_OF_SKIPPING);
}

async function readMembers(
  graph: Graph,
  kind: Population["kind"],
  members: Cypher,
  cost: number,
): Promise<SampledMember[]> {
  const x = member({ kind });
  // Members with the same names and keys share a row, so that those are sent once.
  const query = cypher`${members}
WITH ${x}, keys(${x}) AS keys
RETURN ${populationNames({ kind })}, keys,
  collect([id(${x})] + [v IN [key IN keys | ${x}[key]] | ${VALUE}])`;
  const groups = await graph.query(query, cost) as [string[], string[], Value[][]][];
  // A member that is being deleted seems to have no properties.
  const existing = graph.unchanged() ? groups : groups.filter(([, keys]) => keys.length > 0);
  return existing.flatMap(([names, keys, rows]) =>
    rows.map(([id, ...values]) => ({ id: id as bigint, names, keys, values: values.map(decode) }))
  ).sort((a, b) => a.id < b.id ? -1 : 1);
}

function decode(value: Value): SampledValue {
  if (typeof value === "string") return { kind: "text", excerpt: value, length: value.length };
  if (typeof value === "boolean") return { kind: "boolean", value };
  if (!Array.isArray(value)) return { kind: "number", value: value as number | bigint };
  const [tag, figure, excerpt, isGarbled] = value;
  if (tag === TAGS.text) {
    const length = Number(figure);
    return { kind: "text", excerpt: excerpt as string, length, isGarbled: isGarbled as boolean };
  }
  if (tag === TAGS.time) return { kind: "time", epochSeconds: Number(figure) };
  if (tag === TAGS.list) return { kind: "list", length: Number(figure) };
  return tag === TAGS.point ? { kind: "point", x: Number(figure) } : { kind: "other" };
}
