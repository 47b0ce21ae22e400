import { dirname, join } from "node:path";
import { DEFAULT_ARTIFACTS } from "../project/config.ts";
import { projectFolder } from "../project/project_folder.ts";
import { digestOf, type RunDigest } from "../results/digest.ts";
import {
  LATEST,
  REPORT_FILE,
  RESULTS_FILE,
  runPath,
  runsPath,
  storedRunIds,
} from "../results/layout.ts";
import { NO_RUN_FIX, readResults } from "../results/read.ts";
import { storedDigest, storedIdentity } from "../results/recent.ts";
import type { DatabaseIdentity, Results } from "../results/results.ts";
import { removeRuns } from "../results/store.ts";
import { fail, type Problem, problemOf } from "../values/problem.ts";
import { quote } from "../values/text.ts";
import { openWorkspace, type Workspace } from "./workspace.ts";
import { exists } from "../results/paths.ts";

/** A stored run, read whole. */
export interface StoredRun {
  results: Results;
  identity: DatabaseIdentity | null;
}

/** Told of each stored run that is passed over because it cannot be read. */
export type Warn = (problem: Problem) => void;

/** The workspace whose runs to read. A run of one file, with no project, stores them too. */
export function openHistory(): Promise<Workspace> {
  const runs = runsPath(join(projectFolder(), DEFAULT_ARTIFACTS));
  return openWorkspace({ projectOptional: exists(runs) });
}

/** The report.html of the run with this id, or of `latest`. */
export function reportPath(artifactsDir: string, id: string): string {
  const path = join(runPath(artifactsDir, id), REPORT_FILE);
  if (exists(path)) return path;
  fail("results.not_found", `There is no report for the run ${quote(id)}`, NO_RUN_FIX);
}

/** Reads the run with this id, or `latest`. */
export async function openRun(artifactsDir: string, id: string): Promise<StoredRun> {
  const directory = runPath(artifactsDir, id);
  const results = await readResults(directory);
  // `latest` may have been replaced since it was read, but a run's own directory never changes.
  const own = id === LATEST ? runPath(artifactsDir, results.run.id) : directory;
  return { results, identity: storedIdentity(exists(own) ? own : directory) };
}

/** {@linkcode openRun} for an id that an agent gave: no link leads it out of the stored runs. */
export async function openRunInStore(artifactsDir: string, id: string): Promise<StoredRun> {
  const path = runPath(artifactsDir, id);
  const isOutside = exists(path) &&
    dirname(Deno.realPathSync(path)) !== Deno.realPathSync(runsPath(artifactsDir));
  if (isOutside) {
    const fix = "Copy it among the stored runs.";
    fail("run.invalid_id", "That run is a link to another folder", fix);
  }
  return await openRun(artifactsDir, id);
}

/** Waits for a stored run to be read. If it cannot be, warns and gives nothing. */
export function orWarn<T>(reading: Promise<T>, warn: Warn): Promise<T | undefined> {
  return reading.catch((error) => {
    warn(problemOf(error));
    return undefined;
  });
}

/** A run's digest. A run that GraphCheck stored has none, and is read whole. */
export async function readDigest(directory: string): Promise<RunDigest> {
  return storedDigest(directory) ?? digestOf(await readResults(directory));
}

/** Every stored run that can be read, newest first. */
export async function* listRuns(
  artifactsDir: string,
  warn: Warn,
): AsyncGenerator<{ digest: RunDigest; identity: DatabaseIdentity | null }> {
  for (const id of storedRunIds(artifactsDir)) {
    const directory = runPath(artifactsDir, id);
    const digest = await orWarn(readDigest(directory), warn);
    if (digest) yield { digest: { ...digest, id }, identity: storedIdentity(directory) };
  }
}

/** Deletes all but the newest `keep` runs. Spares the latest, and any folder that is not a run. */
export async function pruneRuns(
  artifactsDir: string,
  keep: number,
  onNotice?: Warn,
): Promise<{ removed: number; kept: number }> {
  const ids = storedRunIds(artifactsDir)
    .filter((id) => exists(join(runPath(artifactsDir, id), RESULTS_FILE)));
  const latest = await readDigest(runPath(artifactsDir, LATEST)).catch(() => undefined);
  const old = ids.slice(keep).filter((id) => id !== latest?.id);
  await removeRuns(artifactsDir, old, { onNotice });
  return { removed: old.length, kept: ids.length - old.length };
}
