import type { Rule } from "../rule.ts";
import { chunkCoverage } from "./chunk_coverage.ts";
import { danglingExtractionRelationships } from "./dangling_extraction_relationships.ts";
import { embeddingConsistency, entityEmbeddingConsistency } from "./embedding_consistency.ts";
import { entityWithoutProvenance } from "./entity_without_provenance.ts";
import { labelExplosion } from "./label_explosion.ts";
import type { Model } from "./model.ts";
import { nearDuplicateEntities } from "./near_duplicate_entities.ts";
import { orphanChunks } from "./orphan_chunks.ts";
import { partialNameDuplicates } from "./partial_name_duplicates.ts";

/** The rules of the pack, in the order of its implicit suite. */
export const GRAPHRAG_RULES: readonly Rule[] = [
  orphanChunks,
  entityWithoutProvenance,
  danglingExtractionRelationships,
  nearDuplicateEntities,
  embeddingConsistency,
  entityEmbeddingConsistency,
  chunkCoverage,
  labelExplosion,
  partialNameDuplicates,
];

/** The rules that read an optional part of the model, and its key. */
const OPTIONAL_PARTS = new Map<Rule, keyof Model>([
  [orphanChunks, "document_label"],
  [embeddingConsistency, "embedding_property"],
  [entityEmbeddingConsistency, "entity_embedding_property"],
]);

/** The key that a rule needs and a model leaves out, so that the rule does not apply to it. */
export function missingPart(rule: Rule, model: Model): keyof Model | undefined {
  const key = OPTIONAL_PARTS.get(rule);
  return key !== undefined && model[key] == null ? key : undefined;
}
