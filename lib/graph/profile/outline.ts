// What a map of the graph needs. All of it comes from the count store, so it reads no member.
import type { GraphNode } from "../../values/value.ts";
import { raw } from "../cypher.ts";
import type { Graph } from "../graph.ts";
import { type Sized, sizesOf } from "../measure/sizes.ts";

/** A relationship type, with the labels that occur at its starts and at its ends. */
export interface OutlinedType extends Sized {
  from: string[];
  to: string[];
}

/** The labels and types that have members. */
export interface Outline {
  labels: Sized[];
  types: OutlinedType[];
}

// The procedure gives a virtual node for each label, and a virtual relationship for each start
// label, type and end label. Cypher can read only their ids and types, so the nodes are returned.
const ENDS = raw(`CALL db.schema.visualization() YIELD nodes, relationships
RETURN nodes, COLLECT {
  UNWIND relationships AS r
  WITH type(r) AS type, collect(DISTINCT id(startNode(r))) AS starts,
    collect(DISTINCT id(endNode(r))) AS ends
  RETURN [type, starts, ends]
}`);

type EndsRow = [labels: GraphNode[], types: [type: string, starts: bigint[], ends: bigint[]][]];

/** Reads the outline of a graph. */
export async function readOutline(graph: Graph): Promise<Outline> {
  const [labels, types, ends] = await Promise.all([
    sizesOf(graph, "node"),
    sizesOf(graph, "rel"),
    // An account may be denied the procedure. The map then has no arrows.
    endsOfTypes(graph).catch(() => undefined),
  ]);
  return { labels, types: types.map((it) => ({ ...it, from: [], to: [], ...ends?.get(it.name) })) };
}

async function endsOfTypes(graph: Graph): Promise<Map<string, Pick<OutlinedType, "from" | "to">>> {
  if (graph.catalog.types.length === 0) return new Map();
  const [[nodes, types]] = await graph.query(ENDS) as EndsRow[];
  const labelOf = new Map(nodes.map(({ id, labels }) => [id, labels[0]]));
  // The procedure's order differs from call to call.
  const named = (ids: bigint[]): string[] =>
    ids.flatMap((id) => labelOf.get(String(id)) ?? []).sort();
  return new Map(types.map(([type, from, to]) => [type, { from: named(from), to: named(to) }]));
}
