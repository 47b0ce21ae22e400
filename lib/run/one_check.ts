// Runs one check by name and looks for the cause of its failure. Nothing is stored.
import { erroredResult, skippedResult } from "../checks/check_result.ts";
import { checkKindOf } from "../checks/kinds.ts";
import { showResult } from "../evidence/result.ts";
import type { Examined } from "../explain/examined.ts";
import { loadWaiverFile } from "../project/waivers/load.ts";
import type { CheckResult } from "../results/results.ts";
import { problemOf } from "../values/problem.ts";
import { type Inspection, withAccess, withSession } from "./access.ts";
import { execute } from "./execute.ts";
import { findCheck } from "../checks/find_check.ts";
import type { Workspace } from "./workspace.ts";

/** Errors that say nothing of a database, and so are thrown instead of becoming a result. */
const THROWN = ["hcl.unknown_connection", "run.interrupted"];

/** Runs the check with this name. A database that cannot be used errors the check. */
export async function examineCheck(
  workspace: Workspace,
  name: string,
  inspection: Inspection,
): Promise<Examined> {
  const loaded = workspace.suites({ profile: inspection.profile });
  const selected = findCheck(loaded, name);
  const projectChecks = loaded.filter(({ problems }) => problems.length === 0)
    .flatMap(({ suite }) => suite.checks);
  const { check } = selected;
  const kind = checkKindOf(check);
  const { root, artifactsDir } = workspace;
  const { reveal, onProgress } = inspection;
  const withheld = { masked: new Set<string>(), cut: new Set<string>() };

  // A result that `execute` did not make still has the check's own secrets to mask.
  async function unexecuted(result: CheckResult): Promise<Examined> {
    const secrets = await kind.secrets(check, () => undefined);
    secrets.noteVars(check.vars);
    const shown = showResult(result, { reveal, secrets });
    return { ...selected, ...withheld, projectChecks, result: shown, identity: null };
  }

  if (check.generated) return await unexecuted(skippedResult(check, "generated"));
  const started = new Date();
  const waiverFile = await loadWaiverFile(root);
  const how = { root, artifactsDir, waiverFile, show: { reveal, ...withheld }, onProgress };
  try {
    const { checks: [result], identity } = await withAccess(
      workspace,
      inspection,
      (session) => execute([selected], { ...session, ...how }),
    );
    return { ...selected, ...withheld, projectChecks, result, identity };
  } catch (error) {
    const problem = problemOf(kind.placeError?.(check, error) ?? error);
    if (THROWN.includes(problem.code)) throw error;
    return await unexecuted(erroredResult(check, started, problem));
  }
}

/** What is known of why a check failed, warned or errored. It may query the graph again. */
export async function findHint(
  workspace: Workspace,
  examined: Examined,
  inspection: Inspection,
): Promise<string> {
  const { hintFor } = await import("../explain/hint.ts");
  return await hintFor(examined, {
    root: workspace.root,
    artifactsDir: workspace.artifactsDir,
    reveal: inspection.reveal,
    withSession: (access, work) => withSession(workspace, { ...inspection, ...access }, work),
  });
}
