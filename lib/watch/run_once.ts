// One run that tells someone: a config.hcl's heartbeat, and the alerts of `run --notify`.
// Each is loaded only when it is needed, as every run comes through here.
import type { CheckAnswer } from "../explain/answer.ts";
import { run, type RunOptions, type RunOutcome } from "../run/run.ts";
import { isHclFile, type Place, type Workspace } from "../run/workspace.ts";

/** How to do such a run. */
export interface TellingOptions extends RunOptions {
  /** Sends the alerts that a round of a watch would. */
  notify?: boolean;
}

/** A finished run, and what its command gives. */
export interface ToldOutcome extends RunOutcome {
  /** For a config.hcl it is groundtruth's, and may differ from that in the results. */
  exitCode: number;
  /** For a config.hcl that loads. */
  answers?: CheckAnswer[];
}

/** Does a run, and tells whom it must. What cannot be delivered is a notice, and fails nothing. */
export async function runAndTell(
  workspace: Workspace,
  place: Place,
  options: TellingOptions,
): Promise<ToldOutcome> {
  const outcome = options.notify
    ? await (await import("./run_notify.ts")).runAndNotify(workspace, place, options)
    : await run(workspace, options);
  const { results } = outcome;
  if (!isHclFile(place.file)) return { ...outcome, exitCode: results.run.exit_code };

  const { finishHclRun } = await import("./hcl_run.ts");
  return { ...outcome, ...await finishHclRun(workspace, place.file, results, options) };
}
