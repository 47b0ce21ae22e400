import type { LinkedEntity, PartialName } from "../algorithms/partial_names.ts";
import { colon, type Cypher, cypher, id, raw } from "../cypher.ts";
import type { Graph } from "../graph.ts";
import type { RowCount } from "../offenders.ts";
import { nodes, readFrom } from "../population.ts";
import { MAX_NAME_LENGTH } from "./near_duplicates.ts";

type Entity = LinkedEntity & { elementId: string };
type Row = [id: bigint, elementId: string, name: string | null, labels: string[], near: bigint[]];

/** The entities that go by a part of another's name, and the query that read them all. */
export interface PartialNames extends RowCount {
  pairs: PartialName<Entity>[];
  query: Cypher;
}

/** Finds the nodes with a label whose name is a part of that of another with the same neighbours. */
export async function findPartialNames(
  graph: Graph,
  label: string,
  property: string,
): Promise<PartialNames> {
  const population = nodes(label);
  const read = readFrom(population);
  const query = cypher`${graph.members(population, read.has(property))}
RETURN id(n) AS id, elementId(n) AS element_id,
  left(toStringOrNull(head([] + ${read(property)})), ${raw(MAX_NAME_LENGTH)}) AS name,
  labels(n) AS labels, [(n)--(other${colon(label)}) WHERE other <> n | id(other)] AS neighbours`;
  const entities: Entity[] = [];
  await graph.stream(query, (row) => {
    const [id, elementId, name, labels, near] = row as Row;
    const neighbours = new Set(near.map(Number));
    entities.push({ id: Number(id), elementId, name: name ?? "", labels, neighbours });
  });
  const { partialNames } = await import("../algorithms/partial_names.ts");
  const pairs = await graph.compute(partialNames(entities));
  const fullIds = new Map(pairs.map(({ short, full }) => [BigInt(short.id), BigInt(full.id)]));
  const among = (ids: bigint[]): Cypher => {
    const others = Object.fromEntries(ids.map((it) => [it, fullIds.get(it)!]));
    return cypher`${graph.membersAmong(population, ids)}
WITH n, ${others}[toString(id(n))] AS full_id MATCH (other) WHERE id(other) = full_id
WITH n, [${read(property)}, other.${id(property)}] AS value`;
  };
  const found = [...fullIds.keys()].map((id) => ({ id }));
  const offenders = { population, count: found.length, found, among, property };
  return { population: entities.length, offenders, pairs, query };
}
