import * as z from "zod";
import { broken } from "../options.ts";
import { type MetricChoice, namedBy } from "./metric.ts";
import { optionalName } from "./target.ts";

/** It is no single number, so checks/anomalies/ measures and judges it. */
export const anomalies: MetricChoice = {
  name: "anomalies",
  description: "Whatever moves oddly: counts, coverage, types, values, degrees, constraints and " +
    "indexes. It needs no `tolerance`, and learns from passing runs.",
  target: z.strictObject({
    label: optionalName("Label to watch, with its relationships. By default, the whole graph"),
    type: optionalName("Relationship type to watch, in place of `label`"),
  }).refine(
    (target) => namedBy(target).length <= 1,
    broken('takes "label" or "type", not both', "Write a check for each."),
  ),
};
