import * as z from "zod";
import { type JsonSchema, jsonSchemaOf } from "../zod_json_schema.ts";
import { type Form, MODEL, SETTINGS } from "./forms.ts";

const SETTINGS_AT = "#/$defs/settings/properties";

/** The JSON Schema of a `model`, and the `$defs` that it refers to. */
export function modelJsonSchema(): { model: JsonSchema; $defs: Record<string, JsonSchema> } {
  return { model: described(MODEL), $defs: { settings: jsonSchemaOf(z.object(SETTINGS)) } };
}

function described(form: Form): JsonSchema {
  return { description: form.description, ...schemaOf(form) };
}

function schemaOf(form: Form): JsonSchema {
  const map = jsonSchemaOf(z.strictObject(form.keys()));
  const properties = map.properties ??= {};
  for (const [key, part] of Object.entries(form.parts ?? {})) properties[key] = described(part);
  for (const [key, part] of Object.entries(form.named ?? {})) {
    const additionalProperties = schemaOf(part);
    const { description } = part;
    properties[key] = { description, type: ["object", "null"], additionalProperties } as JsonSchema;
  }
  for (const key in SETTINGS) properties[key] = { $ref: `${SETTINGS_AT}/${key}` };
  const forms = [map];
  if (form.short) forms.push(properties[form.short] as JsonSchema);
  if (!form.ifEmpty) forms.push({ type: "null" });
  return { anyOf: forms };
}
