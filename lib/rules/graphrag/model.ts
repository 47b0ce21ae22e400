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
  embedding_property: identifier,
  name_property: identifier.default("name"),
  extraction_rel_types: z.array(identifier).min(1).nullish(),
};

/** How a graph names its documents, chunks and entities. */
export type Model = z.output<z.ZodObject<typeof SHAPE>>;

/** `packs.graphrag.model` in graphcheck.yml. */
export const modelSchema: z.ZodType<Model> = z.strictObject(SHAPE);

const MEANINGS: Record<keyof Model, string> = {
  document_label: "Label of documents",
  chunk_label: "Label of chunks",
  entity_label: "Label of entities",
  document_chunk_rel: "Type that links a document and its chunks",
  document_chunk_direction: "Which way it points, seen from the document",
  chunk_entity_rel: "Type that links a chunk and its entities",
  chunk_entity_direction: "Which way it points, seen from the chunk",
  embedding_property: "Property of chunks that holds the embedding",
  name_property: "Property of entities that holds the name",
  extraction_rel_types: "Types extracted between entities. By default, all",
};

/** The options of a rule that reads `used` of the model. The rest of the model is accepted too. */
export function modelOptions<Key extends keyof Model, Shape extends z.ZodRawShape>(
  used: Key[],
  shape: Shape,
): z.ZodType<Pick<Model, Key> & z.output<z.ZodObject<Shape>>> {
  const needed = (key: keyof Model): boolean => SHAPE[key] === identifier;
  const model = (Object.keys(SHAPE) as Key[]).map((key) => {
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
  ) as z.ZodType<Pick<Model, Key> & z.output<z.ZodObject<Shape>>>;
}
