import { type Condition, linked } from "../../graph/conditions/condition.ts";
import { scanDegrees } from "../../graph/measure/scan_degrees.ts";
import { colon, cypher, type Direction, raw } from "../../graph/cypher.ts";
import type { Graph } from "../../graph/graph.ts";
import type { RowCount } from "../../graph/offenders.ts";
import { nodes, type Population } from "../../graph/population.ts";
import { isLinkedAnywhere } from "../../graph/measure/existence.ts";
import { quote } from "../../values/text.ts";
import type { Measurement, Need, Tally } from "../rule.ts";
import type { DegreeOptions } from "../../graph/conditions/links.ts";
import { someLink, unlessOneIsGood } from "../shared/needs.ts";
import type { Model, WholeModel } from "./model.ts";

/** The model's keys for the link between documents and chunks. */
export const DOCUMENT_LINK = [
  "document_label",
  "chunk_label",
  "document_chunk_rel",
  "document_chunk_direction",
] satisfies (keyof Model)[];

/** The model's keys for the link between chunks and entities. */
export const ENTITY_LINK = [
  "chunk_label",
  "entity_label",
  "chunk_entity_rel",
  "chunk_entity_direction",
] satisfies (keyof Model)[];

/** A link of the model, seen from the nodes with `label`. */
export interface PackLink extends DegreeOptions {
  label: string;
  rel_type: string;
  to_label: string;
}

/** From a document to its chunks. */
export function documentToChunk(model: Pick<WholeModel, typeof DOCUMENT_LINK[number]>): PackLink {
  return {
    label: model.document_label,
    rel_type: model.document_chunk_rel,
    direction: model.document_chunk_direction,
    to_label: model.chunk_label,
  };
}

/** From a chunk to its entities. */
export function chunkToEntity(model: Pick<Model, typeof ENTITY_LINK[number]>): PackLink {
  return {
    label: model.chunk_label,
    rel_type: model.chunk_entity_rel,
    direction: model.chunk_entity_direction,
    to_label: model.entity_label,
  };
}

const OPPOSITE: Record<Direction, Direction> = { out: "in", in: "out", any: "any" };

/** The same link from its other end. */
export function reversedLink({ label, rel_type, direction, to_label }: PackLink): PackLink {
  return { label: to_label, rel_type, direction: OPPOSITE[direction], to_label: label };
}

/** The labels at both ends. */
export function endsOf({ label, to_label }: PackLink): Population[] {
  return [nodes(label), nodes(to_label)];
}

/** The link as a pattern, with these variables for its first node and its relationship. */
export function pathOf(it: PackLink, node = "n", rel = "r"): string {
  const left = it.direction === "in" ? "<" : "";
  const right = it.direction === "out" ? ">" : "";
  const middle = cypher`${raw(left)}-[${raw(rel)}${colon(it.rel_type)}]-${raw(right)}`;
  return cypher`(${raw(node)}${colon(it.label)})${middle}(other${colon(it.to_label)})`.compile()
    .text;
}

/** What a rule that demands the link needs: that it occurs at all. */
export function needsOfLink(link: PackLink, tally: Tally): Need[] {
  return unlessOneIsGood(tally, someLink(link.label, link));
}

/**
 * Adds to a failure that some of the links point the other way, if they do. `link` is as the model
 * states it, with its direction under `key`.
 */
export async function notingReversed(
  found: Measurement,
  graph: Graph,
  link: PackLink,
  key: keyof Model,
): Promise<Measurement> {
  if (link.direction === "any" || found.offenders.every(({ count }) => count === 0)) return found;
  const direction = OPPOSITE[link.direction];
  if (!await isLinkedAnywhere(graph, link.label, { ...link, direction })) return found;
  const [from, to] = direction === "out"
    ? [link.label, link.to_label]
    : [link.to_label, link.label];
  const reversed = `The graph has (:${from})-[:${link.rel_type}]->(:${to}), which runs the ` +
    `other way: reverse those, or set ${quote(key)} to ${quote(direction)}`;
  return { ...found, note: found.note ? `${found.note}. ${reversed}` : reversed };
}

/** {@linkcode notingReversed} for the link between chunks and entities. */
export function notingReversedMentions(
  found: Measurement,
  graph: Graph,
  model: Pick<Model, typeof ENTITY_LINK[number]>,
): Promise<Measurement> {
  return notingReversed(found, graph, chunkToEntity(model), "chunk_entity_direction");
}

/** Finds the nodes that lack the link. */
export function scanUnlinked(graph: Graph, link: PackLink, among?: Condition): Promise<RowCount> {
  return scanDegrees(graph, link.label, linked(link), among);
}

/** The same, with a finding for each that spells out what it lacks. */
export async function findUnlinked(graph: Graph, link: PackLink): Promise<RowCount> {
  const { population, offenders } = await scanUnlinked(graph, link);
  const finding = cypher`{node_id: elementId(n), missing_path: ${pathOf(link)}}`;
  return { population, offenders: { ...offenders, finding } };
}
