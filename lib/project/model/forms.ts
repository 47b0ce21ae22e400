import * as z from "zod";
import { STORED_TYPES } from "../../graph/conditions/condition.ts";
import { broken, data, flag, identifier, text, timezone, whole } from "../../rules/options.ts";
import { TEXT_FORM_NAMES } from "../../rules/shared/text_forms.ts";
import { setValue, valueSet } from "../../rules/shared/value_set.ts";
import { conformanceSchema } from "../suite/conformance.ts";
import { chooseFrom } from "../yaml/schema_faults.ts";

// What may be written in a model. The loader and the editor schema both derive from these forms.

/** How one part of a model, such as a label or a property, is written. */
export interface Form {
  /** Its own keys, built only if a suite needs them. Every part also takes the `SETTINGS`. */
  keys(): Record<string, z.ZodType>;
  /** The keys that hold another part. */
  parts?: Record<string, Form>;
  /** The keys that hold a map from names of the user's choice to parts. */
  named?: Record<string, Form>;
  /** The key that a value stands for if it is no map: `id: integer` is `id: { type: integer }`. */
  short?: string;
  /** The fix for a part with nothing in it. Without one, it may be empty. */
  ifEmpty?: string;
  description: string;
}

const { id: _id, check: _check, with: _with, ...settings } = conformanceSchema.shape;

/** The keys of a check that any level of a model takes, and passes down. */
export const SETTINGS: Record<string, z.ZodType> = settings;

/** The type of a property that may hold anything. */
const ANY_TYPE = "any";

/** A property's type, taken apart. */
export interface DeclaredType {
  /** As the rules spell it. Undefined for `any`. */
  stored?: string;
  required: boolean;
}

/** Reads a type such as `List<String>?`. */
export function parseType(written: string): DeclaredType {
  const spelling = written.replace(/\s/g, "").toLowerCase();
  const name = spelling.replace(/\?$/, "");
  return { stored: name === ANY_TYPE ? undefined : name, required: name === spelling };
}

// What other languages call our types. They are only suggested, as `long` or `time` vary in meaning.
const FOREIGN_TYPES = new Map([
  ["int", "integer"],
  ["long", "integer"],
  ["str", "string"],
  ["text", "string"],
  ["bool", "boolean"],
  ["double", "float"],
  ["timestamp", "datetime"],
  ["zoneddatetime", "datetime"],
  ["localdatetime", "datetime"],
  ["array", "list"],
]);

const type = z.string().superRefine((written, context) => {
  const known: readonly string[] = [...STORED_TYPES, ANY_TYPE];
  const { stored = ANY_TYPE } = parseType(written);
  if (known.includes(stored)) return;
  const ours = FOREIGN_TYPES.get(stored);
  const fix = ours ? `Replace it with "${ours}".` : chooseFrom(stored, known);
  const message = `must name a type, not ${JSON.stringify(written)}`;
  context.addIssue({ code: "custom", message, params: { fix } });
}).meta({ examples: [...STORED_TYPES, ANY_TYPE].flatMap((name) => [name, `${name}?`]) });

const names = z.union(
  [identifier, z.array(identifier).min(1)],
  { error: "must be a name, or a list of names" },
);

const textForm = z.enum(TEXT_FORM_NAMES);

const textForms = z.union(
  [textForm, z.array(textForm).min(1)],
  { error: `must be one of ${TEXT_FORM_NAMES.join(", ")}, or a list of them` },
);

const pair = {
  from: names.describe("The label at the start, or a list of them"),
  to: names.describe("The label at the end, or a list of them"),
};

function toggle(description: string): Form {
  return {
    description,
    short: "enabled",
    keys: () => ({ enabled: flag.optional() }),
    ifEmpty: "Write true or false.",
  };
}

function bounds(description: string): Form {
  return {
    description,
    short: "exactly",
    ifEmpty: "Give it a number, or bounds such as { min: 1 }.",
    keys: () => ({
      exactly: whole(0).optional().describe("The number required"),
      min: whole(0).optional().describe("The fewest allowed"),
      max: whole(0).optional().describe("The most allowed"),
    }),
  };
}

