import type { CheckResult, DatabaseIdentity, ResultError, Results } from "../../results/results.ts";
import { formatCount } from "../../values/text.ts";
import { formatDuration } from "../../values/time.ts";
import { baselineAges, checkName, hiddenDataNotes, isMeasurement } from "../check_facts.ts";
import { type Content, type Markup, markup, multiline } from "../markup.ts";
import {
  databaseFacts,
  databaseName,
  elapsed,
  EXIT_WORDS,
  formatTime,
  headline,
  scoreText,
  tally,
  VERDICT_WORDS,
  VERDICTS,
} from "../run_facts.ts";
import { formatChange, sizeChangeOf } from "../size_change.ts";
import type { PageEntry } from "./entry.ts";
import { chip, factsLine, filterToken, THEME_BUTTON } from "./page.ts";
import { NEWS } from "./trend.ts";

const EXIT_TONES = ["pass", "fail", "warn", "errored"];
// Beyond this, a cell for each check would be too thin to see on a phone.
const STRIP_CELLS = 100;

/** The outcome in words, the database, and a strip of all checks. */
export function header(
  results: Results,
  identity: DatabaseIdentity | null,
  entries: PageEntry[],
): Markup {
  const { run: { exit_code, finished_at, partial_reason, error, redaction } } = results;
  const score = scoreText(results);
  const database = databaseName(results, identity);
  const facts = [
    ...databaseFacts(results),
    formatTime(finished_at),
    `took ${formatDuration(elapsed(results))}`,
    ...baselineAges(results.checks),
  ];
  const notices = [
    partial_reason !== null && notice("warn", markup`<b>Incomplete run.</b> ${partial_reason}`),
    error &&
    notice("errored", markup`<p class="lines">${multiline(error.message)}</p>${fix(error)}`),
    ...hiddenDataNotes(results.checks).map((note) => notice("warn", markup`${note}`)),
    redaction.applied && notice("skipped", markup`<b>Redacted.</b> Names and values are hidden.`),
  ];
  return markup`<header class="${EXIT_TONES[exit_code]}">
<p class="top"><span class="status">${EXIT_WORDS[exit_code]}</span>
<span>exit ${exit_code}${score && ` · ${score}`}</span>
${THEME_BUTTON}</p>
<h1>${headline(results)}</h1>
${factsLine(database, facts)}${sinceLastRun(entries)}
${notices}${entries.length > 0 && strip(results, entries)}
</header>`;
}

function notice(tone: string, body: Markup): Markup {
  return markup`<div class="notice ${tone}">${body}</div>\n`;
}

/** What to do about an error, and its code. */
export function fix(error: ResultError): Markup {
  return markup`<p class="fix"><b>Fix</b> ${error.fix} <code>${error.code}</code></p>`;
}

function strip(results: Results, entries: PageEntry[]): Markup {
  const groups = entries.length <= STRIP_CELLS
    ? entries.map((entry) => [entry])
    : [...Map.groupBy(entries, ({ check }) => check.verdict).values()];
  const cells = groups.map((group) => {
    const { check, anchor } = group[0];
    const { length } = group;
    const what = length === 1 ? checkName(check) : formatCount(length);
    const look = markup`class="${check.verdict}" style="flex-grow:${length}"`;
    const title = `${what} ${VERDICT_WORDS[check.verdict]}`;
    return markup`<a ${look} href="#${anchor}" tabindex="-1" title="${title}"></a>`;
  });
  return markup`<div class="strip" role="img" aria-label="${tally(results)}">${cells}</div>`;
}

/** The count of each verdict, and of each kind of news. */
export function chips({ totals }: Results, entries: PageEntry[]): Markup[] {
  const verdicts = VERDICTS.filter((verdict) => totals[verdict] > 0).map((verdict) =>
    chip(filterToken("verdict", verdict), verdict, totals[verdict], VERDICT_WORDS[verdict])
  );
  const news = newsCounts(entries).map(({ news, count }) =>
    chip(filterToken("change", news), "news", count, news)
  );
  return [...verdicts, ...news];
}

function newsCounts(entries: PageEntry[]): { news: keyof typeof NEWS; count: number }[] {
  return (Object.keys(NEWS) as (keyof typeof NEWS)[])
    .map((news) => ({ news, count: entries.filter(({ trend }) => trend?.news === news).length }))
    .filter(({ count }) => count > 0);
}

// After runs of single suites, checks were last run at different times.
function sinceLastRun(entries: PageEntry[]): Content {
  const times = [...new Set(entries.flatMap(({ trend }) => trend?.lastRunAt ?? []))].sort();
  if (times.length === 0) return null;
  const when = times.length === 1
    ? `the last run, ${formatTime(times[0])}`
    : `each check's last run, between ${formatTime(times[0])} and ${formatTime(times.at(-1)!)}`;
  const counts = newsCounts(entries).map(({ news, count }) =>
    `${formatCount(count)} ${NEWS[news]}`
  );
  const what = counts.length > 0 ? markup`<b>${counts.join(", ")}</b>` : "Nothing broke";
  return markup`<p class="since">${what} since ${when}</p>`;
}

/** A list of the checks that found something or broke, when there are enough to need one. */
export function index(entries: PageEntry[]): Content {
  const links = entries.filter(({ check }) => check.evidence || check.error)
    .map(({ check, anchor }) => {
      const count = indexFigure(check);
      const look = markup`class="${check.verdict}" title="${checkName(check)}"`;
      return markup`<a ${look} href="#${anchor}"><span>${check.id}</span><b>${count}</b></a>\n`;
    });
  return links.length > 2 && markup`<nav aria-label="Findings"><h2>Findings</h2>\n${links}</nav>`;
}

function indexFigure(check: CheckResult): string {
  if (!check.evidence) return "error";
  const size = sizeChangeOf(check);
  if (size) return formatChange(size.change);
  return isMeasurement(check) ? "" : formatCount(check.evidence.total_count);
}

/** What was selected, and which run this is. */
export function footer({ run: { id, graphcheck_version, selection } }: Results): Markup {
  const parts = [
    selection.suites.length > 0 && `Suites: ${selection.suites.join(", ")}`,
    selection.tags.length > 0 && `Tags: ${selection.tags.join(", ")}`,
    selection.fail_fast && "Set to stop at the first failure",
    `Run ${id}`,
    `graphcheck ${graphcheck_version}`,
  ];
  return markup`<footer>${parts.filter(Boolean).join(" · ")}</footer>`;
}
