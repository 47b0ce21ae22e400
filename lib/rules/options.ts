import * as z from "zod";
import { parseDuration } from "../values/time.ts";
import type { Value } from "../values/value.ts";
import type { Direction } from "../graph/cypher.ts";
import { nodes, type Population, rels } from "../graph/population.ts";

// The building blocks of every schema. They parse YAML values, in which an integer is a bigint.

/** Text that is not blank. It is kept exactly as written. */
export const text: z.ZodString = z.string().refine(
  (text) => /\S/.test(text),
  broken("must not be blank", "Fill it in."),
);

/** A label, relationship type or property name. */
export const identifier: z.ZodString = text.refine(
  (name) => !name.includes("\0"),
  broken("must not hold a NUL character", "Remove it."),
);

const widen = (value: unknown): unknown => typeof value === "bigint" ? Number(value) : value;

/** An integer or a float, as a `number`: `numeric(z.number().gt(0))`. */
export function numeric(schema: z.ZodNumber = z.number()): z.ZodType<number> {
  return z.preprocess(widen, schema);
}

/** A whole number of at least `min`. `2.0` counts. */
export function whole(min: number, max = Number.MAX_SAFE_INTEGER): z.ZodType<number> {
  return numeric(z.number().int().min(min).max(max));
}

/** A boolean, for which `yes` and `no` count too. */
export const flag: z.ZodType<boolean> = z.preprocess(wordToBoolean, z.boolean());

function wordToBoolean(value: unknown): unknown {
  if (typeof value !== "string") return value;
  if (/^(yes|on)$/i.test(value)) return true;
  if (/^(no|off)$/i.test(value)) return false;
  return value;
}

/** Any data, kept lossless. The loader refuses scalars here that YAML 1.1 and 1.2 read differently. */
export const data: z.ZodType<Value> = z.any();

/** A direction with its default. */
export function direction(otherwise: Direction): z.ZodType<Direction, unknown> {
  return z.enum(["out", "in", "any"]).default(otherwise)
    .describe("Which way the relationships point, seen from the node");
}

/** The options that name a population. */
export interface PopulationOptions {
  label?: string | null;
  rel_type?: string | null;
}

/** The same for a rule that also runs on a SQL table. */
export interface SubjectOptions extends PopulationOptions {
  table?: string | null;
  profile?: string | null;
}

/** The schema of `label`, `rel_type` and the keys in `Shape`. */
type PopulationSchema<Shape extends z.ZodRawShape> = z.ZodType<
  PopulationOptions & z.output<z.ZodObject<Shape>>
>;

function populationSchema<Shape extends z.ZodRawShape>(
  described: Record<keyof PopulationOptions, string>,
  shape: Shape,
): PopulationSchema<Shape> {
  return z.strictObject({
    label: identifier.nullish().describe(described.label),
    rel_type: identifier.nullish().describe(described.rel_type),
    ...shape,
  }) as PopulationSchema<Shape>;
}

const ONE_POPULATION = {
  label: "Label to inspect",
  rel_type: "Relationship type to inspect, in place of `label`",
};

/** The options of a rule that takes either `label` or `rel_type`, and the keys in `shape`. */
export function withGraphPopulation<Shape extends z.ZodRawShape>(
  shape: Shape,
): PopulationSchema<Shape> {
  return populationSchema(ONE_POPULATION, shape).refine(
    ({ label, rel_type }) => (label == null) !== (rel_type == null),
    broken(
      'needs exactly one of "label" and "rel_type"',
      'Give "label" for nodes, or "rel_type" for relationships.',
    ),
  );
}

/** The same for a rule that also takes a `table`, and so has a `measureTable`. */
export function withPopulation<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodType<SubjectOptions & z.output<z.ZodObject<Shape>>> {
  const schema = populationSchema(ONE_POPULATION, {
    table: identifier.nullish().describe("SQL table or view to inspect, in place of `label`"),
    profile: text.nullish().describe("The profile that has the table. By default, the run's own"),
    ...shape,
  }) as z.ZodType<SubjectOptions & z.output<z.ZodObject<Shape>>>;
  return schema.refine(
    ({ label, rel_type, table }) =>
      [label, rel_type, table].filter((it) => it != null).length === 1,
    broken(
      'needs exactly one of "label", "rel_type" and "table"',
      'Give "label" for nodes, "rel_type" for relationships, or "table" for rows.',
    ),
  );
}

/** The options of a rule that looks at the whole graph if it is given no label or type. */
export function withOptionalPopulation<Shape extends z.ZodRawShape>(
  shape: Shape,
): PopulationSchema<Shape> {
  const described = {
    label: "Looks only at this label. By default, the whole graph",
    rel_type: "Looks only at this relationship type",
  };
  return populationSchema(described, shape).refine(
    ({ label, rel_type }) => label == null || rel_type == null,
    broken('has both "label" and "rel_type"', "Keep one, or neither for the whole graph."),
  );
}

/** The population that `label` or `rel_type` names. */
export function populationOf({ label, rel_type }: PopulationOptions): Population {
  return label == null ? rels(rel_type) : nodes(label);
}

/** The label, type or table that a rule inspects, for titles. */
export function subjectOf(options: SubjectOptions): string | undefined {
  return options.table ?? populationOf(options).name;
}

/** `Label.property`, `TYPE.property` or `table.column`, for titles. */
export function dotted(options: SubjectOptions, property: string): string {
  return `${subjectOf(options)}.${property}`;
}

/** The same for a key, which may be composite: `Label.(a, b)`. */
export function dottedKey(options: SubjectOptions, key: string[]): string {
  return dotted(options, key.length > 1 ? `(${key.join(", ")})` : key[0]);
}

/** The `optional` of a rule on a property's values. */
export const mayBeAbsent: z.ZodType<boolean | null | undefined> = flag.nullish()
  .describe("Passes, and is no error, while no member has a value to examine");

/** The name of a time zone as the server spells it. Undefined if there is no such zone. */
export function zoneId(name: string): string | undefined {
  try {
    return new Temporal.ZonedDateTime(0n, name).timeZoneId;
  } catch {
    return undefined;
  }
}

/** The name of a time zone. */
export const timezone: z.ZodString = text.refine(
  zoneId,
  broken("must be a time zone", "Write it like Asia/Tokyo."),
);

/** A list, where a key left empty is an empty list. */
export function list<T>(schema: z.ZodType<T[]>): z.ZodType<T[]> {
  return z.preprocess((value) => value === null ? [] : value, schema);
}

/** A span of time such as `90m`, in milliseconds. */
export const duration: z.ZodType<number> = z.preprocess(
  (value) => typeof widen(value) === "number" ? String(value) : value,
  z.string().refine(
    (text) => parseDuration(text) !== undefined,
    broken(
      "must be a number above 0 and a unit: ms, s, m, h or d",
      "Write it like 30s, 90m or 7d.",
    ),
  ).transform((text) => parseDuration(text)!),
);

/** The second argument of `refine`. `rule` follows the key's name: `must not be empty`. */
export function broken(
  rule: string,
  fix: string,
  ...path: string[]
): { error: string; params: { fix: string }; path: string[] } {
  return { error: rule, params: { fix }, path };
}
