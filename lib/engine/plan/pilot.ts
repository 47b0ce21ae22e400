import { type Cypher, cypher } from "../../rules/cypher.ts";
import { type Catalog, matchAll, member, type Population } from "../../rules/graph.ts";
import type { Value } from "../../values/value.ts";
import { countingPass } from "./counting_pass.ts";
import type { Flag } from "./flags.ts";
import type { Layout } from "./reading.ts";

const SAMPLE = 128;
const MAX_SEEKS = 2048;

/** What a sample suggests. It decides how a scan is done, and never what it finds. */
export interface Forecast {
  layout: Layout;
  /** The share of the members that raise each flag. */
  shares: number[];
}

/** Tries flags on a few members of a population that has `size`. */
export async function pilot(
  population: Population,
  flags: Flag[],
  size: number,
  { nodes, relationships }: Catalog,
  fetch: (query: Cypher) => Promise<Value[][]>,
): Promise<Forecast> {
  const x = member(population);
  const pass = countingPass(population, flags, undefined, [
    cypher`count(*), avg(size(keys(${x})))`,
    cypher`collect(DISTINCT [key IN keys(${x})
  WHERE coalesce(size(toStringOrNull(${x}[key])) > 100, true)])`,
  ]);
  // New members may be unlike old ones, so the golden ratio spreads the sample over all ids. The
  // first few members stand in if it misses the population.
  const all = population.kind === "node" ? nodes : relationships;
  const seeks = BigInt(Math.min(MAX_SEEKS, Math.ceil(SAMPLE * all / size)));
  const rows = await fetch(
    cypher`WITH [i IN range(1, ${seeks}) | toInteger(i * 0.6180339887 % 1 * ${all})] +
  COLLECT { ${matchAll(population)} RETURN id(${x}) LIMIT 16 } AS \`the sample\`
${pass.query([cypher`id(${x}) IN \`the sample\``])}`,
  );
  const [[, sampled, keys, large]] = rows as [[Value, bigint, number, string[][]]];
  return {
    layout: { keys, large: new Set(large.flat()) },
    shares: pass.raised(rows).map(({ count }) => count / Number(sampled)),
  };
}
