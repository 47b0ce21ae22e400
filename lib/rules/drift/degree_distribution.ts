import * as z from "zod";
import { quote } from "../../values/text.ts";
import { type Cypher, cypher } from "../../graph/cypher.ts";
import type { Graph } from "../../graph/graph.ts";
import { nodes } from "../../graph/population.ts";
import { broken } from "../options.ts";
import { degree, type DegreeOptions } from "../../graph/conditions/links.ts";
import {
  type Histogram,
  histogramOf,
  quantilesOf,
  readDegrees,
} from "../../graph/measure/histogram.ts";
import {
  type Absence,
  defineMetric,
  type DriftMetric,
  namedBy,
  storedPopulation,
} from "./metric.ts";
import { optionalName } from "./target.ts";

const target = z.strictObject({
  label: optionalName("Label of the nodes, counting those of degree 0"),
  type: optionalName("Counts only this type. With no `label`, over the nodes that have one"),
  quantile: z.enum(["p50", "p95", "max"]).describe("Which degree to take, by nearest rank"),
  direction: z.enum(["in", "out", "both"]).optional()
    .describe("Which relationships count, seen from the node. By default, `both`"),
}).refine(
  (target) => namedBy(target).length > 0,
  broken('needs "label" or "type"', "Give one of them, or both."),
).refine(
  ({ label, type, direction = "both" }) => !type || label !== undefined || direction !== "both",
  broken('needs a "direction" of in or out when it has no "label"', "Add direction: out."),
);

type Target = z.output<typeof target>;

function linksOf({ type, direction = "both" }: Target): DegreeOptions {
  return { direction: direction === "both" ? "any" : direction, rel_type: type };
}

/** With no label, only the nodes that have such a relationship count. */
function conditionsOf(target: Target): Cypher[] {
  return target.label === undefined ? [cypher`${degree(linksOf(target))} > 0`] : [];
}

/** Clauses that bind each node and its degree as `value`. */
function degreesOf(graph: Graph, target: Target): Cypher {
  const members = graph.members(nodes(target.label), ...conditionsOf(target));
  return cypher`${members}\nWITH n, ${degree(linksOf(target))} AS value`;
}

async function readHistogram(graph: Graph, target: Target): Promise<Histogram> {
  const population = nodes(target.label);
  return histogramOf(
    await readDegrees(graph, population, linksOf(target), ...conditionsOf(target)),
  );
}

/** Says that no node has a relationship of the kind, and whether some have the other way round. */
async function absenceOf(graph: Graph, { label, type, direction }: Target): Promise<Absence> {
  const none = `No ${label === undefined ? "" : `${quote(label)} `}node`;
  const links = `${type === undefined ? "" : `${quote(type)} `}relationship`;
  if (direction !== "in" && direction !== "out") return { message: `${none} has a ${links}` };
  const message = `${none} has an ${direction === "in" ? "incoming" : "outgoing"} ${links}`;
  const opposite = direction === "in" ? "out" : "in";
  const occurs = await graph.countRels({ type, [opposite === "out" ? "from" : "to"]: label }) > 0;
  return { message: occurs ? `${message} (the direction that occurs is "${opposite}")` : message };
}

export const degreeDistribution: DriftMetric = defineMetric({
  name: "degree_distribution",
  description: "A quantile of the number of relationships that nodes have.",
  target,
  requires: namedBy,
  filters: ({ label }) => nodes(label),
  stored(target, baseline) {
    const { label = null, type = null, direction = "both", quantile } = target;
    const pair = baseline.degrees.find((it) => it.label === label && it.type === type);
    const complete = baseline.degrees.length > 0 && baseline.partialReason === null;
    const known = complete && namedBy(target).every((it) => storedPopulation(baseline, it));
    return pair?.[direction]?.[quantile] ?? (known ? 0 : undefined);
  },
  async measure(target, graph) {
    const degrees = degreesOf(graph, target);
    // The checks on different quantiles of the same degrees share one pass.
    const histogram = await graph.once(degrees.key(), () => readHistogram(graph, target));
    const quantiles = quantilesOf(histogram);
    const value = quantiles[target.quantile];
    const offenders = {
      population: nodes(target.label),
      count: histogram.get(value) ?? 0,
      query: cypher`${degrees} WHERE value = ${BigInt(value)}`,
    };
    return {
      value,
      query: cypher`${degrees}\nRETURN value AS degree, count(*) AS nodes ORDER BY degree`,
      offenders: target.quantile === "max" ? offenders : undefined,
      absence: quantiles.max === 0 ? await absenceOf(graph, target) : undefined,
    };
  },
});
