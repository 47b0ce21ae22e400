import type { RowTest } from "../../graph/graph.ts";
import { populationOf, type PopulationOptions } from "../options.ts";
import { measureRows, type Rule } from "../rule.ts";

/** Both ways to measure a rule that is one row test: on a graph, and on a table. */
export function measuredBy<Options extends PopulationOptions>(
  testOf: (options: Options) => Omit<RowTest, "population">,
): Pick<Rule<Options>, "measure" | "measureTable"> {
  return {
    measure: (options, graph) =>
      measureRows(graph.scan({ population: populationOf(options), ...testOf(options) })),
    measureTable: (options, table) => table.scan(testOf(options)),
  };
}
