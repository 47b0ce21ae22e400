import { execute } from "./execute.ts";
import type { Outline } from "../graph/profile/outline.ts";
import { assembleResults } from "../results/assemble.ts";
import type { DatabaseIdentity, Results } from "../results/results.ts";
import { GraphcheckError, type Problem, problemOf } from "../values/problem.ts";
import { type Access, prepareToConnect, withAccess } from "./access.ts";
import { tagOf } from "../checks/select.ts";
import { loadWaiverFile, strayNotices } from "../project/waivers/load.ts";
import { storedExpected } from "../results/outcome/expected.ts";
import { applySelection, type Selection } from "./selection.ts";
import type { Workspace } from "./workspace.ts";

/** Which checks to run, and how. */
export interface EvaluateOptions extends Access, Selection {
  /** Stops at the first failure, as a serial run would. */
  failFast?: boolean;
  /** Shows values that look personal or secret. */
  reveal?: boolean;
  /** Runs generated checks too. Such results must never be published. */
  trial?: boolean;
  /** Whether anomalies checks may add to their history. By default they may, except in a trial. */
  learns?: boolean;
  /** Also reads the outline of the graph, for a map. */
  outlines?: boolean;
  /** Called as each check ends. */
  onProgress?: (done: number, total: number) => void;
}

/** The outcome of running checks. */
export interface Evaluation {
  results: Results;
  identity: DatabaseIdentity | null;
  /** Why the run failed, or else what is wrong with suites that were not asked for, or with waivers. */
  problems: Problem[];
  /** Whether some of the checks are drafts, which await approval. */
  hasDrafts?: boolean;
  /** If it was asked for, and the run read a graph. */
  outline?: Outline;
}

/** Loads and runs checks. Whatever stops that gives a failed result; nothing is stored. */
export async function evaluate(
  workspace: Workspace,
  options: EvaluateOptions,
): Promise<Evaluation> {
  const { failFast = false, trial, learns = !trial, reveal, onProgress } = options;
  const startedAt = new Date();
  const selection = {
    suites: [...new Set(options.suites)],
    tags: [] as string[],
    fail_fast: failFast,
  };
  try {
    selection.tags = [...new Set(options.select?.map(tagOf))];
    prepareToConnect(workspace, options.profile);
    const loaded = workspace.suites({ profile: options.profile });
    const { suites, selected } = applySelection(loaded, options);
    const byName = Boolean(options.checks?.length);
    if (selection.suites.length === 0 || byName) selection.suites = suites.map(({ id }) => id);
    const { root, artifactsDir } = workspace;
    const waiverFile = await loadWaiverFile(root);
    const how = { root, artifactsDir, waiverFile, show: { reveal }, failFast, trial, onProgress };
    const { identity, outline, ...found } = await withAccess(
      workspace,
      options,
      (session) => execute(selected, { ...session, ...how, learns, outlines: options.outlines }),
    );
    // The stored `selection` has no place for the names of checks.
    for (const result of byName ? found.checks : []) {
      result.expected = storedExpected(result.expected, { selected_by_name: true });
    }
    const strays = workspace.isOneFile ? [] : strayNotices(waiverFile, loaded);
    return {
      results: assembleResults({ startedAt, selection, suites, ...found }),
      identity,
      outline,
      hasDrafts: suites.some(({ checks }) => checks.some(({ generated }) => generated)),
      problems: [...loaded.flatMap(({ problems }) => problems), ...strays],
    };
  } catch (thrown) {
    const error = problemOf(thrown);
    const nothing = { target: null, suites: [], checks: [], partialReasons: [] };
    return {
      results: assembleResults({ startedAt, selection, error, ...nothing }),
      identity: null,
      problems: thrown instanceof GraphcheckError ? thrown.problems : [error],
    };
  }
}
