// One reading of all the files that a watch goes by. It is whole and valid, or it is not made.
import { join, resolve } from "node:path";
import { checkKindOf } from "../checks/kinds.ts";
import { selectChecks, type Selected, selectSuites } from "../checks/select.ts";
import type { HclCheck } from "../hcl/definitions.ts";
import { CONFIG_FILE, findRoot } from "../project/config.ts";
import type { Suite } from "../project/definitions.ts";
import { PROFILES_FILE } from "../project/profiles.ts";
import { projectFolder } from "../project/project_folder.ts";
import { parseSchedule, type Schedule } from "../project/schedule.ts";
import { invalidSuites } from "../project/suite/load.ts";
import { suitePaths } from "../project/suite_files.ts";
import { WAIVER_FILE, type WaiverFile } from "../project/waivers/file.ts";
import { loadWaiverFile } from "../project/waivers/load.ts";
import { skipReason } from "../run/finish_check.ts";
import { isHclFile, openWorkspace, type Workspace } from "../run/workspace.ts";
import { fail, locatedMessage } from "../values/problem.ts";
import { plural, quote } from "../values/text.ts";
import { connectionOf } from "./databases.ts";
import { HCL_SCHEDULE, PROJECT_SCHEDULE, scheduleProblems } from "./schedules.ts";
import { stampOfFiles } from "./stamp.ts";
import {
  type Alerted,
  alertedOf,
  asHcl,
  type Audience,
  audienceOf,
  projectOf,
  type Watched,
} from "./subject.ts";

/** A check as a watch runs it. */
export interface PlannedCheck extends Selected, Alerted {
  schedule: Schedule;
  /** Changes with any edit that could change the check's answer. */
  definition: string;
}

/** What a watch runs, and whom it tells. */
export interface WatchPlan {
  workspace: Workspace;
  profile?: string;
  audience: Audience;
  suites: Suite[];
  checks: PlannedCheck[];
  waiverFile?: WaiverFile;
  /** The stamp of its files, from before they were read. */
  stamp: string;
  /** What the user should know of it. */
  notes: string[];
}

/** Reads the files. It throws every mistake in them. */
export async function loadPlan(watched: Watched): Promise<WatchPlan> {
  const { profile } = watched;
  const stamp = stampOfPlan(watched);
  const settings = stampOfFiles(settingsPaths(watched));
  const workspace = await openWorkspace(watched);
  const loaded = workspace.suites({ profile });
  const suites = selectSuites(loaded, []);
  const problems = scheduleProblems(loaded, watched);
  if (problems.length > 0) throw invalidSuites(problems);
  const selected = selectChecks(suites);
  const running = selected.filter(({ check }) => !skipReason(check));
  if (running.length === 0) {
    const fix = 'Add a check, or approve a draft by removing "generated".';
    fail("watch.nothing_to_watch", "There is no check to run", fix);
  }
  requireProfile(workspace, running[0], profile);

  const audience = audienceOf(watched, workspace);
  const { every } = projectOf(watched)?.watch ?? {};
  const schedules = new Map(suites.map((suite) => {
    const written = suite.every ?? every;
    return [suite, written ? parseSchedule(written.text)! : PROJECT_SCHEDULE];
  }));
  const checks = running.map(({ check, suite }): PlannedCheck => {
    const hcl = asHcl(check);
    return {
      ...alertedOf(check, audience),
      suite,
      schedule: hcl ? hcl.schedule ?? HCL_SCHEDULE : schedules.get(suite)!,
      // The checks of a suite name offenders by each other's keys. Those of a config.hcl stand alone.
      definition: `${settings}\n${hcl ? ownDefinition(hcl, workspace) : suite.sha}`,
    };
  });
  refuseSharedNames(checks);
  const waiverFile = await loadWaiverFile(workspace.root);
  const notes = notesOn(workspace, audience, checks, selected.length - running.length);
  return { workspace, profile, audience, suites, checks, waiverFile, stamp, notes };
}

/** Changes whenever one of the files that {@linkcode loadPlan} reads does. */
export function stampOfPlan(watched: Watched): string {
  return stampOfFiles([...settingsPaths(watched), ...checkPaths(watched)]);
}

function settingsPaths({ cwd = ".", file, envFile }: Watched): string[] {
  const folder = isHclFile(file) ? resolve(cwd, file, "..") : projectFolder(cwd);
  const root = findRoot(folder) ?? folder;
  const own = [CONFIG_FILE, PROFILES_FILE, WAIVER_FILE].map((name) => join(root, name));
  return envFile === undefined ? own : [...own, resolve(cwd, envFile)];
}

function checkPaths(watched: Watched): string[] {
  if (watched.file !== undefined) return [resolve(watched.cwd ?? ".", watched.file)];
  try {
    return suitePaths(projectOf(watched)!);
  } catch {
    // Loading says what is wrong.
    return [];
  }
}

function ownDefinition(check: HclCheck, workspace: Workspace): string {
  const { connection, timeoutMs, tiers } = check;
  const samples = tiers.map(({ sample }) => sample);
  return JSON.stringify([
    checkKindOf(check).describe(check, false),
    connectionOf(connection, workspace),
    timeoutMs,
    samples,
  ]);
}

// A database that is down, or one connection that is wrong, does not stop a watch. Having none does.
function requireProfile(workspace: Workspace, { check }: Selected, profile?: string): void {
  if (profile !== undefined) checkKindOf(check).refuseChosenProfile?.();
  const profiles = workspace.profiles();
  if (!asHcl(check) || profiles.names.length === 0) profiles.connection(profile);
}

// Suite "a/b" with check "c", and suite "a" with check "b/c".
function refuseSharedNames(checks: PlannedCheck[]): void {
  for (const [name, twins] of Map.groupBy(checks, (it) => it.name)) {
    if (twins.length === 1) continue;
    fail("run.ambiguous_check", `Two checks are named ${quote(name)}`, "Rename one of them.");
  }
}

function notesOn(
  { notices = [] }: Workspace,
  { addresses }: Audience,
  checks: PlannedCheck[],
  skipped: number,
): string[] {
  const notes = notices.map(locatedMessage);
  if (skipped > 0) {
    notes.push(`Left out: ${plural(skipped, "check")} that a run skips, such as drafts`);
  }
  const untold = checks.filter(({ to }) => to.length === 0).length;
  if (untold > 0) notes.push(`No address in "notify" is told of ${plural(untold, "check")}`);
  for (const { label, owner } of addresses) {
    if (owner === undefined || checks.some(({ check }) => check.owner === owner)) continue;
    notes.push(`No check has the owner ${quote(owner)}, for which ${label} waits`);
  }
  return notes;
}
