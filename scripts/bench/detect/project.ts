import { cpSync, globSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setBaseline } from "../../../lib/run/baselines.ts";
import { scanGraph } from "../../../lib/run/scan.ts";
import { openWorkspace } from "../../../lib/run/workspace.ts";
import { type CheckResult, runSuites } from "../../../mod.ts";
import { scratchFolder } from "../../servers/process.ts";

/** The checks of one run that did not pass, by `suite/id`. */
export type Failures = Map<string, CheckResult>;

/** A check that got worse. One that was failing already only has more offenders. */
export type Alarm = CheckResult & { wasFailing: boolean };

/** Runs `scan --write`, approves the draft unedited, and returns its number of lines. */
export async function adoptDraft(root: string): Promise<number> {
  const workspace = await openWorkspace(placeOf(root));
  await scanGraph(workspace, { write: join(root, "checks/draft.yml") });
  let lines = 0;
  for (const file of globSync(join(root, "checks/*.yml"))) {
    const draft = readFileSync(file, "utf8");
    lines += draft.trimEnd().split("\n").length;
    writeFileSync(file, draft.replace(/^generated: true.*\n/m, ""));
  }
  return lines;
}

/** Runs the project. A run that left checks out says nothing about the data, so that throws. */
export async function runProject(root: string): Promise<Failures> {
  const { run, checks, totals } = await runSuites(placeOf(root));
  if (run.error) throw new Error(`A run failed: ${run.error.message}`);
  if (totals.skipped > 0) throw new Error(`A run skipped ${totals.skipped} checks`);
  const failed = checks.filter(({ verdict }) => verdict !== "pass");
  return new Map(failed.map((check) => [`${check.suite_id}/${check.id}`, check]));
}

/** Runs a copy of the project, so that nothing is learnt from the run. */
export async function runCopy(root: string): Promise<Failures> {
  using copy = copyOf(root);
  return await runProject(copy.path);
}

/** The project as it is now, with its baselines and history, in a folder that is thrown away. */
export function copyOf(root: string): { path: string } & Disposable {
  const copy = scratchFolder("detect");
  cpSync(root, copy.path, { recursive: true, verbatimSymlinks: true });
  return copy;
}

/** Makes the project what it was when a copy was taken. */
export function restore(root: string, copy: string): void {
  rmSync(root, { recursive: true });
  cpSync(copy, root, { recursive: true, verbatimSymlinks: true });
}

/**
 * Accepts a load that raised alarms, as a person would, and returns what still fails. Drift is
 * accepted with `baseline set`. A rule's offenders stay, and only more of them alarm again.
 */
export async function accept(root: string, failures: Failures): Promise<Failures> {
  const driftIn = (failures: Failures) => failures.values().find((it) => it.pattern === "drift");
  if (!driftIn(failures)) return failures;
  await setBaseline(undefined, placeOf(root));
  const left = await runCopy(root);
  // A check that stayed red would raise no further alarm, and so seem quiet.
  const stuck = driftIn(left);
  if (stuck) throw new Error(`${stuck.id} does not pass after "baseline set"`);
  return left;
}

/** The checks that newly fail, warn or error, or that have more offenders than they had. */
export function alarmsOf(known: Failures, failures: Failures): Alarm[] {
  const offenders = (check: CheckResult): number => check.evidence?.total_count ?? 0;
  return [...failures].filter(([name, check]) => {
    const before = known.get(name);
    return before?.verdict !== check.verdict || offenders(check) > offenders(before);
  }).map(([name, check]) => ({ ...check, wasFailing: known.get(name)?.verdict === check.verdict }));
}

/** A Community server has no account that cannot write, so each command must allow one that can. */
function placeOf(root: string): { cwd: string; allowWriteAccess: boolean } {
  return { cwd: root, allowWriteAccess: true };
}
