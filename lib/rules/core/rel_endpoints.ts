import * as z from "zod";
import { joins, or } from "../../graph/conditions/condition.ts";
import type { RowTest } from "../../graph/graph.ts";
import { nodes, rels } from "../../graph/population.ts";
import { identifier } from "../options.ts";
import { defineRule, measureRows, type Rule } from "../rule.ts";
import { countJoining, failedBy, misfitSearch } from "../../graph/measure/endpoints.ts";

function formatPairs(allowed: { from: string; to: string }[]): string {
  return allowed.map(({ from, to }) => `${from} to ${to}`).join(" or ");
}

export const relEndpoints: Rule = defineRule({
  name: "rel_endpoints",
  description: "Every relationship of a type starts and ends at the right labels.",
  options: () =>
    z.strictObject({
      rel_type: identifier.describe("Relationship type to inspect"),
      allowed: z.array(z.strictObject({ from: identifier, to: identifier })).min(1)
        .describe("The pairs of labels that it may join, each `{ from, to }`"),
    }),
  example: "{ rel_type: PLACED, allowed: [{ from: Customer, to: Order }] }",
  title: ({ rel_type, allowed }) => `${rel_type} only joins ${formatPairs(allowed)}`,
  expected: ({ allowed }) => ({ allowed }),
  complaint: ({ allowed }) => `do not join ${formatPairs(allowed)}`,
  population: ({ rel_type }) => rels(rel_type),
  requires({ rel_type, allowed }) {
    const ends = allowed.flatMap(({ from, to }) => [nodes(from), nodes(to)]);
    return [rels(rel_type), ...ends];
  },
  async measure({ rel_type, allowed }, graph) {
    const test: RowTest = {
      population: rels(rel_type),
      ok: or(...allowed.map(({ from, to }) => joins(from, to))),
      shows: { kind: "endLabels" },
    };
    if (graph.filtered) return await measureRows(graph.scan(test));
    const joinings = allowed.map(({ from, to }) => ({ type: rel_type, from, to }));
    const [all, ...fitting] = await Promise.all([
      graph.count(test.population),
      ...joinings.map((joining) => countJoining(graph, joining)),
    ]);
    if (fitting.includes(all) && graph.unchanged()) {
      return await measureRows(graph.settled(test, all));
    }
    const search = joinings.length === 1 ? await misfitSearch(graph, joinings[0]) : undefined;
    const misfits = await search?.run();
    return await measureRows(misfits ? failedBy(graph, test, all, misfits) : graph.scan(test));
  },
});
