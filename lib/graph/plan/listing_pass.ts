import { cypher, failsAsWritten, join, raw } from "../cypher.ts";
import { BUCKETS } from "../offenders.ts";
import { member, type Population } from "../population.ts";
import { conditionsOf, type Flag, type Pass, type Raised } from "./flags.ts";
import { type PropertyLayout, readingFor } from "./reading.ts";
import { costOfScreenedTests, raisesNone } from "./screen.ts";

/** What one slice found for one condition: how many members, and the first and last of each bucket. */
type Row = [place: bigint, count: bigint, ids: bigint[][]];

/**
 * A pass for flags that few members raise. Most raise none and are dropped by one condition; only
 * the rest are tested flag by flag. It nearly always finds the `id()` of all, up to `cap`.
 */
export function listingPass(
  population: Population,
  flags: Flag[],
  cap: number,
  layout?: PropertyLayout,
): Pass {
  const reading = readingFor(population, flags, layout);
  const { conditions, places } = conditionsOf(flags, reading);
  const cases = conditions.map((it, i) => cypher`CASE WHEN ${it} THEN ${raw(i)} END`);
  const screen = raisesNone(flags, reading);
  return {
    flags,
    costPerMember: reading.cost + costOfScreenedTests(flags),
    query: (slice) =>
      cypher`${reading.clauses(slice)}
WHERE ${failsAsWritten(screen)}
UNWIND [flag IN [${join(cases, ",\n  ")}] WHERE flag IS NOT NULL] AS flag
WITH flag, id(${member(population)}) AS at
WITH flag, at % ${raw(BUCKETS)} AS bucket, count(*) AS members, min(at) AS first, max(at) AS last
RETURN flag, sum(members), collect([first, last])[..${BigInt(cap)}]`,
    raised(rows) {
      const byPlace = Map.groupBy(rows as Row[], ([place]) => Number(place));
      return places.map((place) => raisedIn(byPlace.get(place) ?? []));
    },
  };
}

function raisedIn(rows: Row[]): Raised {
  return {
    count: rows.reduce((sum, [, count]) => sum + Number(count), 0),
    ids: [...new Set(rows.flatMap(([, , ids]) => ids.flat()))],
  };
}
