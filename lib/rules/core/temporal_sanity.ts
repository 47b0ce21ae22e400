import { quote } from "../../values/text.ts";
import { cypher, mapOf } from "../cypher.ts";
import { broken, dotted, identifier, ownedBy, ownerOf } from "../options.ts";
import { defineRule, measureRows, type Rule } from "../rule.ts";
import { notBefore } from "../shared/order.ts";

export const temporalSanity: Rule = defineRule({
  name: "temporal_sanity",
  description: "An end is not before its start, where both are set. Zoned values compare as " +
    "instants, and numbers and text compare too. A pair that cannot be compared, such as a date " +
    "and a datetime, is a violation.",
  options: () =>
    ownedBy({
      start_property: identifier.describe("The earlier property"),
      end_property: identifier.describe("The later property"),
    }).refine(
      ({ start_property, end_property }) => start_property !== end_property,
      broken('must differ from "start_property"', "Name two properties.", "end_property"),
    ),
  example: "{ label: Order, start_property: placed_at, end_property: shipped_at }",
  title: (it) => `${dotted(it, it.end_property)} is not before ${it.start_property}`,
  expected: () => ({ end_not_before_start: true }),
  complaint: (it) =>
    `have ${quote(it.end_property)} before, or not comparable with, ${quote(it.start_property)}`,
  subject: ownerOf,
  properties: ({ start_property, end_property }) => [start_property, end_property],
  measure(options, graph) {
    const { start_property: start, end_property: end } = options;
    return measureRows(graph.scan({
      population: ownerOf(options),
      needs: [start, end],
      strict: true,
      ok: (read) => notBefore(read(end), read(start)),
      surely: (read) => cypher`${read(end)} >= ${read(start)}`,
      shows: { value: (read) => mapOf([start, end], read) },
    }));
  },
});
