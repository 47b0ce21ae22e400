// A check on the size of something has one finding, however many members were lost or gained.
import { expectedOf } from "../results/outcome/expected.ts";
import { measuredOf } from "../results/outcome/measured.ts";
import type { Anomaly } from "../results/outcome/anomalies.ts";
import type { CheckResult } from "../results/results.ts";
import { formatCount } from "../values/text.ts";

/** How many members there are too many, or if negative too few. */
export interface SizeChange {
  change: number;
  /** The size in the baseline, or the bound that was crossed. */
  reference: number;
}

/** A drift check's name starts with its metric, which results do not store apart. */
const COUNT_METRIC = /^(node|relationship)_count /;

/** By how much a size is off, for a broken `count`, a count that drifted, or a lone anomaly in one. */
export function sizeChangeOf(check: CheckResult): SizeChange | undefined {
  if (!check.evidence) return undefined;
  const { anomalies, count, current, baseline } = measuredOf(check);
  if (anomalies) return anomalies.length === 1 ? lossOf(anomalies[0]) : undefined;
  if (check.pattern === "drift") {
    if (!COUNT_METRIC.test(check.name) || current === undefined) return undefined;
    return changeFrom(baseline ?? current, current);
  }
  if (check.pattern !== "conformance" || count === undefined) return undefined;
  const { min = 0, max = Infinity } = expectedOf(check);
  return changeFrom(Math.min(max, Math.max(min, count)), count);
}

function lossOf({ figure, chart }: Anomaly): SizeChange | undefined {
  if (figure !== "count" || chart?.kind !== "series" || chart.points.length < 2) return undefined;
  const [before, now] = chart.points.slice(-2);
  return changeFrom(before.value, now.value);
}

function changeFrom(reference: number, now: number): SizeChange | undefined {
  return now === reference ? undefined : { change: now - reference, reference };
}

/** A change with its sign: `−100`, `+2,000`. */
export function formatChange(change: number): string {
  return `${change < 0 ? "−" : "+"}${formatCount(Math.abs(change))}`;
}
