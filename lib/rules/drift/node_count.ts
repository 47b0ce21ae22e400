import * as z from "zod";
import { nodes } from "../../graph/population.ts";
import { measureCount, storedCount } from "./count.ts";
import { defineMetric, type DriftMetric } from "./metric.ts";
import { optionalName } from "./target.ts";

export const nodeCount: DriftMetric = defineMetric({
  name: "node_count",
  description: "The number of nodes. A label that has none left counts as 0.",
  target: z.strictObject({ label: optionalName("Label to count. By default, all nodes") }),
  filters: ({ label }) => nodes(label),
  stored: ({ label }, baseline) => storedCount(baseline, nodes(label)),
  measure: ({ label }, graph) => measureCount(graph, nodes(label)),
});
