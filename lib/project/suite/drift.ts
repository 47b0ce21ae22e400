import * as z from "zod";
import { anomalies } from "../../rules/drift/anomalies.ts";
import { METRIC_CHOICES, METRICS } from "../../rules/drift/index.ts";
import { broken, identifier, list, numeric, text } from "../../rules/options.ts";
import { CROSSED, leavesRoom } from "../../rules/shared/bounds.ts";
import type { AnomaliesCheck, CheckBase, DriftCheck } from "../definitions.ts";
import { type Common, common, dataMap, optional } from "./common.ts";
import type { CheckEntry } from "./entry.ts";

/** Below the least, not even a property that everything has lost would be noticed. */
const SENSITIVITY = { min: 0.2, max: 20 };

const limit = (description: string): z.ZodType<number | undefined> =>
  numeric(z.number().min(0)).optional().describe(description);

const tolerance = z.lazy(() =>
  z.strictObject({
    max_drop_pct: limit("The largest drop, in percent of the baseline"),
    max_increase_pct: limit("The largest rise, in percent of the baseline"),
    max_change_pct: limit("The largest change either way, in percent of the baseline"),
    max_delta: limit("The largest change either way, in the metric's own unit"),
    absolute: limit("Another name for `max_delta`"),
    min: numeric().optional().describe("The lowest value"),
    max: numeric().optional().describe("The highest value"),
  }).refine(
    (limits) => Object.keys(limits).length > 0,
    broken("needs a limit", "Add one, such as max_drop_pct: 10."),
  ).refine(leavesRoom, CROSSED)
);

const shared = {
  ...common,
  metric: z.string().describe("What is measured"),
  target: dataMap.describe("What it is measured on"),
  baseline: text.default("latest").describe("`latest`, a stored baseline's name, or a file's path"),
};

const metricSchema = z.strictObject({
  ...shared,
  where: optional(text)
    .describe("Measures only the members for which this Cypher is true, over `n` or `r`"),
  tolerance,
});

const anomaliesSchema = z.strictObject({
  ...shared,
  ignore: list(z.array(identifier)).default([])
    .describe("For `anomalies`: what to leave out, as `Label`, `Label.property` or `*.property`"),
  sensitivity: numeric(z.number().min(SENSITIVITY.min).max(SENSITIVITY.max)).default(1)
    .describe("For `anomalies`: divides every limit, so 2 notices moves half as large"),
});

/** The keys of a drift check with any metric, with `target` left for the metric's own schema. */
export const driftSchema = metricSchema.partial({ tolerance: true }).extend(anomaliesSchema.shape);

type Base = (written: Common) => Omit<CheckBase, "pattern">;

/** Loads a drift check, or reports why it cannot. */
export function loadDrift(entry: CheckEntry, base: Base): DriftCheck | AnomaliesCheck | void {
  if (entry.written.metric === anomalies.name) return loadAnomalies(entry, base);
  const metric = METRICS.find(({ name }) => name === entry.written.metric);
  if (!metric) {
    // Until the metric is put right, the keys of any are let through.
    entry.read(driftSchema);
    entry.choose("metric", "metric", METRIC_CHOICES);
    return;
  }
  const written = entry.read(metricSchema);
  const target = entry.readMap("target", metric.target);
  if (!written || !target) return;
  const { baseline, tolerance, where } = written;
  if (where !== undefined && !metric.filters) {
    const message = `${metric.name} is about the whole schema, and takes no "where"`;
    return entry.report("invalid_value", ["where"], message, 'Remove "where".');
  }
  entry.checkComments(["where"], where);
  entry.bindConditions();
  return {
    ...base(written),
    vars: entry.vars,
    kind: "drift",
    pattern: "drift",
    metric,
    target,
    where,
    baseline,
    tolerance,
  };
}

function loadAnomalies(entry: CheckEntry, base: Base): AnomaliesCheck | void {
  const written = entry.read(anomaliesSchema);
  const target = entry.readMap("target", anomalies.target);
  if (!written || !target) return;
  const { baseline, ignore, sensitivity } = written;
  return {
    ...base(written),
    vars: entry.vars,
    kind: "anomalies",
    pattern: "drift",
    target,
    baseline,
    ignore,
    sensitivity,
  };
}
