import { createHash } from "node:crypto";
import type { Estimate } from "../../results/results.ts";
import { type Cypher, cypher, raw } from "../cypher.ts";
import type { Graph } from "../graph.ts";
import { member, type Population } from "../population.ts";
import { populationNames } from "./members.ts";

// A prime whose square fits 64 bits: Cypher has no bit operators, and overflow is an error.
const RANGE = 2_147_483_647;

/**
 * A repeatable random integer for an element: a quadratic in its id with random coefficients, so
 * that any three elements are independent. A plain stride would follow the order of loading.
 */
export function shuffled(element: Cypher, seed: bigint): Cypher {
  const digest = createHash("sha256").update(String(seed)).digest();
  const [a, b, c] = [0, 4, 8].map((at) => BigInt(digest.readUInt32BE(at) % RANGE));
  const range = raw(RANGE);
  const x = cypher`(id(${element}) % ${range})`;
  return cypher`((${x} * ${a} + ${b}) % ${range} * ${x} + ${c}) % ${range}`;
}

/** A uniform draw of `size` members, from the `total` that pass `where` and `conditions`. */
export interface Draw {
  population: Population;
  conditions: Cypher[];
  total: number;
  size: number;
}

/** The clauses that bind the members of a draw: all of them, if it is large enough. */
export function drawn(graph: Graph, draw: Draw, seed: bigint): Cypher {
  const { population, conditions, total, size } = draw;
  if (size >= total) return graph.members(population, ...conditions);
  const x = member(population);
  const place = shuffled(x, seed);
  return cypher`${graph.members(population, cypher`${place} < ${limitOf(draw)}`, ...conditions)}
WITH ${x} ORDER BY ${place} LIMIT ${BigInt(size)}`;
}

/** With more labels or types than this, one pass over all members is quicker than a query for each. */
export const MANY_POPULATIONS = 32;

/**
 * The clauses that bind, once each, the members that {@linkcode drawn} binds for any of some draws.
 * These are from labels, or from types, and have the same `conditions`.
 */
export function drawnTogether(graph: Graph, draws: Draw[], seed: bigint): Cypher {
  const [{ population: { kind }, conditions }] = draws;
  const x = member({ kind });
  const limits = Object.fromEntries(draws.map((it) => [it.population.name, limitOf(it)]));
  // A smaller draw takes its whole population, which this size allows too.
  const size = BigInt(Math.max(...draws.map((it) => it.size)));
  return cypher`${graph.members({ kind }, ...conditions)}
UNWIND ${populationNames({ kind })} AS name
WITH ${x}, name, ${shuffled(x, seed)} AS place WHERE place < ${limits}[name]
WITH ${x}, name ORDER BY place
WITH name, collect(${x})[..${size}] AS members
UNWIND members AS ${x}
WITH DISTINCT ${x}`;
}

// Only a few more than are wanted get read and sorted. The margin is six standard deviations.
function limitOf({ size, total }: Draw): bigint {
  return BigInt(Math.ceil((size + 6 * Math.sqrt(size) + 30) / total * RANGE));
}

/** The standard deviations on each side of a 95% interval. */
const Z = 1.959963984540054;

/** The Wilson interval of the share of hits. Undefined if the sample is the whole population. */
export function estimateOf(hits: number, size: number, population: number): Estimate | undefined {
  if (size >= population) return undefined;
  const share = hits / size;
  const centre = share + Z * Z / (2 * size);
  const spread = Z * Math.sqrt(share * (1 - share) / size + Z * Z / (4 * size * size));
  const scale = 1 + Z * Z / size;
  const low = hits === 0 ? 0 : (centre - spread) / scale;
  const high = hits === size ? 1 : (centre + spread) / scale;
  return { sample_size: size, population, confidence: 0.95, ci: [low, high] };
}
