// The findings of an anomalies check, in the places where other checks list offenders.
import type { Anomaly } from "../results/outcome/anomalies.ts";
import { measuredOf } from "../results/outcome/measured.ts";
import type { CheckResult } from "../results/results.ts";
import { formatCount } from "../values/text.ts";

/** Each is a cause of its own, so more are worth a line than offenders are. */
const FEWEST_LINES = 10;
const RELATED_LINES = 2;

/** A row for each of some findings. */
export function anomalyTable(
  { evidence }: CheckResult,
  anomalies: Anomaly[],
): { columns: string[]; rows: string[][]; more: number } {
  const hasRelated = anomalies.some(({ related }) => related.length > 0);
  return {
    columns: hasRelated ? ["anomaly", "moved with it"] : ["anomaly"],
    rows: anomalies.map(({ text, related }) => hasRelated ? [text, related.join("; ")] : [text]),
    more: Math.max(0, (evidence?.total_count ?? 0) - anomalies.length),
  };
}

/** The findings, worst first, with what each explains. The check's message already has the first. */
export function anomalyLines(check: CheckResult, limit: number): string[] {
  const listed = (measuredOf(check).anomalies ?? []).slice(0, Math.max(limit, FEWEST_LINES));
  const total = check.evidence?.total_count ?? 0;
  const lines = listed.flatMap(({ text, related }, at) => {
    const effects = related.slice(0, RELATED_LINES).map((it) => `with it, ${it}`);
    return at === 0 ? effects : [`also ${text}`, ...effects.map((it) => `  ${it}`)];
  });
  const more = total - listed.length;
  return more > 0 ? [...lines, `and ${formatCount(more)} more`] : lines;
}
