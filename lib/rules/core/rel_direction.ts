import * as z from "zod";
import { quote } from "../../values/text.ts";
import { joins, or } from "../../graph/conditions/condition.ts";
import type { RowTest } from "../../graph/graph.ts";
import { nodes, rels } from "../../graph/population.ts";
import { broken, identifier } from "../options.ts";
import { defineRule, measureRows, type Rule } from "../rule.ts";
import { countJoining, failedBy, misfitSearch } from "../../graph/measure/endpoints.ts";

export const relDirection: Rule = defineRule({
  name: "rel_direction",
  description: "Relationships between two labels point the right way. Those with other ends are " +
    "not examined, and one that fits both ways is fine.",
  options: () =>
    z.strictObject({
      from_label: identifier.describe("Label at the start"),
      rel_type: identifier.describe("Relationship type to inspect"),
      to_label: identifier.describe("Label at the end"),
    }).refine(
      ({ from_label, to_label }) => from_label !== to_label,
      broken('must differ from "from_label"', "Name two labels, or use rel_endpoints.", "to_label"),
    ),
  example: "{ from_label: Customer, rel_type: PLACED, to_label: Order }",
  title: (it) => `${it.rel_type} points from ${it.from_label} to ${it.to_label}`,
  expected: () => ({ wrong_direction: 0 }),
  complaint: (it) => `point backwards, from ${quote(it.to_label)} to ${quote(it.from_label)}`,
  population: ({ rel_type }) => rels(rel_type),
  requires: (it) => [nodes(it.from_label), rels(it.rel_type), nodes(it.to_label)],
  async measure({ from_label: from, rel_type: type, to_label: to }, graph) {
    const test: RowTest = {
      population: rels(type),
      among: or(joins(from, to), joins(to, from)),
      ok: joins(from, to),
      shows: { kind: "endLabels" },
    };
    if (graph.filtered) return await measureRows(graph.scan(test));
    const [right, wrong] = await Promise.all([
      countJoining(graph, { type, from, to }),
      countJoining(graph, { type, from: to, to: from }),
    ]);
    if (right !== undefined && wrong === 0 && graph.unchanged()) {
      return await measureRows(graph.settled(test, right));
    }
    const search = await misfitSearch(graph, { type, from, to });
    const misfits = await search?.run();
    if (!misfits) return await measureRows(graph.scan(test));
    const reversed = misfits.filter(({ isReversed }) => isReversed);
    const examined = await graph.countRels({ type }) - misfits.length + reversed.length;
    return await measureRows(failedBy(graph, test, examined, reversed));
  },
});
