// A run of a config.hcl, as groundtruth reports it.
import { SELECTION_ERRORS } from "../checks/select.ts";
import { answerOf, type CheckAnswer, problemText, SAMPLE_SIZE } from "../explain/answer.ts";
import type { Results } from "../results/results.ts";
import type { RunOptions } from "../run/run.ts";
import type { Workspace } from "../run/workspace.ts";
import { hasCode, problemOf } from "../values/problem.ts";
import { sendHeartbeat } from "./heartbeat.ts";

/** Sends the heartbeat of a finished run, and gives groundtruth's account of that run. */
export async function finishHclRun(
  workspace: Workspace,
  file: string,
  results: Results,
  { checks = [], signal, reveal, onNotice }: RunOptions,
): Promise<{ answers?: CheckAnswer[]; exitCode: number }> {
  const answers = hclAnswers(workspace, results);
  const heartbeat = workspace.alerting?.heartbeat;
  // A run of some checks, or one that a person stopped, says nothing of the file as a whole.
  if (heartbeat && answers && checks.length === 0 && !signal?.aborted) {
    // `--reveal` is for the user's own screen.
    const sent = reveal ? answers.map((it) => ({ ...it, detail: "", sample: [] })) : answers;
    await sendHeartbeat(heartbeat, sent, file).catch((error) => onNotice?.(problemOf(error)));
  }
  return { answers, exitCode: hclExitCode(results) };
}

/** The outcome of each check. Undefined if the file does not load, or the selection was refused. */
function hclAnswers(workspace: Workspace, { run, checks }: Results): CheckAnswer[] | undefined {
  if (!workspace.alerting || hasCode(run.error, ...SELECTION_ERRORS)) return undefined;
  const [{ suite, problems }] = workspace.suites();
  if (problems.length > 0) return undefined;
  if (run.error) {
    // No database could be opened, which groundtruth reports for each check.
    const detail = problemText(run.error);
    return suite.checks.map(({ id }) => ({ name: id, status: "error", detail, sample: [] }));
  }
  // The check is needed only for its kind, which they share. A redacted result has another name.
  return checks.map((result) => ({
    ...answerOf(suite.checks[0], result, SAMPLE_SIZE),
    name: result.id,
  }));
}

/** 1 if a check failed, errored or was not run, or if there was none. A warning gives 0. */
function hclExitCode({ totals }: Results): number {
  return totals.checks > 0 && totals.pass + totals.warn === totals.checks ? 0 : 1;
}
