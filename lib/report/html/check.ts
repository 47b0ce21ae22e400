import { expectedOf } from "../../results/outcome/expected.ts";
import { measuredOf } from "../../results/outcome/measured.ts";
import { MASK } from "../../results/redact.ts";
import type { CheckResult } from "../../results/results.ts";
import type { JsonMap } from "../../values/json.ts";
import { formatJson } from "../../evidence/show.ts";
import { cut, formatCount, formatPercent, plural } from "../../values/text.ts";
import { formatDuration } from "../../values/time.ts";
import {
  checkMessage,
  examinedCount,
  isCompetency,
  isMeasurement,
  notesOf,
  placeOf,
} from "../check_facts.ts";
import { type Content, each, type Markup, markup, multiline } from "../markup.ts";
import { commonValues } from "../values_notes.ts";
import { offenderTable } from "../offenders.ts";
import { queryOf, scriptOf } from "../query.ts";
import { fix, type PageEntry } from "./overview.ts";

const FIRST_ROWS = 5;
const FACT_LIMIT = 2000;
const SHOWN_ELSEWHERE = new Set([
  "offenders",
  "waivers",
  "waive",
  "source",
  "typed_params",
  "owner",
  "description",
]);
const TAGS = { fail: "Fail", errored: "Error", warn: "Warn", skipped: "Skip", pass: "Pass" };

/** A check that needs attention, with its findings open to view. */
export function card({ check, anchor, trend }: PageEntry): Markup {
  const past = trend && markup`<p class="past"><span>${trend.change}</span>${trend.chart}</p>`;
  const message = checkMessage(check);
  return markup`<article id="${anchor}" class="check ${check.verdict}">
<div class="head"><div><h3>${title(check)}</h3>${isCompetency(check) && question(check)}
${message && markup`<p class="message">${message}</p>`}${about(check)}</div>
<div class="figure">${figure(check)}${past}</div></div>
${check.error && fix(check.error)}${offenders(check)}${notes(check)}
<details class="more"><summary>Query and details <code>${placeOf(check)}</code></summary>
${particulars(check)}</details>
</article>\n`;
}

/** A check that passed or was skipped, on one line that opens. */
export function row({ check, anchor, trend }: PageEntry): Markup {
  const gist = [checkMessage(check) || examined(check), ...notesOf(check), trend?.change];
  return markup`<details id="${anchor}" class="check ${check.verdict}">
<summary><span class="name">${title(check)}</span>
<span class="gist">${gist.filter(Boolean).join(" · ")}</span>${trend?.chart}</summary>
${question(check)}${about(check)}<p><code>${placeOf(check)}</code></p>${
    particulars(check)
  }</details>\n`;
}

function title({ verdict, skip_reason, suite_id, id }: CheckResult): Markup {
  const tag = skip_reason === "generated" ? "Draft" : TAGS[verdict];
  return markup`<span class="tag">${tag}</span> <span><i>${suite_id}/</i>${id}</span>`;
}

function question({ id, name }: CheckResult): Content {
  return name !== id && name !== MASK && markup`<p class="question">${name}</p>`;
}

function about(check: CheckResult): Content {
  const { owner, description } = expectedOf(check);
  return [description, owner && `Owner: ${owner}`]
    .map((text) => text && markup`<p class="question">${text}</p>`);
}

function examined(check: CheckResult): string {
  const population = examinedCount(check);
  if (population !== undefined) return `${formatCount(population)} examined`;
  const { rows } = measuredOf(check);
  return rows === undefined ? "" : plural(rows, "row");
}

function figure(check: CheckResult): Content {
  // Where a measurement as a whole is off, "1" would say nothing.
  if (!check.evidence || isMeasurement(check)) return null;
  const count = check.evidence.total_count;
  const population = examinedCount(check) ?? 0;
  const sampled = check.estimate ? " sampled" : "";
  const share = population >= count &&
    `of ${formatCount(population)}${sampled} · ${formatPercent(count, population)}`;
  return markup`<p><strong>${formatCount(count)}</strong> ${share}</p>`;
}

function offenders(check: CheckResult): Content {
  const { columns, rows, more } = offenderTable(check);
  if (rows.length === 0) return null;
  const listed = formatCount(rows.length);
  const common = commonValues(check).values.map(({ text, count }) =>
    markup` <span><code>${text}</code> ×${count}</span>`
  );
  const among = more > 0 ? ` of the ${listed} listed` : "";
  const rest = more > 0 &&
    markup`<p>${formatCount(more)} more are not listed: the query finds all.</p>`;
  const showAll = more > 0 ? `Show all ${listed} listed` : `Show all ${listed}`;
  const toggle = rows.length > FIRST_ROWS &&
    markup`<details class="all"><summary>${showAll}</summary></details>`;
  return markup`<div class="offenders">
${common.length > 0 && markup`<p class="common">Commonest values${among}:${common}</p>`}
${table(columns, rows)}<div class="under">${toggle}${rest}</div></div>`;
}

function table(columns: string[], rows: string[][]): Markup {
  const body = rows.map((cells) => markup`<tr>${each("td", cells)}</tr>\n`);
  const head = markup`<thead><tr>${each("th", columns)}</tr></thead>`;
  return markup`<div class="table"><table>${head}<tbody>${body}</tbody></table></div>`;
}

function notes(check: CheckResult): Content {
  const items = notesOf(check).map((note) => markup`<li>${note}</li>`);
  return items.length > 0 && markup`<ul class="notes">${items}</ul>`;
}

function particulars(check: CheckResult): Content {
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
    waivers.length > 0 && table(["waiver", "reason", "until", "matched", "status"], waivers),
    markup`<dl>${facts}</dl>`,
  ];
}

function pairs(map: JsonMap): string {
  return Object.entries(map).filter(([key, value]) => value !== null && !SHOWN_ELSEWHERE.has(key))
    .map(([key, value]) => `${key}: ${cut(formatJson(value), FACT_LIMIT)}`).join(", ");
}
