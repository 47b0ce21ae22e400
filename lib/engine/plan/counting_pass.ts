import { type Cypher, cypher, join } from "../../rules/cypher.ts";
import type { Population } from "../../rules/graph.ts";
import { costOfTests, Distinct, type Flag, type Pass, raises } from "./flags.ts";
import { type Layout, readingFor } from "./reading.ts";

/**
 * A pass for flags that many members raise. It only counts them, since a test's own query soon
 * comes upon enough offenders. `more` columns follow the counts.
 */
export function countingPass(
  population: Population,
  flags: Flag[],
  layout?: Layout,
  more: Cypher[] = [],
): Pass {
  const reading = readingFor(population, flags, layout);
  const distinct = new Distinct();
  const places = flags.map((flag) => distinct.add(raises(flag, reading)));
  const counts = distinct.pieces.map((it) => cypher`count(CASE WHEN ${it} THEN 1 END)`);
  const columns = [cypher`[${join(counts, ",\n  ")}] AS counts`, ...more];
  return {
    flags,
    costPerMember: reading.cost + costOfTests(flags) + counts.length / 2,
    query: (slice) => cypher`${reading.clauses(slice)}\nRETURN ${join(columns, ", ")}`,
    raised: (rows) =>
      places.map((place) => ({
        count: rows.reduce((sum, [counts]) => sum + Number((counts as bigint[])[place]), 0),
        ids: [],
      })),
  };
}
