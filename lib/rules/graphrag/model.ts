import * as z from "zod";
import { broken, identifier } from "../options.ts";

/** The key under `packs` in graphcheck.yml, and the id and tag of the suite that it adds. */
export const PACK = "graphrag";

const direction = z.enum(["out", "in", "any"]).default("out");

const SHAPE = {
  document_label: identifier,
  chunk_label: identifier,
  entity_label: identifier,
  document_chunk_rel: identifier,
  document_chunk_direction: direction,
  chunk_entity_rel: identifier,
  chunk_entity_direction: direction,
  chunk_source_rel: identifier.nullish(),
  embedding_property: identifier,
  entity_embedding_property: identifier,
  name_property: identifier.default("name"),
  partition_property: identifier.nullish(),
  extraction_rel_types: z.array(identifier).min(1).nullish(),
};

/** The parts that a graph may lack. */
const OPTIONAL = {
  document_label: identifier.nullish(),
  document_chunk_rel: identifier.nullish(),
  embedding_property: identifier.nullish(),
  entity_embedding_property: identifier.nullish(),
};

/** A model that has every part, as a rule sees those that it reads. */
export type WholeModel = z.output<z.ZodObject<typeof SHAPE>>;

/** How a graph names its documents, chunks and entities. */
export type Model =
  & Omit<WholeModel, keyof typeof OPTIONAL>
  & z.output<z.ZodObject<typeof OPTIONAL>>;

/** The keys of a model, in the order in which they are written. */
export const MODEL_KEYS = Object.keys(SHAPE) as (keyof Model)[];

/** `packs.graphrag.model` in graphcheck.yml. */
export const modelSchema: z.ZodType<Model> = z.strictObject({ ...SHAPE, ...OPTIONAL }).refine(
  (model) => (model.document_label == null) === (model.document_chunk_rel == null),
  broken(
    'needs both "document_label" and "document_chunk_rel", or neither',
    "Add the other, or leave both out if the graph has no documents.",
  ),
);

/** Whether a model has documents above its chunks. */
export function hasDocuments(
  model: Model,
): model is Model & Pick<WholeModel, "document_label" | "document_chunk_rel"> {
  return model.document_label != null;
}

/** Whether a label or type is one that frameworks keep for themselves, as `__Community__` is. */
export function isFrameworkName(name: string): boolean {
  return /^__.+__$|^NEXT_(CHUNK|EPISODE)$/.test(name);
}

const MEANINGS: Record<keyof Model, string> = {
  document_label: "Label of documents",
  chunk_label: "Label of chunks",
  entity_label: "Label of entities",
  document_chunk_rel: "Type that links a document and its chunks",
  document_chunk_direction: "Which way it points, seen from the document",
  chunk_entity_rel: "Type that links a chunk and its entities",
  chunk_entity_direction: "Which way it points, seen from the chunk",
  chunk_source_rel: "A node that this type points to is no chunk, unless it has `text`",
  embedding_property: "Property of chunks that holds the embedding",
  entity_embedding_property: "Property of entities that holds the embedding",
  name_property: "Property of entities that holds the name",
  partition_property: "Only entities that are equal in this property are compared",
  extraction_rel_types: "Types extracted between entities. By default, all",
};

/** The options of a rule that reads `used` of the model. The rest of the model is accepted too. */
export function modelOptions<Key extends keyof Model, Shape extends z.ZodRawShape>(
  used: Key[],
  shape: Shape,
): z.ZodType<Pick<WholeModel, Key> & z.output<z.ZodObject<Shape>>> {
  const needed = (key: keyof Model): boolean => SHAPE[key] === identifier;
  const model = (MODEL_KEYS as Key[]).map((key) => {
    const schema = needed(key) ? identifier.nullish() : SHAPE[key];
    if (!used.includes(key)) return [key, schema];
    return [
      key,
      schema.describe(`${MEANINGS[key]}${needed(key) ? ". By default, the model's" : ""}`),
    ];
  });
  return used.filter(needed).reduce(
    (options, key) =>
      options.refine(
        (given) => given[key] != null,
        broken(`needs "${key}"`, `Add it, or set packs.${PACK}.model in graphcheck.yml.`),
      ),
    z.strictObject({ ...Object.fromEntries(model), ...shape }) as z.ZodType<Partial<Model>>,
  ) as z.ZodType<Pick<WholeModel, Key> & z.output<z.ZodObject<Shape>>>;
}
