import * as z from "zod";
import { float } from "../../values/json.ts";
import { type Cypher, cypher } from "../cypher.ts";
import { type Graph, matchIds, nodes, type Population } from "../graph.ts";
import { direction, identifier, numeric, whole } from "../options.ts";
import { defineRule, type Rule } from "../rule.ts";
import { degree, formatLinks, linkTypes } from "../shared/degree.ts";
import { estimateOf, shuffled } from "../shared/sampling.ts";

/** The nodes with one degree: how many, and the `id()` of the first and last. */
type Bar = [degree: bigint, nodes: bigint, first: bigint, last: bigint];

function histogram(members: Cypher, value: Cypher): Cypher {
  return cypher`${members} RETURN ${value} AS degree, count(*), min(id(n)), max(id(n))`;
}

function statistics(bars: Bar[]): { size: number; mean: number; deviation: number } {
  const sum = (of: (degree: number) => number): number =>
    bars.reduce((total, [degree, nodes]) => total + of(Number(degree)) * Number(nodes), 0);
  const size = sum(() => 1);
  const mean = sum((degree) => degree) / size || 0;
  return { size, mean, deviation: Math.sqrt(sum((degree) => (degree - mean) ** 2) / size) || 0 };
}

async function sizeOf(graph: Graph, population: Population): Promise<number> {
  return (await graph.scan({ population })).population;
}

export const hubOutlier: Rule = defineRule({
  name: "hub_outlier",
  description: "No node has far more relationships than the others with its label.",
  options: () =>
    z.strictObject({
      label: identifier.describe("Label to inspect"),
      rel_type: identifier.nullish().describe("Counts only relationships of this type"),
      direction: direction("any"),
      z_threshold: numeric(z.number().gt(0)).default(3)
        .describe("How many standard deviations a degree may lie above the mean"),
      sample_size: whole(1).nullish().describe("Reads only this many nodes. By default, all"),
    }),
  example: "{ label: Customer, rel_type: PLACED, z_threshold: 4 }",
  title: ({ label, z_threshold }) =>
    `${label} relationship degree stays within ${z_threshold} standard deviations`,
  expected: ({ z_threshold, sample_size = null }) => ({
    z_threshold: float(z_threshold),
    sample_size,
  }),
  complaint: (options) => `have unusually many ${formatLinks(options, "relationships")}`,
  subject: ({ label }) => nodes(label),
  requires: (options) => [nodes(options.label), ...linkTypes(options)],
  samples: ({ sample_size }) => sample_size != null,
  async measure(options, graph, { seed }) {
    const { label, sample_size, z_threshold } = options;
    const [population, value] = [nodes(label), degree(options)];
    const draw = sample_size == null
      ? undefined
      : cypher`\nWITH n ORDER BY ${shuffled(cypher`n`, seed)} LIMIT ${BigInt(sample_size)}`;
    const members = cypher`${graph.members(population)}${draw ?? cypher``}`;
    const total = draw && await sizeOf(graph, population);
    const bars = await (draw
      ? graph.query(histogram(members, value), total)
      : graph.sliced(population, (slice) =>
        histogram(graph.members(population, slice), value), 2)) as Bar[];
    const { size, mean, deviation } = statistics(bars);
    const limit = mean + z_threshold * deviation;
    const above = bars.filter(([degree]) =>
      deviation > 0 && degree > limit
    )
      .sort(([a], [b]) =>
        Number(b - a)
      );
    const count = above.reduce((sum, [, nodes]) => sum + Number(nodes), 0);
    return {
      population: total ?? size,
      offenders: [{
        population,
        count,
        query: cypher`${members}\nWITH n, ${value} AS value WHERE value > ${limit}`,
        found: [...new Set(above.flatMap(([, , ...ids]) => ids))].map((id) => ({ id })),
        among: (ids) => cypher`${matchIds(population, ids)} WITH n, ${value} AS value`,
      }],
      estimate: estimateOf(count, size, total ?? size),
      measured: { sample_size: size, mean_degree: float(mean), degree_stddev: float(deviation) },
      note: `The mean is ${+mean.toFixed(2)} and the limit ${+limit.toFixed(2)}`,
    };
  },
});
