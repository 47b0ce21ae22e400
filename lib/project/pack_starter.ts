import type { Layout } from "../rules/graphrag/layouts.ts";
import { hasDocuments, type Model, MODEL_KEYS, PACK } from "../rules/graphrag/model.ts";
import { partialNameDuplicates } from "../rules/graphrag/partial_name_duplicates.ts";

const COMMENTS: Partial<Record<keyof Model, string>> = {
  document_chunk_direction: 'seen from the document; "in" if chunks point to it',
  chunk_entity_direction: "seen from the chunk",
  chunk_source_rel: "what this points to is a document, unless it has text",
  partition_property: "names are compared only where this is equal",
};

/** What `init --pack graphrag` puts in graphcheck.yml. */
export function packStarter({ name, model, lacksRelationships }: Layout): string {
  const keys = MODEL_KEYS.filter((key) =>
    model[key] != null && (hasDocuments(model) || !key.startsWith("document_"))
  );
  const lines = [
    "packs:",
    `  ${PACK}:`,
    "    enabled: true",
    `    model: # the ${name} layout`,
    ...keys.map((key) =>
      `      ${key}: ${model[key]}${key in COMMENTS ? ` # ${COMMENTS[key]}` : ""}`
    ),
    "    checks: # error, warn or skip, for any check of the pack",
    `      ${partialNameDuplicates.name}: ${lacksRelationships ? "skip" : "warn"}`,
  ];
  return `${lines.join("\n")}\n`;
}
