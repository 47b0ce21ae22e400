import { cypher } from "../../graph/cypher.ts";
import type { Graph } from "../../graph/graph.ts";
import { formatMembers, member, type Population } from "../../graph/population.ts";
import { populationOf, subjectOf, whole, withPopulation } from "../options.ts";
import { defineRule, type Rule } from "../rule.ts";
import { CROSSED, formatBounds, leavesRoom, SOME_BOUND } from "../shared/bounds.ts";
import { breachOf, tableBreachOf } from "../shared/breach.ts";
import { emptyTable, formatRows } from "../shared/table_rows.ts";
import type { Interval } from "../../graph/conditions/condition.ts";
import { confirmed } from "../../graph/measure/confirm.ts";
import { isMisspelt } from "../shared/misspelt.ts";
import { unbreakable } from "../shared/needs.ts";

async function countMembers(graph: Graph, population: Population): Promise<number> {
  const counted = (await graph.scan({ population })).population;
  if (!graph.filtered) return counted;
  // A node that is being deleted has no properties, and so may seem to match a `where`.
  const shown = cypher`WITH ${member(population)}, null AS value`;
  const matching = await confirmed(graph, {
    population,
    count: counted,
    query: cypher`${graph.members(population)}\n${shown}`,
    among: (ids) => cypher`${graph.membersAmong(population, ids)}\n${shown}`,
  });
  return matching.count;
}

const UNBOUNDED = { reason: "every count is at least 0", fix: 'Raise "min", or add "max".' };

function isUnbounded({ min, max }: Interval): boolean {
  return min === 0 && max == null;
}

// Without a `where`, `max: 0` asserts the absence itself, and `min: 0` accepts it.
function allowsNone({ min, max }: Interval, filtered: boolean): boolean {
  return min === 0 || (max === 0 && !filtered);
}

/** What is wrong with a count, if anything is. `found` is that count in words. */
function complaintOn(
  bounds: Interval,
  count: number,
  found: string,
  filtered: boolean,
): string | undefined {
  if (count >= (bounds.min ?? 0) && count <= (bounds.max ?? Infinity)) return undefined;
  return `Expected ${formatBounds(bounds)}, but found ${found}${
    filtered ? ' that match "where"' : ""
  }`;
}

export const count: Rule = defineRule({
  name: "count",
  description:
    "A label, type or table has the right number of members. One with none counts as 0. " +
    "That passes only with `max: 0` and no `where`, or with `min: 0`. " +
    "Even then a name that is one slip from a label or type of the graph needs `allow_empty`.",
  options: () =>
    withPopulation({
      min: whole(0).nullish().describe("The fewest allowed"),
      max: whole(0).nullish().describe("The most allowed"),
    }).refine(...SOME_BOUND).refine(leavesRoom, CROSSED),
  example: "{ label: Order, min: 1 }",
  title: (options) => `${subjectOf(options)} has ${formatBounds(options)} member(s)`,
  expected: ({ min = null, max = null }) => ({ min, max }),
  population: populationOf,
  requires: () => [],
  mentions(options, { filtered, catalog }) {
    const population = populationOf(options);
    return allowsNone(options, filtered) && !isMisspelt(population, catalog) ? [] : [population];
  },
  needs: (options) => isUnbounded(options) ? [unbreakable(UNBOUNDED.reason, UNBOUNDED.fix)] : [],
  async unmetOnTable(options, table, { population }) {
    if (isUnbounded(options)) return UNBOUNDED;
    if (population > 0 || allowsNone(options, table.filtered)) return undefined;
    return await table.hasRow() ? undefined : emptyTable(table.name);
  },
  passesOnNothing: true,
  refuses: ["tolerance", "waive"],
  async measure(options, graph) {
    const population = populationOf(options);
    const count = await countMembers(graph, population);
    const message = complaintOn(options, count, formatMembers(count, population), graph.filtered);
    return {
      population: count,
      offenders: [],
      breach: message ? breachOf("count", population, message) : undefined,
      query: cypher`${graph.members(population)}\nRETURN count(*) AS count`,
      measured: { count },
    };
  },
  async measureTable(options, table) {
    const { count, query } = await table.count();
    const message = complaintOn(options, count, formatRows(count, table.name), table.filtered);
    const breach = message ? tableBreachOf("count", table.name, message) : undefined;
    return { population: count, offenders: [], breach, query, measured: { count } };
  },
});
