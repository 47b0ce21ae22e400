import * as z from "zod";
import { rels } from "../../graph/population.ts";
import { measureCount, storedCount } from "./count.ts";
import { defineMetric, type DriftMetric } from "./metric.ts";
import { optionalName } from "./target.ts";

export const relationshipCount: DriftMetric = defineMetric({
  name: "relationship_count",
  description: "The number of relationships. A type that has none left counts as 0.",
  target: z.strictObject({ type: optionalName("Type to count. By default, all relationships") }),
  filters: ({ type }) => rels(type),
  stored: ({ type }, baseline) => storedCount(baseline, rels(type)),
  measure: ({ type }, graph) => measureCount(graph, rels(type)),
});
