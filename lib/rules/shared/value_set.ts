import * as z from "zod";
import { formatJson } from "../../evidence/show.ts";
import { toJson } from "../../values/json.ts";
import { cut, quote } from "../../values/text.ts";
import { TimeValue, type Value } from "../../values/value.ts";
import {
  type Condition,
  eachItem,
  hasType,
  isIn,
  or,
  type ScalarType,
} from "../../graph/conditions/condition.ts";
import { CYPHER_TYPES, cypherTypeOf } from "../../graph/conditions/types.ts";
import { anyOf, cypher, raw } from "../../graph/cypher.ts";
import { matchAll, type Population, readFrom } from "../../graph/population.ts";
import { broken, data } from "../options.ts";
import type { Need, UnmetNeed } from "../rule.ts";
import type { Table } from "../../tables/table.ts";
import { exists } from "../../graph/measure/existence.ts";

/** One of the `values` option. */
export const setValue: z.ZodType<Value> = data.refine(
  (value) => typeof value !== "object" || (value instanceof TimeValue && value.type === "date"),
  broken("must be text, a number, a boolean or a date", 'Quote it if it is text, such as "NULL".'),
);

/** The `values` option. */
export const valueSet: z.ZodType<Value[]> = z.array(setValue).min(1);

/** The `except` option. */
export const exceptedValues: z.ZodType<Value[] | null | undefined> = valueSet.nullish()
  .describe("Values that pass, leaving them to `value_not_in_set`");

/** The value, or each item of a list, meets the condition or is excepted. */
export function eachItemExcept(
  { property, except }: { property: string; except?: Value[] | null },
  condition: Condition,
): Condition {
  return eachItem(property, except ? or(condition, isIn(property, except)) : condition);
}

// Text that spells a value of another type, such as "-1" or "1970-01-01".
const SPELLS_A_VALUE = /^(true|false|-?\d[\d.-]*)$/;

const RETYPE_VALUES = "Write the values in the type that is stored, or use value_range.";

function isWord(value: Value): boolean {
  return typeof value === "string" && !SPELLS_A_VALUE.test(value);
}

/**
 * A member holds a value of the type of one in the set: the date 1970-01-01 never equals a datetime,
 * nor -1 the text "-1". A word such as "N/A" may turn up among values of any type.
 */
export function someComparable(population: Population, property: string, values: Value[]): Need {
  return async (graph) => {
    if (values.some(isWord)) return undefined;
    const read = readFrom(population);
    const value = read(property);
    const stored = cypher`${matchAll(population)} WHERE ${read.has(property)}`;
    const types = [
      ...new Set(values.flatMap((it) => CYPHER_TYPES[comparableType(it)].split(" | "))),
    ];
    const fits = types.map((type) => cypher`${value} IS :: ${raw(type)} | LIST<${raw(type)}>`);
    if (await exists(graph, cypher`${stored} AND ${anyOf(fits)}`)) return undefined;
    const rows = await graph.query(
      cypher`${stored} RETURN DISTINCT ${cypherTypeOf(value)} AS type ORDER BY type`,
    );
    return {
      reason: `${quote(property)} holds only ${rows.join(" and ")} values, ` +
        `which equal none of ${formatSet(values)}`,
      fix: RETYPE_VALUES,
    };
  };
}

/** The same need on a table. */
export async function noneComparable(
  table: Table,
  property: string,
  values: Value[],
): Promise<UnmetNeed | undefined> {
  if (values.some(isWord)) return undefined;
  const fits = [...new Set(values.map(comparableType))]
    .flatMap((type) => [hasType(property, type), hasType(property, `list<${type}>`)]);
  if (await table.hasRow(or(...fits))) return undefined;
  const reason = `${quote(property)} holds no value of the type of any of ${formatSet(values)}`;
  return { reason, fix: RETYPE_VALUES };
}

function comparableType(value: Value): ScalarType {
  if (value instanceof TimeValue) return "date";
  if (typeof value === "string") return "string";
  return typeof value === "boolean" ? "boolean" : "number";
}

/** A set in a message. */
export function formatSet(values: Value[]): string {
  return cut(formatJson(toJson(values)), 120);
}
