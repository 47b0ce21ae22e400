import { formatEdits } from "../report/changes.ts";
import type { LastRun } from "../results/check_change.ts";
import { limitedValue } from "../results/figures.ts";
import { type PastOutcome, pastOutcomes } from "../results/recent.ts";
import type { CheckResult } from "../results/results.ts";
import { formatCount, plural } from "../values/text.ts";
import { formatDuration } from "../values/time.ts";
import { compareWithLastRuns } from "../results/last_runs.ts";
import type { Examined } from "./examined.ts";

/** What the stored runs say of a check that does not pass. */
export interface RunHistory {
  /** Sentences with no final full stop. */
  clues: string[];
  /** When it last passed. */
  passedAt?: string;
}

/** When a check last passed on this database, and how it has done since. */
export async function runHistoryOf(artifactsDir: string, examined: Examined): Promise<RunHistory> {
  const { suite, result, identity } = examined;
  const since: PastOutcome[] = [];
  let pass: PastOutcome | undefined;
  for (const outcome of pastOutcomes(artifactsDir, identity, result)) {
    if (outcome.verdict === "pass") {
      pass = outcome;
      break;
    }
    since.push(outcome);
  }
  // The newest run is often the asker's own, so the comparison is with where the trouble began.
  const first = since.at(-1);
  const oldest = pass ?? first;
  if (!oldest) return { clues: ["There is no earlier run of it on this database to compare with"] };
  const fresh = { checks: [result], suites: [{ id: suite.id, source_sha: suite.sha }] };
  const compareWith = async ({ run }: PastOutcome): Promise<LastRun | undefined> =>
    (await compareWithLastRuns(artifactsDir, fresh, [run])).get(result);

  const clues = [pass ? passSentence(pass) : "It has passed in no recent run on this database"];
  if (first) clues.push(streakSentence(first, since.length, result, await compareWith(first)));
  const compared = await compareWith(oldest);
  if (compared?.edits.length) clues.push(editsSentence(compared));
  return { clues, passedAt: pass?.finishedAt };
}

function passSentence({ finishedAt, count }: PastOutcome): string {
  const age = formatDuration(Math.max(0, Date.now() - Date.parse(finishedAt)));
  const tolerated = count > 0 ? `, with ${formatCount(count)} tolerated` : "";
  return `It last passed at ${finishedAt}, ${age} ago${tolerated}`;
}

function streakSentence(
  first: PastOutcome,
  runs: number,
  result: CheckResult,
  compared?: LastRun,
): string {
  const verb = { warn: "warned", errored: "errored" }[first.verdict as string] ?? "failed";
  const start = `It first ${verb} at ${first.finishedAt}, ${plural(runs, "run")} ago`;
  if (first.verdict === "errored") return start;
  const added = compared?.newOffenders
    ? `, and has ${plural(compared.newOffenders, "new offender")}`
    : "";
  return `${start}, with ${compareFigures(first.count, result, compared)}${added}`;
}

function editsSentence({ kind, edits }: LastRun): string {
  const how = kind === "loosened" ? "loosened" : "edited";
  return `The check has been ${how} since (${formatEdits(edits)})`;
}

function compareFigures(count: number, result: CheckResult, lastRun?: LastRun): string {
  const value = lastRun && limitedValue(lastRun.before);
  const valueNow = limitedValue(result);
  if (value !== undefined && valueNow !== undefined) {
    return value === valueNow ? "the same value" : `a value of ${value} against ${valueNow} now`;
  }
  const now = result.evidence?.total_count;
  if (now === count) return "the same count";
  return `a count of ${formatCount(count)}${now ? ` against ${formatCount(now)} now` : ""}`;
}
