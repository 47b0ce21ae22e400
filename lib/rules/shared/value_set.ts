import * as z from "zod";
import { formatJson } from "../../values/show.ts";
import { toJson } from "../../values/json.ts";
import { cut } from "../../values/text.ts";
import { TimeValue, type Value } from "../../values/value.ts";
import { type Cypher, cypher } from "../cypher.ts";
import { broken, data } from "../options.ts";

/** The `values` option. */
export const valueSet: z.ZodType<Value[]> = z.array(data.refine(
  (value) => typeof value !== "object" || (value instanceof TimeValue && value.type === "date"),
  broken("must be text, a number, a boolean or a date", 'Quote it if it is text, such as "NULL".'),
)).min(1);

/** Whether a value is in the set. NaN equals nothing, so it is found by that. */
export function isIn(value: Cypher, values: Value[]): Cypher {
  const listed = cypher`${value} IN ${values}`;
  return values.includes(NaN) ? cypher`(${listed} OR ${value} <> ${value})` : listed;
}

/** A set in a message. */
export function formatSet(values: Value[]): string {
  return cut(formatJson(toJson(values)), 120);
}
