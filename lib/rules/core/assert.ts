import * as z from "zod";
import { propertiesReadBy, variableOf, writtenCondition } from "../../graph/conditions/written.ts";
import {
  identifier,
  list,
  populationOf,
  subjectOf,
  type SubjectOptions,
  text,
  withPopulation,
} from "../options.ts";
import { defineRule, measureRows, type Need, type Rule } from "../rule.ts";
import { someValue } from "../shared/needs.ts";
import { firstWithoutValue } from "../shared/table_rows.ts";

interface AssertOptions extends SubjectOptions {
  condition: string;
  optional?: string[] | null;
}

function propertiesOf(options: AssertOptions): string[] {
  // Which words of SQL are columns shows only once the table is known.
  if (options.table != null) return [];
  return propertiesReadBy(options.condition, populationOf(options));
}

/** Some member has each property whose absence would excuse it, as in `n.x IS NULL OR …`. */
function someUnexcused(options: AssertOptions): Need {
  return async (graph) => {
    const { guardsOf } = await import("../../graph/vacuity/guards.ts");
    const population = populationOf(options);
    const guards = guardsOf(options.condition, variableOf(population))
      .filter((property) => !options.optional?.includes(property));
    const outcomes = await Promise.all(guards.map((it) => someValue(population, it)(graph)));
    return outcomes.find((unmet) => unmet !== undefined);
  };
}

export const assertion: Rule = defineRule({
  name: "assert",
  description: "A condition is true of every member. False and null are violations, so " +
    "write `n.x IS NULL OR …` where `x` may be absent. Each offender is shown with the " +
    "properties that the condition reads.",
  options: () =>
    withPopulation({
      condition: text.describe(
        "A Cypher condition on `n` (`r` for relationships), or SQL on a table",
      ),
      optional: list(z.array(identifier)).optional()
        .describe("Properties in the condition that no member need have yet"),
    }),
  example: "{ label: Order, condition: n.shipped_at IS NULL OR n.shipped_at >= n.placed_at }",
  // The condition may hold a secret, and neither a title nor a complaint is masked.
  title: (options) => `${subjectOf(options)} meets its condition`,
  expected: ({ condition }) => ({ condition }),
  complaint: () => "do not meet the condition",
  population: populationOf,
  properties: propertiesOf,
  optionalProperties: ({ optional }) => optional ?? [],
  conditions: (options) => [{
    option: "condition",
    text: options.condition,
    population: populationOf(options),
    role: "assertion",
  }],
  needs: (options) => [someUnexcused(options)],
  measure(options, graph) {
    const population = populationOf(options);
    const properties = propertiesOf(options);
    return measureRows(graph.scan({
      population,
      ok: writtenCondition(options.condition, population, graph.condition),
      shows: properties.length > 0 ? { kind: "values", properties } : undefined,
    }));
  },
  measureTable: ({ condition }, table) => table.scanWritten(condition),
  async unmetOnTable({ condition, optional }, table) {
    const { columns, readsMore, guards } = table.written(condition);
    if (columns.length === 0 && !readsMore) {
      return {
        reason: "its condition reads no column",
        fix: "Name a column, bare or quoted as a name.",
      };
    }
    const excused = (optional ?? []).map((name) => name.toLowerCase());
    return await firstWithoutValue(
      table,
      guards.filter((it) => !excused.includes(it.toLowerCase())),
    );
  },
});
