import { quote } from "../../values/text.ts";
import { and, hasType, not, ordered } from "../../graph/conditions/condition.ts";
import type { RowTest } from "../../graph/graph.ts";
import { broken, dotted, identifier, populationOf, withPopulation } from "../options.ts";
import { defineRule, measureRows, type Rule } from "../rule.ts";

function pairOf(start: string, end: string): Pick<RowTest, "needs" | "shows"> {
  return { needs: [start, end], shows: { kind: "values", properties: [start, end] } };
}

export const temporalSanity: Rule = defineRule({
  name: "temporal_sanity",
  description: "An end is not before its start, where both are set. Zoned values compare as " +
    "instants, and numbers compare too. A pair that cannot be compared, such as a date and a " +
    "datetime, is a violation. ISO 8601 text, such as `2024-01-31`, `2024-01-31 09:00+01:00` or " +
    "`09:00`, is the time that it spells, and any other text is a violation. Two texts of unlike " +
    "precision compare on what both state: the day, or the local time.",
  options: () =>
    withPopulation({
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
  population: populationOf,
  properties: ({ start_property, end_property }) => [start_property, end_property],
  async measure(options, graph) {
    const { start_property: start, end_property: end } = options;
    const test = { population: populationOf(options), ...pairOf(start, end) };
    // The server is slow to plan a query that parses text, so one is sent only if there is text.
    // Looking for some shares the scan.
    const hasNoText = and(not(hasType(start, "string")), not(hasType(end, "string")));
    const [stored, text] = await Promise.all([
      graph.scan({ ...test, ok: ordered(start, end, "stored") }),
      graph.scan({ ...test, ok: hasNoText }),
    ]);
    if (text.offenders.count === 0) return await measureRows(stored);
    return await measureRows(graph.scan({ ...test, ok: ordered(start, end, "parsed") }));
  },
  measureTable: ({ start_property: start, end_property: end }, table) =>
    table.scan({ ...pairOf(start, end), ok: ordered(start, end, "parsed") }),
});
