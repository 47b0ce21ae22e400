import { keysOf } from "../catalog.ts";
import { rawCondition } from "../conditions/condition.ts";
import { cypherTypeOf } from "../conditions/types.ts";
import { allOf, arrow, colon, type Cypher, cypher, type Direction, id, raw } from "../cypher.ts";
import { ifPermitted } from "../definitions.ts";
import type { Graph } from "../graph.ts";
import { type Offenders, type RowCount, selectOffenders } from "../offenders.ts";
import { member, nodes, type Population, readFrom } from "../population.ts";
import { confirmed } from "./confirm.ts";
import { exists } from "./existence.ts";
import { indexesOn } from "./indexes.ts";
import { totalCount } from "./total_count.ts";

/** A property whose value, or each of whose items, should name a target node. */
export interface Reference {
  population: Population;
  property: string;
  target: { label: string; property: string };
  /** Narrows the targets to a node's neighbours, or to one end of a relationship. */
  via?: { type: string; direction: Direction } | { end: "start" | "end" };
}

/** The types of a value that names nothing, and of a target's that is written the same. */
export interface TypeMismatch {
  held: string;
  wanted: string;
}

/** Fewer targets than this are quicker to read than to ask the server for their indexes. */
const FEW_TARGETS = 10_000;
/** How many offenders are searched for a mismatch of types. */
const MISMATCH_SAMPLE = 1000;
/** What a lookup in an index, or among the neighbours, costs where a comparison is 1. */
const LOOKUP_COST = 10;

// A `where` can see these, so their names are ones that it will not use.
const TARGET = raw("`the target`");
const KEYS = raw("`target keys`");

/** Each of `texts`, and the number that it spells. */
const RESPELT = raw(
  "texts + [it IN texts | toIntegerOrNull(it)] + [it IN texts | toFloatOrNull(it)]",
);

/** The members whose property names no target. The value of each is what names none. */
export async function findBrokenReferences(graph: Graph, reference: Reference): Promise<RowCount> {
  const { via, target } = reference;
  if (via) {
    // The list of one binds the keys, so that they are not read again for each item.
    const keys = keysVia(reference, via);
    const unknown = (value: Cypher): Cypher =>
      cypher`[${KEYS} IN [${keys}] | ${itemsNotInKeys(value)}][0]`;
    return await scanReferences(graph, reference, unknown);
  }
  if (!await hasUsefulIndex(graph, reference)) return await compareWithAllKeys(graph, reference);
  const lookup = cypher`${matchTargets(reference)} WHERE ${TARGET}.${id(target.property)} = item`;
  const unknown = (value: Cypher): Cypher =>
    cypher`[item IN [] + ${value} WHERE NOT EXISTS { ${lookup} }]`;
  return await scanReferences(graph, reference, unknown);
}

/** Looks for an offender that would name a target but for its type, as '7' does 7. */
export async function findTypeMismatch(
  graph: Graph,
  reference: Reference,
  offenders: Offenders,
): Promise<TypeMismatch | undefined> {
  const key = cypher`${TARGET}.${id(reference.target.property)}`;
  const isSpeltAlike = cypher`toStringOrNull(${key}) IN texts AND NOT ${key} IN items`;
  const conditions = await canSeekRespelt(graph, reference)
    ? [cypher`${key} IN ${RESPELT}`, isSpeltAlike]
    : [isSpeltAlike];
  const [types] = await graph.query(
    cypher`${selectOffenders(offenders, Math.min(offenders.count, MISMATCH_SAMPLE))}
WITH value LIMIT ${BigInt(MISMATCH_SAMPLE)}
UNWIND [] + value AS item
WITH collect(DISTINCT item) AS items
WITH items, [item IN items | toStringOrNull(item)] AS texts
${matchTargets(reference)} WHERE ${allOf(conditions)}
WITH items, ${key} AS wanted LIMIT 1
WITH wanted, [item IN items WHERE toStringOrNull(item) = toStringOrNull(wanted)][0] AS held
RETURN ${cypherTypeOf(raw("held"))}, ${cypherTypeOf(raw("wanted"))}`,
    await graph.count(nodes(reference.target.label)),
  );
  // NaN differs from itself, though its type does not.
  if (!types || types[0] === types[1]) return undefined;
  return { held: types[0] as string, wanted: types[1] as string };
}

