// How GraphRAG frameworks lay out their graphs, and which of them wrote the one at hand.

import { cypher } from "../../graph/cypher.ts";
import type { Graph } from "../../graph/graph.ts";
import { exists, isLinkedAnywhere } from "../../graph/measure/existence.ts";
import { matchAll, nodes, readFrom } from "../../graph/population.ts";
import { chunkToEntity, documentToChunk, type PackLink } from "./links.ts";
import { hasDocuments, type Model } from "./model.ts";

/** The model of a framework's graphs. */
export interface Layout {
  /** As `init --layout` takes it. */
  name: string;
  model: Model;
  /** What a graph has only if its user took a further step. */
  extras?: Partial<Model>;
  /** Whether the graph is known to have no relationship between entities. */
  lacksRelationships?: boolean;
}

const USUAL = {
  chunk_label: "Chunk",
  entity_label: "__Entity__",
  document_chunk_direction: "in",
  chunk_entity_direction: "out",
  name_property: "name",
} as const;

/** The model to start from when no framework's fits. */
export const GENERIC_LAYOUT: Layout = {
  name: "generic",
  model: {
    ...USUAL,
    document_label: "Document",
    document_chunk_rel: "PART_OF",
    document_chunk_direction: "out",
    chunk_entity_rel: "HAS_ENTITY",
    embedding_property: "embedding",
  },
};

/** Every layout. Of two that fit a graph equally well, the first is taken. */
export const LAYOUTS: readonly Layout[] = [
  {
    name: "neo4j-graphrag",
    model: {
      ...USUAL,
      document_label: "Document",
      document_chunk_rel: "FROM_DOCUMENT",
      chunk_entity_rel: "FROM_CHUNK",
      chunk_entity_direction: "in",
      embedding_property: "embedding",
    },
  },
  {
    name: "microsoft",
    model: {
      ...USUAL,
      document_label: "__Document__",
      chunk_label: "__Chunk__",
      document_chunk_rel: "PART_OF",
      chunk_entity_rel: "HAS_ENTITY",
      entity_embedding_property: "description_embedding",
    },
  },
  {
    name: "langchain",
    model: { ...USUAL, chunk_label: "Document", chunk_entity_rel: "MENTIONS", name_property: "id" },
    extras: { embedding_property: "embedding", entity_embedding_property: "embedding" },
  },
  {
    name: "llamaindex",
    model: {
      ...USUAL,
      chunk_entity_rel: "MENTIONS",
      chunk_source_rel: "SOURCE",
      embedding_property: "embedding",
      entity_embedding_property: "embedding",
    },
  },
  {
    name: "graphiti",
    model: {
      ...USUAL,
      chunk_label: "Episodic",
      entity_label: "Entity",
      chunk_entity_rel: "MENTIONS",
      entity_embedding_property: "name_embedding",
      partition_property: "group_id",
    },
  },
  GENERIC_LAYOUT,
];

/** Where importers put an entity's name, if not where the layout has it. */
const OTHER_NAMES = ["name", "title", "id"];

/** The layout whose link joins the most chunks and entities, fitted to the graph. */
export async function recogniseLayout(graph: Graph): Promise<Layout | undefined> {
  const sizes = await Promise.all(LAYOUTS.map((it) => linksOf(graph, chunkToEntity(it.model))));
  const most = Math.max(...sizes);
  return most === 0 ? undefined : await fitLayout(graph, LAYOUTS[sizes.indexOf(most)]);
}

/** A layout less the optional parts that the graph lacks. With no entities yet, it stays whole. */
export async function fitLayout(graph: Graph, layout: Layout): Promise<Layout> {
  const model = { ...layout.model, ...layout.extras };
  const { chunk_label, entity_label } = model;
  if (await graph.count(nodes(entity_label)) === 0) return layout;
  const ifHeld = (label: string, property?: string | null): Promise<string | undefined> =>
    firstHeld(graph, label, property ? [property] : []);
  const [documents, name, ofChunks, ofEntities, partition, isRelated] = await Promise.all([
    fitDocuments(graph, layout),
    firstHeld(graph, entity_label, [model.name_property, ...OTHER_NAMES]),
    ifHeld(chunk_label, model.embedding_property),
    ifHeld(entity_label, model.entity_embedding_property),
    ifHeld(entity_label, model.partition_property),
    isLinkedAnywhere(graph, entity_label, { direction: "out", to_label: entity_label }),
  ]);
  return {
    name: layout.name,
    model: {
      ...model,
      ...documents,
      name_property: name ?? model.name_property,
      embedding_property: ofChunks,
      entity_embedding_property: ofEntities,
      partition_property: partition,
    },
    lacksRelationships: !isRelated,
  };
}

async function fitDocuments(graph: Graph, layout: Layout): Promise<Partial<Model>> {
  const { model } = layout;
  if (!hasDocuments(model) || await graph.count(nodes(model.document_label)) === 0) {
    return { document_label: undefined, document_chunk_rel: undefined };
  }
  // No framework settles which way the generic layout's link points.
  if (layout !== GENERIC_LAYOUT) return {};
  const link = documentToChunk(model);
  const [outward, inward] = await Promise.all([
    linksOf(graph, link),
    linksOf(graph, { ...link, direction: "in" }),
  ]);
  return { document_chunk_direction: inward > outward ? "in" : "out" };
}

// Roughly how many such links there are: the count store knows the label at one end only.
async function linksOf(graph: Graph, link: PackLink): Promise<number> {
  const { labels, types } = graph.catalog;
  const { label, rel_type: type, to_label, direction } = link;
  if (!types.includes(type) || !labels.includes(label) || !labels.includes(to_label)) return 0;
  const [from, to] = direction === "out" ? [label, to_label] : [to_label, label];
  return Math.min(...await Promise.all([{ type, from }, { type, to }].map(graph.countRels)));
}

// The first of some properties that any node with the label has.
async function firstHeld(
  graph: Graph,
  label: string,
  properties: string[],
): Promise<string | undefined> {
  const population = nodes(label);
  for (const property of new Set(properties)) {
    if (!graph.catalog.propertyKeys.includes(property)) continue;
    const holders = cypher`${matchAll(population)} WHERE ${readFrom(population).has(property)}`;
    if (await exists(graph, holders)) return property;
  }
}
