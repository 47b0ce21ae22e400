import { formatJson } from "../../evidence/show.ts";
import { expectedOf } from "../../results/outcome/expected.ts";
import { measuredOf } from "../../results/outcome/measured.ts";
import type { CheckResult } from "../../results/results.ts";
import type { JsonMap } from "../../values/json.ts";
import { cut, formatCount } from "../../values/text.ts";
import { formatDuration } from "../../values/time.ts";
import { type Content, markup, multiline } from "../markup.ts";
import { queryOf, scriptOf } from "../query.ts";
import { table } from "./table.ts";

const FACT_LIMIT = 2000;
const SHOWN_ELSEWHERE = new Set([
  "offenders",
  "common_values",
  "anomalies",
  "waivers",
  "waive",
  "source",
  "typed_params",
  "owner",
  "description",
]);

/** A check's query, its waivers, and what it expected and measured. */
export function particulars(check: CheckResult): Content {
  const query = queryOf(check);
  const waivers = (measuredOf(check).waivers ?? []).map((
    { key, reason, until, matched, status },
  ) => [
    formatJson(key),
    reason,
    until ?? "",
    formatCount(matched),
    status,
  ]);
  const facts = Object.entries({
    Expected: pairs(check.expected),
    Measured: pairs(check.measured ?? {}),
    Provenance: check.provenance,
    Severity: check.severity,
    Took: check.duration_ms !== null && formatDuration(check.duration_ms),
  }).map(([term, text]) => text && markup`<dt>${term}</dt><dd>${text}</dd>`);
  return [
    query && markup`<div class="query"><pre>${multiline(scriptOf(query))}</pre></div>`,
    query && returnsWaived(check) &&
    markup`<p class="question">The query also returns the offenders that are waived.</p>`,
    waivers.length > 0 && table(["waiver", "reason", "until", "matched", "status"], waivers),
    markup`<dl>${facts}</dl>`,
  ];
}

// Only the query of a rule on a graph leaves waivers out, and only those written in the suite.
function returnsWaived(check: CheckResult): boolean {
  const { waived, recorded } = measuredOf(check);
  const isOnGraph = check.pattern === "conformance" && expectedOf(check).provider === undefined;
  return Boolean(waived) && (!isOnGraph || Boolean(recorded));
}

function pairs(map: JsonMap): string {
  return Object.entries(map).filter(([key, value]) => value !== null && !SHOWN_ELSEWHERE.has(key))
    .map(([key, value]) => `${key}: ${cut(formatJson(value), FACT_LIMIT)}`).join(", ");
}
