// A look at a few members before a large population is profiled. It decides how they are read, and
// never what is counted.

import type { Value } from "../../values/value.ts";
import { cypher, raw } from "../cypher.ts";
import type { Graph } from "../graph.ts";
import { pilotIds, SAMPLE_IDS, type Spread } from "../measure/pilot_ids.ts";
import { totalOf } from "../measure/totals.ts";
import { matchAll, member, type Population } from "../population.ts";
import { type Extent, extentOf, extremesOf, isWritable } from "./extents.ts";
import { isTestable, LAYOUT, type Layout, storedType } from "./layout.ts";

/** A layout that many members have. */
export interface UsualLayout {
  layout: Layout;
  /** By key, where the numbers and times of most such members lie. */
  extents: Map<string, Extent>;
}

type Row = [layout: Layout, count: bigint, extremes: [key: string | null, extremes: Value[]][]];

const SPREAD: Spread = { members: 500, maxSeeks: 4096 };

// Each usual layout lengthens the query by a test for each key, and slows the other members.
const MAX_USUAL = 4;
const MIN_SHARE = 0.05;

/** The usual layouts of a population that has `size` members, commonest first. */
export async function findUsualLayouts(
  graph: Graph,
  population: Population,
  size: number,
): Promise<UsualLayout[]> {
  const x = member(population);
  // The null stands in for the key of a member that has none.
  const rows = await graph.query(cypher`${pilotIds(population, size, graph.catalog, SPREAD)}
${matchAll(population)} WHERE id(${x}) IN ${SAMPLE_IDS}
WITH properties(${x}) AS p
WITH p, [${LAYOUT}] AS layout
UNWIND keys(p) + [null] AS key
WITH layout, key, count(*) AS members, ${extremesOf(raw("p[key]"))} AS extremes
RETURN layout, members, collect([key, extremes]) ORDER BY members DESC`) as Row[];
  const seen = rows.map(([layout, count, extremes]) => ({
    layout,
    count: Number(count),
    extremes,
  }));
  const enough = MIN_SHARE * totalOf(seen);
  return seen
    .filter(({ layout, count }, index) => (index === 0 || count >= enough) && isTestable(layout))
    .slice(0, MAX_USUAL)
    .map(({ layout, extremes }) => ({ layout, extents: extentsOf(layout, new Map(extremes)) }));
}

function extentsOf(
  [keys, types]: Layout,
  extremes: Map<string | null, Value[]>,
): Map<string, Extent> {
  const extents = new Map<string, Extent>();
  keys.forEach((key, index) => {
    const extent = extentOf(extremes.get(key)!);
    if (extent && isWritable(storedType(types[index]), extent)) extents.set(key, extent);
  });
  return extents;
}
