import { allOf, type Cypher, cypher, id, raw } from "../rules/cypher.ts";
import { type Graph, matchAll, member, nodes, type Population } from "../rules/graph.ts";
import { ownersOf } from "../rules/pii/scope.ts";
import { byCodePoint } from "../values/compare.ts";
import { inBatches, matchAny, overlap, type Sized, SMALL, totalOf } from "./batches.ts";
import { addTo, type GroupSink, streamGroups } from "./grouped.ts";

/** A property of a label or type. */
export interface PropertyProfile {
  name: string;
  /** How many members have it. */
  count: number;
  /** How many hold each type, such as `STRING` or `LIST<FLOAT>`. The commonest is first. */
  types: Record<string, number>;
}

/** The keys of a member, and the type under each. */
type Layout = [keys: string[], types: string[]];
type Counts = Map<string, Map<string, number>>;

const LAYOUT = raw("keys(p), [key IN keys(p) | valueType(p[key])]");
const LAYOUT_COST = 10;
const GLANCE = 200n;
const MAX_TESTED_KEYS = 64;

/** The exact properties of each of some labels, or of some types. No value leaves the server. */
export async function profileProperties(
  graph: Graph,
  kind: Population["kind"],
  owners: Sized[],
): Promise<Map<string, PropertyProfile[]>> {
  if (kind === "node" && overlap(owners, graph.catalog)) {
    const size = graph.catalog.nodes;
    const parts = graph.slices(nodes(), size * LAYOUT_COST)
      .map(({ slice }) => graph.members(nodes(), slice));
    return await propertiesAmong(graph, kind, owners, parts, size);
  }
  const batches = await Promise.all(
    inBatches(owners).map(async (batch) => {
      const [{ name, count }] = batch;
      if (count >= SMALL) return [[name, await ofLarge(graph, { kind, name }, count)] as const];
      const all = [matchAny(kind, batch)];
      return [...await propertiesAmong(graph, kind, batch, all, totalOf(batch))];
    }),
  );
  return new Map(batches.flat());
}

/** The properties, for each owner, of about `size` members that `parts` bind: any sample. */
export async function propertiesAmong(
  graph: Graph,
  kind: Population["kind"],
  owners: Sized[],
  parts: Cypher[],
  size: number,
): Promise<Map<string, PropertyProfile[]>> {
  const byOwner = new Map<string, Counts>(owners.map(({ name }) => [name, new Map()]));
  const read = cypher`WITH ${ownersOf({ kind })} AS owners, properties(${member({ kind })}) AS p`;
  const [columns, cost] = [cypher`owners, ${LAYOUT}`, size * LAYOUT_COST / parts.length];
  const take: GroupSink = ([names, ...layout], count) => {
    for (const name of names as string[]) {
      if (byOwner.has(name)) add(byOwner.get(name)!, layout as Layout, count);
    }
  };
  await Promise.all(
    parts.map((part) =>
      streamGroups(graph, { rows: cypher`${part}\n${read}`, columns, cost }, take)
    ),
  );
  return new Map([...byOwner].map(([name, counts]) => [name, listOf(counts)]));
}

// Most members have the same layout. Testing for it costs far less than naming each type.
async function ofLarge(
  graph: Graph,
  population: Population,
  size: number,
): Promise<PropertyProfile[]> {
  const read = cypher`WITH properties(${member(population)}) AS p`;
  const [[, ...usual] = [0, [], []]] = await graph.query(
    cypher`${matchAll(population)} ${read} LIMIT ${GLANCE}
RETURN count(*) AS members, ${LAYOUT} ORDER BY members DESC LIMIT 1`,
  ) as [bigint, ...Layout][];
  const counts: Counts = new Map();
  let rest = size;
  await Promise.all(
    graph.slices(population, size * (1 + usual[0].length)).map(({ slice, cost }) => {
      const rows = cypher`${graph.members(population, slice)} ${read}
WHERE CASE WHEN ${hasLayout(usual)} THEN false ELSE true END`;
      return streamGroups(graph, { rows, columns: LAYOUT, cost }, (layout, count) => {
        add(counts, layout as Layout, count);
        rest -= count;
      });
    }),
  );
  if (rest > 0) add(counts, usual, rest);
  return listOf(counts);
}

function hasLayout([keys, types]: Layout): Cypher {
  if (keys.length > MAX_TESTED_KEYS || !types.every((it) => /^[A-Z <>]+$/.test(it))) {
    return raw("false");
  }
  const tests = keys.map((key, index) => {
    const [value, type] = [cypher`p.${id(key)}`, types[index]];
    const test = cypher`${value} IS :: ${raw(type)}`;
    // An empty list fits every type of list.
    return /^LIST<(?!NOTHING)/.test(type) ? cypher`${test} AND ${value} <> []` : test;
  });
  return allOf([cypher`size(keys(p)) = ${raw(keys.length)}`, ...tests]);
}

function add(counts: Counts, [keys, types]: Layout, count: number): void {
  keys.forEach((key, index) => {
    const byType = counts.getOrInsertComputed(key, () => new Map());
    addTo(byType, types[index].replaceAll(" NOT NULL", ""), count);
  });
}

function listOf(counts: Counts): PropertyProfile[] {
  return [...counts].sort(([a], [b]) => byCodePoint(a, b)).map(([name, byType]) => ({
    name,
    count: byType.values().reduce((sum, count) => sum + count, 0),
    types: Object.fromEntries([...byType].sort((a, b) => b[1] - a[1] || byCodePoint(a[0], b[0]))),
  }));
}
