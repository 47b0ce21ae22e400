import type { LastRun } from "../results/check_change.ts";
import type { RunDigest } from "../results/digest.ts";
import type { CheckResult, DatabaseIdentity, Results } from "../results/results.ts";
import { entryOf } from "./html/entry.ts";
import { mapSection } from "./html/map.ts";
import { chips, footer, header, index } from "./html/overview.ts";
import { page, toolbar } from "./html/page.ts";
import { cutLists, sections } from "./html/sections.ts";
import { trends } from "./html/trend.ts";
import { type GraphMap, mapOfRun } from "./map/model.ts";
import { type Markup, markup } from "./markup.ts";
import { databaseName, headline, worstFirst } from "./run_facts.ts";

/** How many earlier runs a trend shows. */
export const TREND_RUNS = 11;

/** The database of a run, and its past. */
export interface Background {
  identity: DatabaseIdentity | null;
  /** Earlier runs on the same database, newest first. */
  history: RunDigest[];
  /** For the checks whose change verdicts and counts may not show. */
  lastRuns?: Map<CheckResult, LastRun>;
  /** By default, it has only what the checks name, with no counts or arrows. */
  map?: GraphMap;
}

/** A run as one offline page. */
export function renderHtml(results: Results, background: Background): string {
  return [...htmlPieces(results, background)].join("");
}

/** The same page, a group of checks at a time, so that a large one need not be held whole. */
export function htmlPieces(results: Results, background: Background): Generator<string> {
  const title = [headline(results), databaseName(results, background.identity)];
  return page(title, body(results, background));
}

function* body(
  results: Results,
  { identity, history, lastRuns, map = mapOfRun(results) }: Background,
): Generator<Markup> {
  const { redaction, target } = results.run;
  // Aliases differ from run to run, so a redacted check has no past.
  const trendOf = trends(redaction.applied ? [] : history.slice(0, TREND_RUNS), lastRuns);
  const entries = worstFirst(results.checks).map((check) => entryOf(check, target, trendOf(check)));
  yield markup`${header(results, identity, entries)}
${mapSection(map, entries)}${
    entries.length > 0 && toolbar(chips(results, entries), "checks and records")
  }
<div class="columns">${index(entries)}<main>
<p id="none" hidden>No check matches.</p>
${cutLists(entries)}`;
  yield* sections(entries);
  yield markup`</main></div>\n${footer(results)}`;
}
