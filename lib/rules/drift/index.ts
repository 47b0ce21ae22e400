import type { DriftMetric } from "./metric.ts";

/** Every drift metric. */
export const METRICS: readonly DriftMetric[] = [];
