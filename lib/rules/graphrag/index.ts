import type { Rule } from "../rule.ts";
import { chunkCoverage } from "./chunk_coverage.ts";
import { danglingExtractionRelationships } from "./dangling_extraction_relationships.ts";
import { embeddingConsistency } from "./embedding_consistency.ts";
import { entityWithoutProvenance } from "./entity_without_provenance.ts";
import { labelExplosion } from "./label_explosion.ts";
import { nearDuplicateEntities } from "./near_duplicate_entities.ts";
import { orphanChunks } from "./orphan_chunks.ts";

/** The rules of the pack, in the order of its implicit suite. */
export const GRAPHRAG_RULES: readonly Rule[] = [
  orphanChunks,
  entityWithoutProvenance,
  danglingExtractionRelationships,
  nearDuplicateEntities,
  embeddingConsistency,
  chunkCoverage,
  labelExplosion,
];