// Whether the targets are many, and an index has keys of the types that `RESPELT` tries.
async function canSeekRespelt(graph: Graph, reference: Reference): Promise<boolean> {
  const { label, property } = reference.target;
  if (await graph.count(nodes(label)) < FEW_TARGETS) return false;
  if (!await hasUsefulIndex(graph, reference)) return false;
  return await exists(
    graph,
    cypher`${matchTargets(reference)} WITH ${TARGET} LIMIT 1
WITH * WHERE ${TARGET}.${id(property)} IS :: STRING NOT NULL | INTEGER NOT NULL`,
  );
}

function matchTargets({ target }: Reference): Cypher {
  return cypher`MATCH (${TARGET}${colon(target.label)})`;
}

function keysVia({ target }: Reference, via: NonNullable<Reference["via"]>): Cypher {
  const label = colon(target.label);
  const key = cypher`${TARGET}.${id(target.property)}`;
  if ("end" in via) {
    return cypher`[${TARGET} IN [${raw(via.end)}Node(r)] WHERE ${TARGET}${label} | ${key}]`;
  }
  return cypher`[(n)${arrow(via.direction, colon(via.type))}(${TARGET}${label}) | ${key}]`;
}

// Adding a list to [] gives that list, and adding a single value gives a list of one.
function itemsNotInKeys(value: Cypher): Cypher {
  return cypher`[item IN [] + ${value} WHERE NOT coalesce(item IN ${KEYS}, false)]`;
}

function shownOf(value: Cypher, unknownItems: Cypher): Cypher {
  return cypher`CASE WHEN ${value} IS :: LIST<ANY> THEN ${unknownItems} ELSE ${value} END`;
}

async function hasUsefulIndex(graph: Graph, { target }: Reference): Promise<boolean> {
  const targets = nodes(target.label);
  const isOnKey = (properties: string[]): boolean =>
    properties.length === 1 && properties[0] === target.property;
  if (keysOf(graph.catalog, targets).some(isOnKey)) return true;
  if (await graph.count(targets) < FEW_TARGETS) return false;
  const indexes = await ifPermitted(indexesOn(graph, targets));
  return indexes.some(({ type, state, properties }) =>
    type === "RANGE" && state === "ONLINE" && isOnKey(properties)
  );
}

// Each member is tested alone, so the test shares the scan of its population.
function scanReferences(
  graph: Graph,
  { population, property }: Reference,
  unknownItems: (value: Cypher) => Cypher,
): Promise<RowCount> {
  const reads = [property];
  return graph.scan({
    population,
    needs: reads,
    ok: rawCondition(reads, (value) => cypher`size(${unknownItems(value)}) = 0`, {
      cost: LOOKUP_COST,
    }),
    shows: { kind: "raw", reads, write: (value) => shownOf(value, unknownItems(value)) },
  });
}

// With no index, a lookup would read every target for each member. So the keys are read once, into
// a list that the server turns into a hash set when `IN` is used on it again and again.
async function compareWithAllKeys(graph: Graph, reference: Reference): Promise<RowCount> {
  const { population, property, target } = reference;
  const read = readFrom(population);
  const x = member(population);
  const unknown = itemsNotInKeys(read(property));
  const listing = (members: Cypher): Cypher =>
    cypher`${matchTargets(reference)}
WITH collect(DISTINCT ${TARGET}.${id(target.property)}) AS ${KEYS}
${members}
WITH ${x}, ${unknown} AS unknown WHERE size(unknown) > 0
WITH ${x}, ${shownOf(read(property), raw("unknown"))} AS value`;
  const query = listing(graph.members(population, read.has(property)));
  const cost = await totalCount(graph, [population, nodes(target.label)]);
  const [examined, [[count]]] = await Promise.all([
    graph.scan({ population, needs: [property] }),
    graph.query(cypher`${query}\nRETURN count(*)`, cost),
  ]);
  const offenders = await confirmed(graph, {
    population,
    count: Number(count),
    query,
    among: (ids) => listing(graph.membersAmong(population, ids, read.has(property))),
  });
  return { population: Math.max(examined.population, offenders.count), offenders };
}
