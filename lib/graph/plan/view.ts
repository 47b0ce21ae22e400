import type { ValueMap } from "../../values/value.ts";
import { membersPattern, relsPattern } from "../counts.ts";
import type { Cypher } from "../cypher.ts";
import { filterOf, type UserCondition, userCondition } from "../filter.ts";
import type { Census, CensusGroup, Graph, RowTest } from "../graph.ts";
import { confirmed } from "../measure/confirm.ts";
import type { Offenders, RowCount } from "../offenders.ts";
import type { Population } from "../population.ts";
import { type Flag, narrows, type Raised } from "./flags.ts";
import { hasIdIn, membersOf, offendersOfTest } from "./plain_query.ts";

/** What a check's view takes from its reader as it is. */
type PassedOn =
  | "catalog"
  | "unchanged"
  | "query"
  | "pilot"
  | "stream"
  | "once"
  | "compute"
  | "slices";

/** How the reads of one check are done: by a planner, or by a rehearsal that only notes them. */
export interface GraphReader extends Pick<Graph, PassedOn> {
  /** How many matches a pattern has, from the count store. */
  count(pattern: Cypher): Promise<number>;
  /** How many of a population's `size` members pass a `where`, if an index finds those few. */
  countSought(
    population: Population,
    where: UserCondition,
    size: number,
  ): Promise<number | undefined>;
  /** The members that raise a flag, in a scan that meets `size`. */
  raised(flag: Flag, size: number): Promise<Raised>;
  /** The groups of a census within a `where`, in a pass that meets `size` members. */
  census(census: Census, where: UserCondition | undefined, size: number): Promise<CensusGroup[]>;
}

/** How many members a check's reads meet, and whether its `where` is evaluated or sought. */
interface Reach extends Pick<Flag, "where" | "sought"> {
  size: number;
}

/** The graph as a check with this `where` and these variables sees it. */
export function graphView(reader: GraphReader, filter?: string, params?: ValueMap): Graph {
  const where = filter === undefined ? undefined : userCondition(filter, params);
  const { catalog, unchanged, query, pilot, stream, once, compute, slices } = reader;
  const reach = (population: Population): Promise<Reach> => reachOf(reader, population, where);
  const graph: Graph = {
    catalog,
    unchanged,
    query,
    pilot,
    stream,
    once,
    compute,
    slices,
    filtered: where !== undefined,
    condition: (text) => filterOf(userCondition(text, params)),
    count: (population) => reader.count(membersPattern(population)),
    countToRead: async (population) => (await reach(population)).size,
    countRels: (pattern) => reader.count(relsPattern(pattern)),
    members: (population, ...conditions) => membersOf(population, where, conditions),
    membersAmong: (population, ids, ...conditions) =>
      membersOf(population, where, [hasIdIn(population, ids), ...conditions]),
    scan: async (test) => await scan(graph, reader, test, await reach(test.population)),
    census: async (census) =>
      await reader.census(census, where, await graph.countToRead(census.population)),
    settled: (test, population) => ({ population, offenders: offendersOfTest(test, where, 0) }),
    async sliced(population, build, costPerMember) {
      const size = await graph.countToRead(population);
      const rows = slices(population, size * costPerMember)
        .map(({ slice, cost }) => query(build(slice), cost));
      return (await Promise.all(rows)).flat();
    },
  };
  return graph;
}

async function reachOf(
  reader: GraphReader,
  population: Population,
  where: UserCondition | undefined,
): Promise<Reach> {
  const size = await reader.count(membersPattern(population));
  const few = where && await reader.countSought(population, where, size);
  return few === undefined ? { size, where } : { size: few, sought: where };
}

async function scan(
  graph: Graph,
  reader: GraphReader,
  test: RowTest,
  { size, where, sought }: Reach,
): Promise<RowCount> {
  const raised = (kind: Flag["kind"]): Promise<Raised> =>
    size === 0
      ? Promise.resolve({ count: 0, ids: [] })
      : reader.raised({ test, where, sought, kind }, size);

  // Few members are excluded as a rule, so it is quickest to count those and take them from the
  // size. But that mixes two reads, so on a graph that is being written the others are counted.
  const countExamined = async (): Promise<number> => {
    if (!narrows({ test, where })) return size;
    if (graph.unchanged()) {
      const excluded = await raised("excluded");
      if (graph.unchanged()) return size - excluded.count;
    }
    return (await raised("examined")).count;
  };

  const findOffenders = async (): Promise<Offenders> => {
    if (!test.ok) return offendersOfTest(test, where ?? sought, 0);
    const { count, ids } = await raised("violation");
    const found = ids.map((id) => ({ id }));
    return await confirmed(graph, { ...offendersOfTest(test, where ?? sought, count), found });
  };

  const [examined, offenders] = await Promise.all([countExamined(), findOffenders()]);
  // Members written since they were counted may be among the offenders.
  return { population: Math.max(examined, offenders.count), offenders };
}
