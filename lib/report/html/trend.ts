import type { LastRun } from "../../results/check_change.ts";
import { type Outcome, outcomeOf, outcomesIn, type RunDigest } from "../../results/digest.ts";
import { limitedValue, toleratedCount } from "../../results/figures.ts";
import { measuredOf } from "../../results/outcome/measured.ts";
import type { CheckResult } from "../../results/results.ts";
import { formatCount, plural } from "../../values/text.ts";
import { formatEdits } from "../changes.ts";
import { isMeasurement } from "../check_facts.ts";
import { type Markup, markup } from "../markup.ts";
import { VERDICT_WORDS } from "../run_facts.ts";

/** What can have become of a check since its last run, and how that reads after a count. */
export const NEWS = { new: "newly broken", worse: "worse", fixed: "fixed" };

/** A check's recent past, as a chart and as what changed since its last run. */
export interface Trend {
  chart?: Markup;
  change: string;
  news?: keyof typeof NEWS;
  /** When its last run finished. */
  lastRunAt?: string;
}

// In pixels: from one bar to the next, the tallest bar, and the bar of a run that found nothing.
const STEP = 7;
const HEIGHT = 20;
const FLOOR = 6;

/** Gives each check's trend over these earlier runs, if there is anything to say. */
export function trends(
  history: RunDigest[],
  lastRuns?: Map<CheckResult, LastRun>,
): (check: CheckResult) => Trend | undefined {
  const earlier = outcomesIn(history);
  return (check) => {
    const outcomes = earlier(check);
    const past = outcomes.filter((outcome) => outcome !== undefined);
    const now = outcomeOf(check);
    if (past.length === 0) {
      const isNew = history.length > 0 && isBad(now);
      return isNew ? { change: "not in recent runs", news: "new" } : undefined;
    }
    const lastRun = lastRuns?.get(check);
    const before = past.find(({ verdict }) => verdict !== "skipped") ?? past[0];
    const change = (lastRun && detailedChange(lastRun, check)) ?? changeOfOutcome(before, now);
    return {
      chart: chart([now, ...past].reverse()),
      change: change + (lastRun ? vanishedNote(lastRun.before, check) : ""),
      news: newsOf(before, now, lastRun),
      lastRunAt: history[outcomes.indexOf(before)].finished_at,
    };
  };
}

function isBad({ verdict }: Outcome): boolean {
  return verdict !== "pass" && verdict !== "skipped";
}

function newsOf(before: Outcome, now: Outcome, lastRun?: LastRun): Trend["news"] {
  if (!isBad(before)) return isBad(now) ? "new" : undefined;
  if (now.verdict === "pass") return lastRun?.kind === "loosened" ? undefined : "fixed";
  if (lastRun) return lastRun.regressed ? "worse" : undefined;
  const grew = before.verdict === now.verdict ? now.count > before.count : now.verdict === "fail";
  return grew ? "worse" : undefined;
}

// Offenders that are gone were not mended if their members went with them.
function vanishedNote(before: CheckResult, after: CheckResult): string {
  const fewer = outcomeOf(before).count - outcomeOf(after).count;
  const gone = (measuredOf(before).population ?? 0) - (measuredOf(after).population ?? Infinity);
  if (fewer <= 0 || gone <= 0 || isMeasurement(before)) return "";
  return `, but ${plural(gone, "fewer was", "fewer were")} examined`;
}

/** What verdicts and counts alone would hide or misstate, if anything. */
function detailedChange(lastRun: LastRun, check: CheckResult): string | undefined {
  const { kind, edits, newOffenders, before } = lastRun;
  if (kind === "loosened") return `loosened since last run: ${formatEdits(edits)}`;
  if (newOffenders > 0) return `${formatCount(newOffenders)} new since last run`;
  if (before.verdict !== check.verdict) return undefined;
  if (check.verdict === "pass") {
    const growth = toleratedCount(check) - toleratedCount(before);
    if (growth !== 0) return `${formatGrowth(growth)} tolerated than last run`;
    return toleratedCount(check) > 0 ? "same as last run" : "";
  }
  if (limitedValue(check) === undefined) return undefined;
  if (kind === "regressions") return "worse than last run";
  return kind === "improvements" ? "better than last run" : undefined;
}

function changeOfOutcome(before: Outcome, now: Outcome): string {
  if (before.verdict !== now.verdict) return `${VERDICT_WORDS[before.verdict]} last run`;
  if (now.count === 0) return "";
  const growth = now.count - before.count;
  return growth === 0 ? "same as last run" : `${formatGrowth(growth)} than last run`;
}

function formatGrowth(growth: number): string {
  return `${formatCount(Math.abs(growth))} ${growth > 0 ? "more" : "fewer"}`;
}

function chart(outcomes: Outcome[]): Markup {
  const most = Math.max(1, ...outcomes.map((outcome) => outcome.count));
  const bars = new Map<string, string>();
  outcomes.forEach(({ verdict, count }, at) => {
    const share = verdict === "errored" ? 1 : count / most;
    const height = FLOOR + Math.ceil((HEIGHT - FLOOR) * share);
    bars.set(verdict, `${bars.get(verdict) ?? ""}M${at * STEP + 3} ${HEIGHT}v-${height}`);
  });
  const words = outcomes.map(({ verdict, count }) =>
    count > 0 ? `${verdict} (${formatCount(count)})` : verdict
  );
  const title = markup`<title>Recent runs, oldest first: ${words.join(", ")}</title>`;
  const paths = [...bars].map(([verdict, d]) => markup`<path class="${verdict}" d="${d}"/>`);
  const size = markup`width="${outcomes.length * STEP}" height="${HEIGHT}"`;
  return markup`<svg class="trend" role="img" ${size}>${title}${paths}</svg>`;
}
