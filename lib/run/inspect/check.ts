import { erroredResult, skippedResult } from "../../engine/check_result.ts";
import { execute, type Execution, type Selected } from "../../engine/execute.ts";
import { placed } from "../../engine/hcl/examine.ts";
import type { CheckResult, DatabaseIdentity } from "../../results/results.ts";
import { problemOf } from "../../values/problem.ts";
import { withAccess } from "../access.ts";
import type { Workspace } from "../workspace.ts";
import { answerOf, type CheckAnswer } from "./check_answer.ts";
import { findCheck } from "./find_check.ts";
import { fit } from "./fit.ts";
import { type Inspection, maskedKey } from "./inspection.ts";

const SAMPLE = 10;

/** A check that was run alone. */
export interface Examined extends Selected {
  result: CheckResult;
  /** Null if no database was reached. */
  identity: DatabaseIdentity | null;
  answer: CheckAnswer & { masked?: string[] };
}

/** Runs checks and stores nothing. `masked` collects the columns that their offenders hide. */
export function executeAside(
  workspace: Workspace,
  selected: Selected[],
  inspection: Inspection & { trial?: boolean; masked: Set<string> },
): Promise<Execution> {
  const { root, artifactsDir } = workspace;
  const { reveal, masked, trial, onProgress } = inspection;
  const how = { root, artifactsDir, show: { reveal, masked }, trial, onProgress };
  return withAccess(workspace, inspection, (session) => execute(selected, { ...session, ...how }));
}

/** Runs the check with this name. A database that cannot be used errors the check. */
export async function examineCheck(
  workspace: Workspace,
  name: string,
  inspection: Inspection,
): Promise<Examined> {
  const selected = findCheck(workspace, name);
  const { check } = selected;
  const [started, masked] = [new Date(), new Set<string>()];
  const { checks: [result], identity } = check.generated
    ? { checks: [skippedResult(check, "generated")], identity: null }
    : await executeAside(workspace, [selected], { ...inspection, masked }).catch((error) => {
      const problem = problemOf(check.kind === "hcl" ? placed(error, check) : error);
      // These are mistakes in what was asked for, and not something learnt of a database.
      if (["hcl.unknown_connection", "run.interrupted"].includes(problem.code)) throw error;
      return { checks: [erroredResult(check, started, problem)], identity: null };
    });
  const answer = { ...answerOf(check, result, SAMPLE), name, ...maskedKey(masked) };
  return { ...selected, result, identity, answer };
}

/** What `run_check` answers. */
export async function runCheck(
  workspace: Workspace,
  name: string,
  inspection: Inspection,
): Promise<CheckAnswer> {
  return fit((await examineCheck(workspace, name, inspection)).answer, "sample");
}
