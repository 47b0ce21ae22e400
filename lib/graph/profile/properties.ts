import { type Cypher, cypher } from "../cypher.ts";
import type { Graph } from "../graph.ts";
import { member, nodes, type Population } from "../population.ts";
import { inPasses, labelsOverlap, matchAny, SMALL } from "./batches.ts";
import { type GroupSink, streamGroups } from "../measure/grouped.ts";
import { totalOf } from "../measure/totals.ts";
import { firstMembers, populationNames } from "../measure/members.ts";
import type { Sized } from "../measure/sizes.ts";
import { profileLarge } from "./large_populations.ts";
import {
  LAYOUT,
  type Layout,
  LAYOUT_COST,
  LayoutTally,
  type PropertyProfile,
  type SeenMembers,
} from "./layout.ts";

/**
 * The exact properties of each of some labels, or of some types. With `withExtents`, most numbers and
 * times of the large ones are measured too.
 */
export async function profileMembers(
  graph: Graph,
  kind: Population["kind"],
  populations: Sized[],
  withExtents = false,
): Promise<Map<string, SeenMembers>> {
  const { catalog } = graph;
  if (kind === "node" && labelsOverlap(populations, catalog)) {
    const size = catalog.nodes;
    if (size < SMALL) {
      return await membersAmong(graph, kind, populations, [graph.members(nodes())], size);
    }
    const names = populations.map(({ name }) => name);
    return await profileLarge(graph, { population: nodes(), size, names }, withExtents);
  }
  const batches = await Promise.all(
    inPasses(kind, populations, catalog).map((batch) => {
      const [{ name, count }] = batch;
      if (count >= SMALL) {
        const large = { population: { kind, name }, size: count, names: [name] };
        return profileLarge(graph, large, withExtents);
      }
      const size = totalOf(batch);
      const parts = graph.slices({ kind }, size * LAYOUT_COST)
        .map(({ slice }) => cypher`${matchAny(kind, batch)} WHERE ${slice}`);
      return membersAmong(graph, kind, batch, parts, size);
    }),
  );
  return new Map(batches.flatMap((batch) => [...batch]));
}

/** The properties of the first `limit` members of a label or type. */
export async function glanceAtProperties(
  graph: Graph,
  population: Population,
  limit: number,
): Promise<PropertyProfile[]> {
  const named = { name: population.name!, count: limit };
  const first = firstMembers(population, limit);
  const members = await membersAmong(graph, population.kind, [named], [first], limit);
  return members.get(named.name)!.properties;
}

async function membersAmong(
  graph: Graph,
  kind: Population["kind"],
  populations: Sized[],
  parts: Cypher[],
  size: number,
): Promise<Map<string, SeenMembers>> {
  const tallies = new Map(populations.map(({ name }) => [name, new LayoutTally()]));
  const x = member({ kind });
  const read = cypher`WITH ${populationNames({ kind })} AS names, properties(${x}) AS p`;
  const columns = cypher`names, ${LAYOUT}`;
  const cost = size * LAYOUT_COST / parts.length;
  const take: GroupSink = ([names, ...layout], count) => {
    for (const name of names as string[]) tallies.get(name)?.add(layout as Layout, count);
  };
  await Promise.all(
    parts.map((part) =>
      streamGroups(graph, { rows: cypher`${part}\n${read}`, columns, cost }, take)
    ),
  );
  return new Map([...tallies].map(([name, tally]) => [name, tally.finish()]));
}
