import type { Value } from "../../values/value.ts";
import { type Cypher, cypher, join, raw } from "../cypher.ts";
import {
  type Graph,
  matchIds,
  member,
  type Offenders,
  type Population,
  readFrom,
} from "../graph.ts";
import type { Measurement } from "../rule.ts";
import { inParts } from "./parts.ts";

/** Members that are duplicates when they agree on every key. */
export interface Grouping {
  population: Population;
  /** Members that lack one of these properties are not examined. */
  needs: string[];
  /** Never null for an examined member. */
  keys: Cypher[];
  /** What to show for an offender, and the property that it comes from. */
  value: Cypher;
  property?: string;
}

/** Describes the duplicates without looking for them. */
export function duplicatesOf(graph: Graph, grouping: Grouping, count: number): Offenders {
  const { population, value, property } = grouping;
  const x = member(population);
  const shown = cypher`WITH ${x}, ${value} AS value`;
  const query = cypher`${graph.members(population, ...present(grouping))}
WITH ${keyColumns(grouping)}, collect(${x}) AS twins WHERE size(twins) > 1
UNWIND twins AS ${x}
${shown}`;
  const among = (ids: bigint[]): Cypher => cypher`${matchIds(population, ids)} ${shown}`;
  return { population, count, query, among, property };
}

/** Finds the duplicates in linear time, and with no memory for more than the distinct keys. */
export async function findDuplicates(
  graph: Graph,
  grouping: Grouping,
  cap: number,
): Promise<Measurement> {
  const { population, needs, keys } = grouping;
  const cost = await graph.count(population) * (keys.length + 2);
  const inAllParts = async (rest: Cypher): Promise<Value[][]> =>
    (await inParts(
      graph,
      population,
      present(grouping),
      keys,
      (part) => graph.query(cypher`${graph.members(population, ...part)}\n${rest}`, cost),
    )).flat();
  // Counting distinct keys is much cheaper than grouping, and most runs find no duplicate.
  const [examined, distinct] = await Promise.all([
    graph.scan({ population, needs }),
    inAllParts(cypher`WITH DISTINCT ${keyColumns(grouping)} RETURN count(*)`),
  ]);
  const at = cypher`id(${member(population)})`;
  const groups = total(distinct) === examined.population ? [] : await inAllParts(
    cypher`WITH ${keyColumns(grouping)}, count(*) AS twins, min(${at}) AS first, max(${at}) AS last
WHERE twins > 1
RETURN sum(twins), collect([first, last])[..${BigInt(cap)}]`,
  );
  const count = total(groups);
  const pairs = groups.flatMap(([, pairs]) => pairs as bigint[][]);
  const ids = pairs.length * 2 < Math.min(count, cap)
    ? await twinsOf(graph, grouping, pairs.map(([first]) => first), cap)
    : pairs.flat();
  return {
    population: examined.population,
    offenders: [{ ...duplicatesOf(graph, grouping, count), found: ids.map((id) => ({ id })) }],
  };
}

function total(rows: Value[][]): number {
  return rows.reduce((sum, [count]) => sum + Number(count), 0);
}

function present({ population, needs }: Grouping): Cypher[] {
  return needs.map(readFrom(population).has);
}

// Few groups, some of more than two: one more pass finds the rest of their members.
async function twinsOf(
  graph: Graph,
  grouping: Grouping,
  firsts: bigint[],
  cap: number,
): Promise<bigint[]> {
  const { population, keys } = grouping;
  const key = cypher`[${join(keys, ", ")}]`;
  const rows = await graph.query(cypher`${matchIds(population, firsts)}
WITH collect(${key}) AS \`repeated keys\`
${graph.members(population, ...present(grouping), cypher`${key} IN \`repeated keys\``)}
RETURN id(${member(population)}) LIMIT ${BigInt(cap)}`);
  return rows.map(([id]) => id as bigint);
}

function keyColumns({ keys }: Grouping): Cypher {
  return join(keys.map((key, index) => cypher`${key} AS key${raw(index + 1)}`), ", ");
}
