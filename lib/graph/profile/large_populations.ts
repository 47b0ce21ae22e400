// Profiles the properties of many members. Most have one of a few layouts, and testing for those costs
// far less than naming each type, above all that of an embedding.

import type { Value } from "../../values/value.ts";
import { type Cypher, cypher, failsAsWritten, id, join, raw } from "../cypher.ts";
import { type Graph, isOutOfMemory } from "../graph.ts";
import { streamGroups } from "../measure/grouped.ts";
import { populationNames } from "../measure/members.ts";
import { member, type Population } from "../population.ts";
import { type Extent, extentOf, extremesOf } from "./extents.ts";
import {
  hasLayout,
  LAYOUT,
  type Layout,
  LAYOUT_COST,
  LayoutTally,
  type SeenMembers,
} from "./layout.ts";
import { findUsualLayouts, type UsualLayout } from "./usual_layouts.ts";

/** Some members that are to be profiled in one pass. */
export interface LargePopulation {
  /** One label or type, or all nodes. */
  population: Population;
  size: number;
  /** The labels, or the type, under which its members are counted. */
  names: string[];
}

/** How one pass reads them. */
interface Pass extends LargePopulation {
  usual: Layout[];
  /** The keys whose extents are measured. */
  measured: string[];
  /** The members that have this layout, and lie in its extents, are passed over. */
  skipped?: UsualLayout;
}

/** A group's labels, its layout or the place of a usual one, and the extremes of each measured key. */
type Group = [names: string[] | null, layout: Layout | bigint, ...extremes: Value[][]];

/** The exact properties under each name. `withExtents` measures those of the usual layouts too. */
export async function profileLarge(
  graph: Graph,
  large: LargePopulation,
  withExtents: boolean,
): Promise<Map<string, SeenMembers>> {
  const found = await findUsualLayouts(graph, large.population, large.size);
  const usual = found.map((it) => withExtents ? it : { ...it, extents: new Map() });
  const measured = [...new Set(usual.flatMap(({ extents }) => [...extents.keys()]))];
  const pass = { ...large, usual: usual.map(({ layout }) => layout), measured };
  try {
    return await readAllBut(graph, pass, usual[0]) ?? finished(await read(graph, pass));
  } catch (error) {
    // With no extents to measure, members need not be grouped.
    if (measured.length === 0 || !isOutOfMemory(error)) throw error;
    return await profileLarge(graph, large, false);
  }
}

// Reads only the members that are unlike `skipped`, and takes the rest of the size to be like it. That
// holds only if nobody has written since the size was counted; otherwise there is no answer.
async function readAllBut(
  graph: Graph,
  pass: Pass,
  skipped?: UsualLayout,
): Promise<Map<string, SeenMembers> | undefined> {
  const { population: { name }, size, measured } = pass;
  if (name === undefined || !skipped || !graph.unchanged()) return undefined;
  // A skipped member's value is known only by the extent that it is tested against.
  const [keys] = skipped.layout;
  const known = measured.filter((key) => skipped.extents.has(key) || !keys.includes(key));
  const tallies = await read(graph, { ...pass, measured: known, skipped });
  if (!graph.unchanged()) return undefined;
  const tally = tallies.get(name)!;
  if (tally.members < size) tally.add(skipped.layout, size - tally.members, skipped.extents);
  return finished(tallies);
}

async function read(graph: Graph, pass: Pass): Promise<Map<string, LayoutTally>> {
  const { population, size, names, usual, measured, skipped } = pass;
  const tallies = new Map(names.map((name) => [name, new LayoutTally()]));
  const take = (group: Value[], count: number): void => {
    const [own, layout, ...extremes] = group as Group;
    const extents = extentsByKey(measured, extremes);
    for (const name of own ?? names) {
      tallies.get(name)?.add(
        Array.isArray(layout) ? layout : usual[Number(layout)],
        count,
        extents,
      );
    }
  };
  const x = member(population);
  const screen = skipped
    ? cypher`\nWHERE ${failsAsWritten(hasLayout(skipped.layout, skipped.extents))}`
    : raw("");
  const own = population.name === undefined ? populationNames(population) : raw("null");
  const columns = cypher`${own}, ${layoutOrPlace(usual)}`;
  const extremes = join(measured.map((key) => extremesOf(cypher`p.${id(key)}`)), ",\n  ");
  const costOfMember = usual.length > 0 ? 1 + usual[0][0].length : LAYOUT_COST;
  await Promise.all(
    graph.slices(population, size * costOfMember).map(({ slice, cost }) => {
      const rows = cypher`${graph.members(population, slice)}
WITH ${x}, properties(${x}) AS p${screen}`;
      if (measured.length === 0) return streamGroups(graph, { rows, columns, cost }, take);
      const query = cypher`${rows}\nRETURN count(*), ${columns},\n  ${extremes}`;
      return graph.stream(query, ([count, ...group]) => take(group, Number(count)), cost);
    }),
  );
  return tallies;
}

function layoutOrPlace(usual: Layout[]): Cypher {
  if (usual.length === 0) return cypher`[${LAYOUT}]`;
  const cases = usual.map((layout, place) => cypher`WHEN ${hasLayout(layout)} THEN ${raw(place)}`);
  return cypher`CASE ${join(cases, "\n  ")}\n  ELSE [${LAYOUT}] END`;
}

function extentsByKey(keys: string[], extremes: Value[][]): Map<string, Extent> {
  const extents = new Map<string, Extent>();
  keys.forEach((key, index) => {
    const extent = extentOf(extremes[index]);
    if (extent) extents.set(key, extent);
  });
  return extents;
}

function finished(tallies: Map<string, LayoutTally>): Map<string, SeenMembers> {
  return new Map([...tallies].map(([name, tally]) => [name, tally.finish()]));
}
