import { isNameable } from "../conditions/types.ts";
import { allOf, type Cypher, cypher, id, raw } from "../cypher.ts";
import type { Graph } from "../graph.ts";
import { matchAll, member, nodes, type Population } from "../population.ts";
import { byCodePoint } from "../../values/compare.ts";
import { inBatches, labelsOverlap, matchAny, SMALL } from "./batches.ts";
import { type GroupSink, streamGroups } from "../measure/grouped.ts";
import { addTo, totalOf } from "../measure/totals.ts";
import { firstMembers, populationNames } from "../measure/members.ts";
import type { Sized } from "../measure/sizes.ts";

/** A property of a label or type. */
export interface PropertyProfile {
  name: string;
  /** How many members have it. */
  count: number;
  /** How many hold each type, such as `STRING` or `LIST<FLOAT>`. The commonest is first. */
  types: Record<string, number>;
}

/** The members of a label or type that one read saw, and their properties. */
export interface SeenMembers {
  count: number;
  /** How many of them had no property at all. */
  bare: number;
  properties: PropertyProfile[];
}

/** The keys of a member, and the type under each. */
type Layout = [keys: string[], types: string[]];

const LAYOUT = raw("keys(p), [key IN keys(p) | valueType(p[key])]");
const LAYOUT_COST = 10;
/** How many members are read to learn the usual layout. */
const GLANCE = 200n;
const MAX_TESTED_KEYS = 64;

/** The exact properties of each of some labels, or of some types. No value leaves the server. */
export async function profileMembers(
  graph: Graph,
  kind: Population["kind"],
  populations: Sized[],
): Promise<Map<string, SeenMembers>> {
  if (kind === "node" && labelsOverlap(populations, graph.catalog)) {
    return await readSliced(graph, nodes(), populations, graph.catalog.nodes);
  }
  const batches = await Promise.all(
    inBatches(populations).map(async (batch) => {
      const [{ name, count }] = batch;
      if (count < SMALL) {
        return await membersAmong(graph, kind, batch, [matchAny(kind, batch)], totalOf(batch));
      }
      const members = await readUnusual(graph, { kind, name }, count);
      if (members) return new Map([[name, members]]);
      return await readSliced(graph, { kind, name }, batch, count);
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

function readSliced(
  graph: Graph,
  population: Population,
  populations: Sized[],
  size: number,
): Promise<Map<string, SeenMembers>> {
  const slices = graph.slices(population, size * LAYOUT_COST);
  const parts = slices.map(({ slice }) => graph.members(population, slice));
  return membersAmong(graph, population.kind, populations, parts, size);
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

// Most members have the same layout, and testing for it costs far less than naming each type. So
// this reads only the others, and takes the rest of `size` to be usual. That holds only if nobody
// has written since `size` was counted; otherwise there is no answer.
async function readUnusual(
  graph: Graph,
  population: Population,
  size: number,
): Promise<SeenMembers | undefined> {
  const read = cypher`WITH properties(${member(population)}) AS p`;
  const [commonest] = await graph.query(
    cypher`${matchAll(population)} ${read} LIMIT ${GLANCE}
RETURN count(*) AS members, ${LAYOUT} ORDER BY members DESC LIMIT 1`,
  );
  const usual = (commonest?.slice(1) ?? [[], []]) as Layout;
  if (!graph.unchanged()) return undefined;
  const tally = new LayoutTally();
  const take: GroupSink = (layout, count) => tally.add(layout as Layout, count);
  await Promise.all(
    graph.slices(population, size * (1 + usual[0].length)).map(({ slice, cost }) => {
      const rows = cypher`${graph.members(population, slice)} ${read}
WHERE CASE WHEN ${hasLayout(usual)} THEN false ELSE true END`;
      return streamGroups(graph, { rows, columns: LAYOUT, cost }, take);
    }),
  );
  if (!graph.unchanged()) return undefined;
  if (tally.members < size) tally.add(usual, size - tally.members);
  return tally.finish();
}

function hasLayout([keys, types]: Layout): Cypher {
  if (keys.length > MAX_TESTED_KEYS || !types.every((it) => /^[A-Z\d <>()]+$/.test(it))) {
    return raw("false");
  }
  const tests = keys.map((key, index) => {
    const value = cypher`p.${id(key)}`;
    const type = types[index];
    if (!isNameable(type)) return cypher`valueType(${value}) = ${type}`;
    const test = cypher`${value} IS :: ${raw(type)}`;
    // An empty list fits every type of list.
    return /^LIST<(?!NOTHING)/.test(type) ? cypher`${test} AND ${value} <> []` : test;
  });
  return allOf([cypher`size(keys(p)) = ${raw(keys.length)}`, ...tests]);
}

/** Adds up layouts to the count of each type under each key. */
class LayoutTally {
  members = 0;
  #bare = 0;
  #counts = new Map<string, Map<string, number>>();

  add([keys, types]: Layout, count: number): void {
    this.members += count;
    if (keys.length === 0) this.#bare += count;
    keys.forEach((key, index) => {
      const byType = this.#counts.getOrInsertComputed(key, () => new Map());
      addTo(byType, types[index].replaceAll(" NOT NULL", ""), count);
    });
  }

  finish(): SeenMembers {
    const byName = [...this.#counts].sort(([a], [b]) => byCodePoint(a, b));
    const properties = byName.map(([name, byType]) => {
      const commonestFirst = [...byType].sort((a, b) => b[1] - a[1] || byCodePoint(a[0], b[0]));
      const count = byType.values().reduce((sum, count) => sum + count, 0);
      return { name, count, types: Object.fromEntries(commonestFirst) };
    });
    return { count: this.members, bare: this.#bare, properties };
  }
}
