import { expectedOf } from "../../results/outcome/expected.ts";
import { measuredOf } from "../../results/outcome/measured.ts";
import { MASK } from "../../results/redact.ts";
import type { CheckResult } from "../../results/results.ts";
import { formatCount, formatPercent, plural } from "../../values/text.ts";
import {
  checkMessage,
  examinedCount,
  isAnomalies,
  isCompetency,
  isMeasurement,
  placeOf,
  qualificationsOf,
} from "../check_facts.ts";
import { type Content, type Markup, markup } from "../markup.ts";
import { offenderTable } from "../offenders.ts";
import { queryOf } from "../query.ts";
import { formatChange, sizeChangeOf } from "../size_change.ts";
import { commonValues } from "../values_notes.ts";
import { chartOf } from "./charts.ts";
import { filtersOf, type PageEntry } from "./entry.ts";
import { fix } from "./overview.ts";
import { permalink } from "./page.ts";
import { particulars } from "./particulars.ts";
import { records, table } from "./table.ts";

const TAGS = { fail: "Fail", errored: "Error", warn: "Warn", skipped: "Skip", pass: "Pass" };

/** A check that needs attention, with its findings open to view. */
export function card(entry: PageEntry): Markup {
  const { check, anchor, trend } = entry;
  const past = trend && markup`<p class="past"><span>${trend.change}</span>${trend.chart}</p>`;
  const message = checkMessage(check);
  const more = queryOf(check) ? "Query and details" : "Details";
  return markup`<article ${attributes(entry)}>
<div class="head"><div class="searched"><h3>${title(entry)}${permalink(anchor)}</h3>
${isCompetency(check) && question(check)}${message && markup`<p class="message">${message}</p>`}
${about(check)}</div>
<div class="figure">${figure(check)}${past}</div></div>
${check.error && fix(check.error)}${isAnomalies(check) ? anomalies(check) : offenders(check)}${
    notes(check)
  }
<details class="more"><summary>${more} <code>${placeOf(check)}</code></summary>
${particulars(check)}</details>
</article>\n`;
}

/** A check that passed or was skipped, on one line that opens. */
export function row(entry: PageEntry): Markup {
  const { check, anchor, trend } = entry;
  const gist = [checkMessage(check) || examined(check), ...qualificationsOf(check), trend?.change];
  return markup`<details ${attributes(entry)}>
<summary class="searched"><span class="name">${title(entry)}</span>
<span class="gist">${gist.filter(Boolean).join(" · ")}</span>${trend?.chart}</summary>
${question(check)}${about(check)}<p><code>${placeOf(check)}</code> ${permalink(anchor)}</p>${
    particulars(check)
  }</details>\n`;
}

function attributes(entry: PageEntry): Markup {
  const { anchor, check } = entry;
  return markup`id="${anchor}" class="check ${check.verdict}" data-has="${filtersOf(entry)}"`;
}

function title({ check: { verdict, skip_reason, suite_id, id }, trend }: PageEntry): Markup {
  const tag = skip_reason === "generated" ? "Draft" : TAGS[verdict];
  const news = trend?.news && markup`<span class="tag news">${trend.news}</span> `;
  return markup`<span class="tag">${tag}</span> ${news}<span class="id"><i>${suite_id}/</i>${id}</span>`;
}

function question({ id, name }: CheckResult): Content {
  return name !== id && name !== MASK && markup`<p class="question">${name}</p>`;
}

function about(check: CheckResult): Content {
  const { owner, description } = expectedOf(check);
  return [description, owner && `Owner: ${owner}`]
    .map((text) => text && markup`<p class="question">${text}</p>\n`);
}

function examined(check: CheckResult): string {
  const population = examinedCount(check);
  if (population !== undefined) return `${formatCount(population)} examined`;
  const { rows } = measuredOf(check);
  return rows === undefined ? "" : plural(rows, "row");
}

function figure(check: CheckResult): Content {
  if (!check.evidence) return null;
  const large = (number: string, words: Content): Markup =>
    markup`<p><strong>${number}</strong> ${words}</p>`;
  const shareOf = (part: number, whole: number, which = ""): string =>
    `of ${formatCount(whole)}${which} · ${formatPercent(part, whole)}`;
  const size = sizeChangeOf(check);
  if (size) {
    const { change, reference } = size;
    return large(formatChange(change), reference > 0 && shareOf(Math.abs(change), reference));
  }
  const count = check.evidence.total_count;
  if (isAnomalies(check)) return large(formatCount(count), count === 1 ? "anomaly" : "anomalies");
  // Where a measurement as a whole is off, "1" would say nothing.
  if (isMeasurement(check)) return null;
  const population = examinedCount(check) ?? 0;
  const which = check.estimate ? " sampled" : "";
  return large(formatCount(count), population >= count && shareOf(count, population, which));
}

function offenders(check: CheckResult): Content {
  const { columns, rows, more } = offenderTable(check);
  if (rows.length === 0) return null;
  const { heading, values } = commonValues(check);
  const counts = values.map(({ text, count }) =>
    markup` <span><code>${text}</code> ×${formatCount(count)}</span>`
  );
  const common = counts.length > 0 && markup`<p class="common">${heading}:${counts}</p>`;
  return [common, records(table(columns, rows), rows.length, unlisted(more))];
}

function anomalies(check: CheckResult): Content {
  const { anomalies = [] } = measuredOf(check);
  const items = anomalies.map(({ text, related, chart }) => {
    const effects = related.map((it) => markup`<p class="question">With it, ${it}</p>`);
    return markup`<li class="record"><div><p>${text}</p>${effects}</div>${chartOf(chart)}</li>\n`;
  });
  const more = (check.evidence?.total_count ?? 0) - items.length;
  return items.length > 0 &&
    records(markup`<ul class="anomalies">${items}</ul>`, items.length, unlisted(more));
}

function unlisted(more: number): string | undefined {
  return more > 0 ? `${plural(more, "more is", "more are")} not listed.` : undefined;
}

function notes(check: CheckResult): Content {
  const items = qualificationsOf(check).map((note) => markup`<li>${note}</li>`);
  return items.length > 0 && markup`<ul class="notes">${items}</ul>`;
}
