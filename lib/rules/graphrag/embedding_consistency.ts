import { quote } from "../../values/text.ts";
import { cypher } from "../../graph/cypher.ts";
import type { Graph } from "../../graph/graph.ts";
import { nodes } from "../../graph/population.ts";
import { whole } from "../options.ts";
import { defineRule, type Measurement, type Rule } from "../rule.ts";
import { someValue, unlessOneIsGood } from "../shared/needs.ts";
import { realChunks } from "./chunks.ts";
import { modelOptions, PACK } from "./model.ts";
import {
  type Embeddings,
  indexedDimension,
  scanByCommonest,
  scanEmbeddings,
} from "../../graph/measure/embeddings.ts";

/** What tells the rule on chunks from that on entities. `label` and `property` are keys of the model. */
interface EmbeddingRule extends Pick<Rule, "name" | "description" | "example"> {
  noun: string;
  label: "chunk_label" | "entity_label";
  property: "embedding_property" | "entity_embedding_property";
}

function defineEmbeddingRule({ noun, label, property, ...rule }: EmbeddingRule): Rule {
  const isOfChunks = label === "chunk_label";
  return defineRule({
    ...rule,
    pack: PACK,
    options: () =>
      modelOptions(isOfChunks ? [label, property, "chunk_source_rel"] : [label, property], {
        dimension: whole(1).nullish().describe("The size required"),
      }),
    title: () => `${noun} embeddings are present, nonzero, NaN-free, and dimensionally consistent`,
    expected: ({ dimension }) => ({
      invalid_embeddings: 0,
      dimension_reference: dimension ?? "vector index, else mode; smallest on ties",
    }),
    complaint: (options) => `have a missing or unusable ${quote(options[property])}`,
    population: (options) => nodes(options[label]),
    properties: (options) => [options[property]],
    needs: (options, tally) =>
      unlessOneIsGood(tally, someValue(nodes(options[label]), options[property])),
    measure(options, graph) {
      const among = isOfChunks ? realChunks(options) : undefined;
      const embeddings = { label: options[label], property: options[property], among };
      return measure(graph, embeddings, options.dimension);
    },
  });
}

async function measure(
  graph: Graph,
  embeddings: Embeddings,
  given?: number | null,
): Promise<Measurement> {
  const fixed = given == null ? await indexedDimension(graph, embeddings) : BigInt(given);
  const { dimension, population, offenders } = fixed === null
    ? await scanByCommonest(graph, embeddings)
    : await scanEmbeddings(graph, embeddings, fixed);
  let source = "commonest";
  if (fixed !== null) source = given == null ? "vector index's" : "required";
  const finding = cypher`{node_id: elementId(n), defect: value.defect, dimension: value.dimension}`;
  return {
    population,
    offenders: [{ ...offenders, finding }],
    measured: { expected_dimension: dimension === null ? null : Number(dimension) },
    note: dimension === null ? undefined : `The ${source} dimension is ${dimension}`,
  };
}

export const embeddingConsistency: Rule = defineEmbeddingRule({
  name: "embedding_consistency",
  description: "Every chunk has an embedding: a list or `VECTOR` of finite numbers, not all " +
    "zero, of the right size. That size is `dimension`, else that of the vector index, else the " +
    "commonest.",
  example: "{ chunk_label: Chunk, embedding_property: embedding, dimension: 3 }",
  noun: "Chunk",
  label: "chunk_label",
  property: "embedding_property",
});

export const entityEmbeddingConsistency: Rule = defineEmbeddingRule({
  name: "entity_embedding_consistency",
  description: "Every entity has an embedding, as `embedding_consistency` asks of chunks.",
  example: "{ entity_label: __Entity__, entity_embedding_property: embedding }",
  noun: "Entity",
  label: "entity_label",
  property: "entity_embedding_property",
});