const PROPERTY: Form = {
  description: "Each property's type, or a map with its type and what else holds of it",
  short: "type",
  ifEmpty: 'Give it a type, such as "string", or "any?" if anything goes.',
  keys: () => ({
    type: type.optional().describe("Such as `string` or `list<date>`. With `?`, it may be absent"),
    format: text.optional().describe("A Java regex that matches the whole text"),
    text: textForms.optional().describe("Forms that the text has, such as `email` or `trimmed`"),
    in: valueSet.optional().describe("The values allowed"),
    not_in: z.array(setValue).optional()
      .describe("The values forbidden. They replace the model's `placeholders`, as does `[]`"),
    min: data.optional().describe("The lowest: a number, date, timestamp, `now` or `today`"),
    max: data.optional().describe("The highest"),
    timezone: timezone.optional()
      .describe("For `min` and `max`, the zone of days and local datetimes. By default, UTC"),
  }),
  parts: { unique: toggle("No two share a value") },
};

const ASSERTION: Form = {
  description: "By name, conditions that must be true: Cypher on `n` or `r`, or SQL on a table",
  short: "condition",
  ifEmpty: "Give it a condition, such as n.end >= n.start.",
  keys: () => ({ condition: text.describe("False or null is a violation") }),
};

const KEY: Form = {
  description: "Properties that each has and no two share. They name offenders",
  short: "properties",
  ifEmpty: "List its properties, as in [id].",
  keys: () => ({ properties: names }),
};

const MEMBER_PARTS = {
  key: KEY,
  count: bounds("How many there are"),
  closed: toggle("Forbids properties that the model does not name"),
};

const MEMBER_NAMED = { properties: PROPERTY, assert: ASSERTION };

const LABEL: Form = {
  description: "What holds of the nodes with each label",
  keys: () => ({
    extends: data.refine(
      (parent) => typeof parent === "string",
      broken("must name one label", "Name one, which may itself extend another."),
    ).optional().describe("The label whose lines also hold of this one"),
    abstract: flag.optional().describe("No node has this label: it is only there to be extended"),
  }),
  parts: MEMBER_PARTS,
  named: MEMBER_NAMED,
};

const NO_TWINS: Form = {
  ...toggle("No two have the same start and end"),
  keys: () => ({
    enabled: flag.optional(),
    properties: names.optional().describe("Two are twins only if these also agree"),
  }),
};

const RELATIONSHIP: Form = {
  description: "What holds of the relationships of each type",
  short: "ends",
  keys: () => ({
    extends: text.optional().describe("The abstract type whose lines also hold of this one"),
    abstract: flag.optional().describe(
      "No relationship has this type: it is only there to be extended",
    ),
    from: pair.from.optional(),
    to: pair.to.optional(),
    ends: z.array(z.strictObject(pair)).min(1).optional()
      .describe("Several pairs, in place of `from` and `to`"),
  }),
  parts: {
    ...MEMBER_PARTS,
    per_from: bounds("How many each `from` node has"),
    per_to: bounds("How many each `to` node has"),
    unique: NO_TWINS,
  },
  named: MEMBER_NAMED,
};

const TABLE: Form = {
  description: "What holds of the rows of each SQL table or view, whose columns are its properties",
  keys: () => ({}),
  parts: MEMBER_PARTS,
  named: MEMBER_NAMED,
};

/** The `model` block. */
export const MODEL: Form = {
  description: "The graph and tables, described. Each line becomes a conformance check",
  keys: () => ({
    placeholders: z.array(z.string()).min(1).optional()
      .describe("The `not_in` of each property of type `string` that has none of its own"),
  }),
  parts: { closed: toggle("Forbids labels, types and properties that the model does not name") },
  named: { nodes: LABEL, relationships: RELATIONSHIP, tables: TABLE },
};
