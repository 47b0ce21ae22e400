import { type Cypher, cypher, type Direction, join, raw } from "../cypher.ts";
import type { Graph } from "../graph.ts";
import { matchAll, nodes } from "../population.ts";
import { degree } from "../conditions/links.ts";
import type { Value } from "../../values/value.ts";
import { inPasses, labelsOverlap, matchAny, SMALL } from "./batches.ts";
import { type DegreeProfile, DegreeTally, type Links } from "./degree_tally.ts";
import { streamGroups } from "../measure/grouped.ts";
import type { RelPatternCount } from "./patterns.ts";
import { totalOf } from "../measure/totals.ts";
import type { Sized } from "../measure/sizes.ts";

/** For more types than this, one walk over the relationships beats asking for each degree. */
const MAX_STORED_TYPES = 12;
const NO_COLUMN = -1;

/** How degrees are read: the columns, and the labels and links of the nodes in a row of them. */
interface Reading {
  /** A clause that binds what the columns use, besides `n`. */
  binding?: Cypher;
  columns: Cypher;
  parse(row: Value[]): [labels: string[], links: Links[]];
  /** For each node. */
  cost: number;
}

/** One reading of some nodes, for the labels `names`. */
interface Pass {
  match: Cypher;
  names: (string | null)[];
  how: Reading;
  cost: number;
}

const WALK: Reading = {
  columns: raw(`labels(n), COLLECT {
  MATCH (n)-[r]-()
  WITH type(r) AS type, count(*) AS both, sum(toInteger(startNode(r) = n)) AS out,
    sum(toInteger(endNode(r) = n)) AS into
  RETURN [type, out, into, both] }`),
  parse: (row) => row as [string[], Links[]],
  cost: 20,
};

/** The exact degrees of every label, every type, and every pair of them that occurs. */
export async function profileDegrees(
  graph: Graph,
  labels: Sized[],
  types: Sized[],
  patterns: RelPatternCount[],
): Promise<DegreeProfile[]> {
  const tally = new DegreeTally();
  // Patterns add up to more than their relationships if an end has several labels.
  const mixed = totalOf(patterns) !== totalOf(types);
  const passOver = (batch: Sized[], match: Cypher, size: number): Pass => {
    const names = batch.map(({ name }) => name);
    const how = size >= SMALL ? stored(names, patterns, mixed) ?? WALK : WALK;
    return { match, names, how, cost: size * how.cost };
  };
  const size = graph.catalog.nodes;
  const apart = inPasses("node", labels, graph.catalog).map((it) =>
    passOver(it, matchAny("node", it), totalOf(it))
  );
  const together = passOver(labels, matchAll(nodes()), size);
  const saves = together.cost < apart.reduce((sum, { cost }) => sum + cost, 0);
  const passes = labelsOverlap(labels, graph.catalog) && saves ? [together] : apart;
  if (patterns.some(({ from, to }) => from === null || to === null)) {
    passes.push({ match: raw("MATCH (n:!%)"), names: [null], how: WALK, cost: size * WALK.cost });
  }
  await Promise.all(
    passes.flatMap(({ match, names, how, cost }) =>
      graph.slices(nodes(), cost).map(({ slice, cost }) =>
        streamGroups(
          graph,
          {
            rows: cypher`${match} WHERE ${slice}\n${how.binding ?? raw("")}`,
            columns: how.columns,
            cost,
          },
          (row, count) => tally.add(names, ...how.parse(row), count),
        )
      )
    ),
  );
  return tally.finish(labels);
}

// The store keeps each node's degrees, so asking for a few types is faster than walking them.
function stored(
  labels: string[],
  patterns: RelPatternCount[],
  mixed: boolean,
): Reading | undefined {
  const wanted = new Set<string | null>(labels);
  const own = patterns.filter(({ from, to }) => wanted.has(from) || wanted.has(to));
  const byType = Map.groupBy(own, ({ type }) => type);
  if (byType.size > MAX_STORED_TYPES) return undefined;
  const columns = [mixed || labels.length > 1 ? raw("labels(n)") : raw("null")];
  const bound = [raw("n")];
  const places = [...byType].map(([type, patterns]) => {
    // Adds a column for a direction that occurs, and gives its position.
    const place = (direction: Direction, occurs: (it: RelPatternCount) => boolean): number => {
      if (!patterns.some(occurs)) return NO_COLUMN;
      const name = raw(`degree${columns.length}`);
      bound.push(cypher`${degree({ direction, rel_type: type })} AS ${name}`);
      return columns.push(name) - 1;
    };
    const out = place("out", ({ from }) => wanted.has(from));
    const into = place("in", ({ to }) => wanted.has(to));
    if (!patterns.some(({ from, to }) => from === to)) {
      return { type, ways: [out, into, NO_COLUMN] };
    }
    // Only a self-loop makes `both` differ from the sum of the other two, and it counts in each.
    const mayLoop = cypher`${columns[out]} > 0 AND ${columns[into]} > 0`;
    const any = degree({ direction: "any", rel_type: type });
    const both = columns.push(cypher`CASE WHEN ${mayLoop} THEN ${any} END`) - 1;
    return { type, ways: [out, into, both] };
  });
  return {
    binding: cypher`WITH ${join(bound, ", ")}`,
    columns: join(columns, ", "),
    parse: (row) => [
      row[0] as string[] | null ?? labels,
      places.map(({ type, ways }) => [type, ...ways.map((at) => row[at] ?? null)] as Links),
    ],
    cost: columns.length,
  };
}
