// A run that tells only of what needs attention.
import { answerOf, type CheckAnswer, problemText } from "../explain/answer.ts";
import type { LoadedSuite } from "../project/suite/load.ts";
import { checkKey } from "../results/digest.ts";
import type { Totals } from "../results/results.ts";
import { measuredOf } from "../results/outcome/measured.ts";
import { locatedMessage } from "../values/problem.ts";
import { cut } from "../values/text.ts";
import { run, type RunOptions } from "./run.ts";
import type { Workspace } from "./workspace.ts";

const SAMPLE_SIZE = 2;
const MAX_PROBLEMS = 5;
const TEXT_LIMIT = 1000;

/** A run in brief. */
export interface BriefRun {
  run_id: string;
  exit_code: number;
  totals: Totals;
  /** How many of the skipped checks are drafts, which are not listed. */
  drafts?: number;
  partial_reason?: string;
  /** Why the run could not be done. */
  error?: string;
  /** Why it could not be stored. */
  not_stored?: string;
  hidden_data?: string;
  /** The first mistakes in suites and waivers. */
  problems?: string[];
  /** Those that did not pass. */
  checks: (CheckAnswer & { suite: string })[];
}

/** Runs checks and stores the result, as {@linkcode run} does. */
export async function runBriefly(workspace: Workspace, options: RunOptions): Promise<BriefRun> {
  let loaded: LoadedSuite[] = [];
  const { results, problems, storeError } = await run(
    { ...workspace, suites: (use) => loaded = workspace.suites(use) },
    options,
  );
  const definitions = new Map(
    loaded.flatMap(({ suite }) =>
      suite.checks.map((check) => [checkKey({ suite_id: suite.id, id: check.id }), check] as const)
    ),
  );
  const approved = results.checks.filter(({ skip_reason }) => skip_reason !== "generated");
  const { id, exit_code, partial_reason, error } = results.run;
  const hidden = new Set(approved.flatMap((result) => measuredOf(result).hidden_data ?? []));
  const mistakes = problems.slice(0, MAX_PROBLEMS)
    .map((problem) => problemText({ ...problem, message: locatedMessage(problem) }));
  return {
    run_id: id,
    exit_code,
    totals: results.totals,
    drafts: results.checks.length - approved.length || undefined,
    partial_reason: brief(partial_reason),
    error: brief(error && problemText(error)),
    not_stored: brief(storeError && problemText(storeError)),
    hidden_data: brief([...hidden].join(". ")),
    problems: mistakes.length > 0 ? mistakes.map((text) => cut(text, TEXT_LIMIT)) : undefined,
    checks: approved.filter(({ verdict }) => verdict !== "pass").map((result) => ({
      suite: result.suite_id,
      ...answerOf(definitions.get(checkKey(result))!, result, SAMPLE_SIZE),
    })),
  };
}

function brief(text: string | null | undefined): string | undefined {
  return text ? cut(text, TEXT_LIMIT) : undefined;
}
