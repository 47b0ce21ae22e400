import type { ZodType } from "zod";
import { METRIC_CHOICES } from "../../rules/drift/index.ts";
import { RULES } from "../../rules/index.ts";
import { modelJsonSchema } from "../model/json_schema.ts";
import { withReferences } from "../vars/json_schema.ts";
import { type JsonSchema, jsonSchemaOf } from "../zod_json_schema.ts";
import { competencySchema } from "./competency.ts";
import { conformanceSchema } from "./conformance.ts";
import { driftSchema } from "./drift.ts";
import { suiteSchema } from "./load.ts";

/** The JSON Schema of a suite file, for editors, as the text of a file. */
export function suiteJsonSchema(): string {
  const suite = jsonSchemaOf(suiteSchema);
  const checks = {
    conformance: choosing(conformanceSchema, "check", "with", RULES, (it) => it.options()),
    competency: jsonSchemaOf(competencySchema),
    drift: choosing(driftSchema, "metric", "target", METRIC_CHOICES, (it) => it.target),
  };
  for (const [key, items] of Object.entries(checks)) propertyOf(suite, key).items = items;
  const { model, $defs } = modelJsonSchema();
  suite.properties!.model = model;
  const head = {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    title: "graphcheck suite",
  };
  // A file with nothing but comments is an empty suite.
  const schema = { ...head, ...withReferences({ ...suite, $defs }), type: ["object", "null"] };
  return JSON.stringify(schema, null, 2);
}

function propertyOf(schema: JsonSchema, key: string): JsonSchema {
  return schema.properties![key] as JsonSchema;
}

// A check whose `nameKey` picks one of `known`, which decides what may stand under `mapKey`.
function choosing<T extends { name: string; description: string }>(
  check: ZodType,
  nameKey: string,
  mapKey: string,
  known: readonly T[],
  schemaOf: (choice: T) => ZodType,
): JsonSchema {
  const schema = jsonSchemaOf(check);
  propertyOf(schema, nameKey).enum = known.map(({ name }) => name);
  const allOf = known.map((it) => ({
    if: { properties: { [nameKey]: { const: it.name } }, required: [nameKey] },
    then: {
      properties: { [mapKey]: { ...jsonSchemaOf(schemaOf(it)), description: it.description } },
    },
  }));
  return { ...schema, allOf };
}
