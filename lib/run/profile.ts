import { resolve } from "node:path";
import { measureBaseline } from "../checks/drift/take_baseline.ts";
import { measureFiltered } from "../checks/drift/filter.ts";
import type { DriftCheck } from "../project/definitions.ts";
import { GraphcheckError } from "../values/problem.ts";
import type { BaselineFile } from "../results/baseline/baseline.ts";
import { checkReplaceable, storeBaseline, writeBaseline } from "../results/baseline/store.ts";
import { type GraphAccess, withGraph } from "./graph.ts";
import { openWorkspace, type SignIn, type Workspace } from "./workspace.ts";

/** Measures a graph, and writes a baseline: to `output`, or else among the project's own. */
export async function takeBaseline(
  access: GraphAccess & SignIn,
  output?: string,
): Promise<{ baseline: BaselineFile; path: string }> {
  const workspace = await openWorkspace({ ...access, projectOptional: output !== undefined });
  if (output !== undefined) checkReplaceable(output);
  const checks = filteredChecksOf(workspace, access.profile);
  const baseline = await withGraph(workspace, access, async (graph, identity, session) => {
    const [whole, filtered] = await Promise.all([
      measureBaseline(graph, identity),
      measureFiltered(checks, session),
    ]);
    return checks.length > 0 ? { ...whole, filtered } : whole;
  });
  if (output === undefined) {
    return { baseline, path: storeBaseline(workspace.artifactsDir, baseline) };
  }
  writeBaseline(output, baseline);
  return { baseline, path: resolve(output) };
}

/** The project's drift checks that have a `where`. A broken suite is for a run to report. */
function filteredChecksOf(workspace: Workspace, profile: string | undefined): DriftCheck[] {
  try {
    return workspace.suites({ profile }).flatMap(({ suite }) => suite.checks)
      .filter((check) => check.kind === "drift").filter(({ where }) => where !== undefined);
  } catch (error) {
    if (error instanceof GraphcheckError) return [];
    throw error;
  }
}
