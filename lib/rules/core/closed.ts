import * as z from "zod";
import { rawCondition } from "../../graph/conditions/condition.ts";
import { type Cypher, cypher } from "../../graph/cypher.ts";
import type { Graph } from "../../graph/graph.ts";
import { streamGroups } from "../../graph/measure/grouped.ts";
import type { Sized } from "../../graph/measure/sizes.ts";
import { addTo } from "../../graph/measure/totals.ts";
import { type Offenders, selectOffenders } from "../../graph/offenders.ts";
import { member } from "../../graph/population.ts";
import { broken, identifier, list, populationOf, subjectOf, withPopulation } from "../options.ts";
import { defineRule, type Rule } from "../rule.ts";
import { formatStrays } from "../shared/strays.ts";

/** What listing a member's keys and looking each up costs, where a comparison is 1. */
const KEYS_COST = 4;

/** Whether the member may have the property whose name is in the variable `key`. */
function isAllowed(properties: string[], otherLabels?: Record<string, string[]> | null): Cypher {
  const isOwn = cypher`key IN ${properties}`;
  if (!otherLabels || Object.keys(otherLabels).length === 0) return isOwn;
  // One map for all labels keeps the query short, however many a model has.
  const isLent = cypher`any(label IN labels(n) WHERE key IN coalesce(${otherLabels}[label], []))`;
  return cypher`(${isOwn} OR ${isLent})`;
}

async function straysOf(graph: Graph, offenders: Offenders): Promise<Sized[]> {
  const counts = new Map<string, number>();
  const rows = cypher`${selectOffenders(offenders, offenders.count)}\nUNWIND value AS stray`;
  const query = { rows, columns: cypher`stray`, cost: offenders.count * KEYS_COST };
  await streamGroups(graph, query, ([name], count) => addTo(counts, name as string, count));
  return [...counts].map(([name, count]) => ({ name, count }));
}

function noteOn(strays: Sized[], named: string[], reveal: boolean): string | undefined {
  return strays.length > 0 ? `Not named: ${formatStrays(strays, named, reveal)}` : undefined;
}

export const closed: Rule = defineRule({
  name: "closed",
  description: "Members have no property but those that are named. A named one may be absent.",
  options: () =>
    withPopulation({
      properties: list(z.array(identifier)).describe("The properties allowed"),
      other_labels: z.record(identifier, list(z.array(identifier))).nullish()
        .describe("For other labels, the properties allowed on a node that has that label too"),
    }).refine(
      ({ label, other_labels }) => label != null || other_labels == null,
      broken("applies only to nodes", "Remove it.", "other_labels"),
    ),
  example: "{ label: Product, properties: [sku, name, price] }",
  title: (options) => `${subjectOf(options)} has only the properties that are named`,
  expected: () => ({ closed: true }),
  complaint: () => "have a property that is not named",
  population: populationOf,
  async measure(options, graph, { reveal }) {
    const population = populationOf(options);
    const allowed = isAllowed(options.properties, options.other_labels);
    const keys = cypher`keys(${member(population)})`;
    // In order, since members store the same properties in different orders.
    const unnamed =
      cypher`COLLECT { UNWIND ${keys} AS key WITH key WHERE NOT ${allowed} RETURN key ORDER BY key }`;
    const { population: examined, offenders } = await graph.scan({
      population,
      ok: rawCondition([], () => cypher`all(key IN ${keys} WHERE ${allowed})`, { cost: KEYS_COST }),
      shows: { kind: "raw", reads: [], write: () => unnamed },
    });
    const strays = offenders.count > 0 ? await straysOf(graph, offenders) : [];
    return {
      population: examined,
      offenders: [offenders],
      note: noteOn(strays, options.properties, reveal),
    };
  },
  async measureTable({ properties }, table, { reveal }) {
    const { strays, ...found } = await table.scanUnnamed(properties);
    return { ...found, note: noteOn(strays, properties, reveal) };
  },
});
