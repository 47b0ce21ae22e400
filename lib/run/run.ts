import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { ErrorCode } from "../values/codes.ts";
import { findRoot } from "../project/config.ts";
import { htmlPieces, TREND_RUNS } from "../report/html.ts";
import { REPORT_FILE } from "../results/layout.ts";
import { redactResults } from "../results/redact.ts";
import { noteRefusal } from "../results/refusal.ts";
import { recentRuns } from "../results/recent.ts";
import { checkWritable, publishRun } from "../results/store.ts";
import { GraphcheckError, hasCode, type Problem, problemOf } from "../values/problem.ts";
import { evaluate, type EvaluateOptions, type Evaluation } from "./evaluate.ts";
import { mapForReport } from "./map.ts";
import { compareWithLastRuns } from "../results/last_runs.ts";
import { SELECTION_ERRORS } from "../checks/select.ts";
import { bareWorkspace, openWorkspace, type Place, type Workspace } from "./workspace.ts";

/** How to do a run. */
export interface RunOptions extends Omit<EvaluateOptions, "trial" | "outlines"> {
  /** Hides every name and value, in what is returned and in what is stored. */
  redact?: boolean;
  /** Codes of failures to throw instead of publishing. */
  throwOn?: ErrorCode[];
  /** Told of a delay, such as a wait for another process. */
  onNotice?: (notice: Problem) => void;
}

/** A finished run. */
export interface RunOutcome extends Evaluation {
  /** Its report.html, if it could be stored. */
  reportPath?: string;
  /** Why it could not be stored. */
  storeError?: GraphcheckError;
}

/** Opens a workspace for a run. A bad graphcheck.yml gives one whose run fails, and is published. */
export async function openForRun(place: Place): Promise<Workspace> {
  try {
    return await openWorkspace(place);
  } catch (error) {
    const root = findRoot(place.cwd ?? Deno.cwd());
    if (root === undefined) throw error;
    const suites = (): never => {
      throw error;
    };
    return { ...bareWorkspace(root), suites };
  }
}

/**
 * Runs checks and publishes the result, a failed one too, so that `latest` never shows a pass for a
 * project that is broken. Only a refused selection is left unpublished. It throws, before any work,
 * if nothing could be stored.
 */
export async function run(workspace: Workspace, options: RunOptions): Promise<RunOutcome> {
  const { artifactsDir } = workspace;
  const { signal, onNotice, timeoutMs = Infinity } = options;
  const waiting = { signal, onNotice, deadline: Date.now() + timeoutMs };
  await checkWritable(artifactsDir);
  const { outline, ...evaluation } = await evaluate(workspace, {
    ...options,
    trial: false,
    outlines: !options.redact,
  });
  const { error } = evaluation.results.run;
  const thrownCode = options.throwOn?.find((code) => code === error?.code);
  if (error && thrownCode) throw new GraphcheckError({ ...error, code: thrownCode });
  const outcome = options.redact
    ? { ...evaluation, results: redactResults(evaluation.results), identity: null }
    : evaluation;
  if (hasCode(error, ...SELECTION_ERRORS)) {
    noteRefusal(artifactsDir, outcome.results.run);
    return outcome;
  }
  const { results, identity } = outcome;
  const history = await recentRuns(artifactsDir, identity, TREND_RUNS);
  try {
    const lastRuns = await compareWithLastRuns(artifactsDir, results, history);
    // V8 ends a collection between turns of the event loop, and lets the heap grow until then.
    await setImmediate();
    const map = await mapForReport(artifactsDir, results, outline);
    await setImmediate();
    const html = htmlPieces(results, { identity, history, lastRuns, map });
    const directory = await publishRun(artifactsDir, { results, html, identity }, waiting);
    return { ...outcome, reportPath: join(directory, REPORT_FILE) };
  } catch (thrown) {
    // Whatever went wrong, the verdicts are still handed back.
    const storeError = thrown instanceof GraphcheckError
      ? thrown
      : new GraphcheckError(problemOf(thrown, "run.artifact_failed"));
    return { ...outcome, storeError };
  }
}
