import type { Estimate } from "../../results/results.ts";
import { type Cypher, cypher } from "../cypher.ts";

/** {@linkcode shuffled} gives integers below this. */
export const SHUFFLE_RANGE = 2_147_483_647n;

/** A repeatable random integer for an element. A plain stride would follow the order of loading. */
export function shuffled(element: Cypher, seed: bigint): Cypher {
  const [range, offset] = [SHUFFLE_RANGE, seed % SHUFFLE_RANGE];
  const first = cypher`((id(${element}) % ${range} * 1103515245 + ${offset}) % ${range})`;
  return cypher`((${first} * ${first} % ${range} * ${first} + ${offset}) % ${range})`;
}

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
