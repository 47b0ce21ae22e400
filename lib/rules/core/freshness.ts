import { exactDuration, formatDuration } from "../../values/time.ts";
import { show, type ShowOptions } from "../../evidence/show.ts";
import { formatCount, quote } from "../../values/text.ts";
import { TimeValue, type Value } from "../../values/value.ts";
import { endOfDay } from "../../graph/conditions/clock.ts";
import { type Cypher, cypher } from "../../graph/cypher.ts";
import { readFrom } from "../../graph/population.ts";
import {
  dotted,
  duration,
  identifier,
  populationOf,
  timezone,
  withPopulation,
  zoneId,
} from "../options.ts";
import { defineRule, type Measurement, type Rule, type RuleContext } from "../rule.ts";
import { breachOf, tableBreachOf } from "../shared/breach.ts";
import type { NewestTime } from "../../tables/measure/newest.ts";

const DAY_MS = 86_400_000;

/** What reading and converting one value costs, in property reads. */
const COST_PER_MEMBER = 2;

function instantOf(value: Cypher, timezone: string): Cypher {
  return cypher`CASE WHEN ${value} IS :: ZONED DATETIME THEN ${value}
  WHEN ${value} IS :: LOCAL DATETIME THEN datetime({datetime: ${value}, timezone: ${timezone}})
  WHEN ${value} IS :: DATE THEN ${endOfDay(value, timezone)} END`;
}

/** What the query finds. `newest` is null if no value is usable. */
type Row = [
  withValue: bigint,
  temporal: bigint,
  usable: bigint,
  seconds: bigint | null,
  millis: bigint | null,
  newest: Value,
];

// A value is usable if it is a time, and no more than a day ahead of `now`.
function newestQuery(members: Cypher, instant: Cypher, now: Date): Cypher {
  const horizon = new TimeValue("datetime", new Date(now.getTime() + DAY_MS).toISOString());
  return cypher`WITH ${horizon} AS \`a day ahead\`
${members}
WITH ${instant} AS at, \`a day ahead\`
WITH at, CASE WHEN at <= \`a day ahead\` THEN at END AS usable
RETURN count(*) AS population, count(at) AS temporal, count(usable) AS usable,
  max(usable).epochSeconds AS seconds, max(usable).millisecond AS millis, max(usable) AS newest`;
}

/** Judges the newest time. `breachFor` makes a failure of a message. */
function judgeNewest(
  { examined, temporal, usable, newest }: NewestTime,
  { property, max_age }: { property: string; max_age: number },
  { now, reveal, origins }: Pick<RuleContext, "now" | "reveal"> & Pick<ShowOptions, "origins">,
  breachFor: (message: string) => Measurement["breach"],
): Pick<Measurement, "population" | "breach" | "measured"> {
  const shown = newest ? show(newest.value, property, { reveal, origins }) : null;
  const age = newest ? Math.max(0, now.getTime() - newest.epochMs) : Infinity;
  const message = newest
    ? `The newest ${quote(property)} is ${formatDuration(age)} old (${shown}), ` +
      `and the limit is ${exactDuration(max_age)}`
    : `None of the ${formatCount(examined)} values of ${quote(property)} is a time up to now`;
  return {
    population: examined,
    breach: examined > 0 && age > max_age ? breachFor(message) : undefined,
    measured: {
      newest: shown,
      age_seconds: newest ? Math.round(age / 1000) : null,
      not_temporal: examined - temporal,
      in_future: temporal - usable,
    },
  };
}

export const freshness: Rule = defineRule({
  name: "freshness",
  description: "The newest value of a property is recent. A date counts as the end of its day. " +
    "Values that are no date or datetime, or are over a day ahead, are left out and tallied.",
  options: () =>
    withPopulation({
      property: identifier.describe("Property that holds the time"),
      max_age: duration.describe("How old the newest may be, such as `90m`, `36h` or `7d`"),
      timezone: timezone.default("UTC").describe("The zone of values that have none"),
    }),
  example: "{ label: Order, property: placed_at, max_age: 36h }",
  title: (it) => `${dotted(it, it.property)} is at most ${exactDuration(it.max_age)} old`,
  expected: ({ max_age, timezone }) => ({ max_age: exactDuration(max_age), timezone }),
  population: populationOf,
  properties: ({ property }) => [property],
  refuses: ["tolerance", "waive"],
  isVolatile: () => true,
  async measure(options, graph, context) {
    const { property, timezone } = options;
    const population = populationOf(options);
    const value = readFrom(population)(property);
    const members = graph.members(population, cypher`${value} IS NOT NULL`);
    const query = newestQuery(members, instantOf(value, zoneId(timezone)!), context.now);
    const [row] = await graph.query(
      query,
      COST_PER_MEMBER * await graph.count(population),
    ) as Row[];
    const [examined, temporal, usable, seconds, millis] = row.slice(0, 5).map(Number);
    const newest = row[5] === null
      ? undefined
      : { value: row[5], epochMs: seconds * 1000 + millis };
    const found = { examined, temporal, usable, newest };
    const judged = judgeNewest(
      found,
      options,
      context,
      (it) => breachOf("freshness", population, it),
    );
    return { ...judged, offenders: [], query };
  },
  async measureTable(options, table, context) {
    const horizon = Temporal.Instant.fromEpochMilliseconds(context.now.getTime() + DAY_MS)
      .toZonedDateTimeISO(zoneId(options.timezone)!);
    const found = await table.newest(options.property, horizon);
    const judged = judgeNewest(
      found,
      options,
      { ...context, origins: await context.origins() },
      (it) => tableBreachOf("freshness", table.name, it),
    );
    return { ...judged, offenders: [], query: found.query };
  },
});
