import { join } from "node:path";
import { fail, messageOf } from "../values/problem.ts";
import { escapeControls } from "../values/text.ts";
import { digestOf } from "./digest.ts";
import {
  DATABASE_FILE,
  DIGEST_FILE,
  LATEST,
  RECENT_FILE,
  REPORT_FILE,
  RESULTS_FILE,
  runPath,
  runsPath,
} from "./layout.ts";
import { recentWith } from "./recent.ts";
import type { DatabaseIdentity, Results } from "./results.ts";
import { serializeResults } from "./serialize.ts";

export type { RunDigest } from "./digest.ts";
export { runPath } from "./layout.ts";
export { previousOutcome, recentRuns } from "./recent.ts";

/** A finished run, ready to store. */
export interface Publication {
  results: Results;
  html: string;
  identity: DatabaseIdentity | null;
}

const LOCK_FILE = ".latest.lock";
const STAGING = ".staging";
// These describe one result. GraphCheck writes the last two, and refuses a stale summary.
const COMPANIONS = [
  DATABASE_FILE,
  DIGEST_FILE,
  "results.redacted.json",
  "summary.json",
  "report.failures.html",
];

/** Fails with `run.artifact_failed` now if a run could not be stored later. */
export function checkWritable(artifactsDir: string): Promise<void> {
  return withStaging(artifactsDir, (staging) => {
    hasLatest(artifactsDir);
    Deno.writeFileSync(staging, new Uint8Array(4096));
  });
}

/** Stores a run, makes it the latest, and returns its directory. */
export function publishRun(artifactsDir: string, run: Publication): Promise<string> {
  const { id, redaction } = run.results.run;
  const identity = redaction.applied ? null : run.identity;
  const directory = runPath(artifactsDir, id);
  const files = filesOf({ ...run, identity });
  return withStaging(artifactsDir, (staging) => {
    const replacing = hasLatest(artifactsDir);
    // Everything is written before any of it is seen, so a full disk changes nothing.
    const own = writeAll(join(staging, "run"), files);
    const copy = writeAll(join(staging, LATEST), files);
    const recent = join(staging, RECENT_FILE);
    if (identity) Deno.writeTextFileSync(recent, recentWith(artifactsDir, id, identity));
    Deno.renameSync(own, directory);
    if (identity) Deno.renameSync(recent, join(runsPath(artifactsDir), RECENT_FILE));
    const latest = runPath(artifactsDir, LATEST);
    if (replacing) replaceFiles(copy, latest, [...files.keys()]);
    else Deno.renameSync(copy, latest);
    return directory;
  });
}

/** Deletes stored runs. Each vanishes whole even if the process is killed, and needs no space. */
export async function removeRuns(artifactsDir: string, ids: string[]): Promise<void> {
  for (const id of ids) {
    await withStaging(artifactsDir, (staging) => {
      ifPresent(() => Deno.renameSync(runPath(artifactsDir, id), staging));
    });
  }
}

function filesOf({ results, html, identity }: Publication): Map<string, string> {
  const files = new Map([
    [REPORT_FILE, html],
    [RESULTS_FILE, serializeResults(results)],
    [DIGEST_FILE, JSON.stringify(digestOf(results))],
  ]);
  if (identity) files.set(DATABASE_FILE, `${JSON.stringify(identity)}\n`);
  return files;
}

function writeAll(directory: string, files: Map<string, string>): string {
  Deno.mkdirSync(directory, { recursive: true });
  for (const [name, text] of files) Deno.writeTextFileSync(join(directory, name), text);
  return directory;
}

// Two directories cannot be swapped in one step, but a file can be. What describes the old result
// goes first and the new one's comes last, so neither is ever found beside the wrong result.
function replaceFiles(from: string, to: string, names: string[]): void {
  for (const name of COMPANIONS) {
    ifPresent(() => Deno.removeSync(join(to, name)));
  }
  for (const name of names) Deno.renameSync(join(from, name), join(to, name));
}

function hasLatest(artifactsDir: string): boolean {
  const info = ifPresent(() => Deno.lstatSync(runPath(artifactsDir, LATEST)));
  if (info && !info.isDirectory) {
    throw new Error(`"${LATEST}" is a file or a link, not a directory`);
  }
  return info !== undefined;
}

function ifPresent<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
  }
}

// The system releases the lock of a killed process, and the next holder clears what it left.
async function withStaging<T>(artifactsDir: string, work: (staging: string) => T): Promise<T> {
  const runs = runsPath(artifactsDir);
  const staging = join(runs, STAGING);
  const clear = (): void => ifPresent(() => Deno.removeSync(staging, { recursive: true }));
  try {
    Deno.mkdirSync(runs, { recursive: true });
    using lock = Deno.openSync(join(runs, LOCK_FILE), { create: true, write: true });
    await lock.lock(true);
    try {
      clear();
      return work(staging);
    } finally {
      clear();
    }
  } catch (error) {
    fail(
      "run.artifact_failed",
      escapeControls(`Cannot write to "${runs}": ${messageOf(error)}`),
      'Make that folder writable and free some space ("graphcheck report --prune --keep 20"), ' +
        'or point "artifacts" in graphcheck.yml elsewhere.',
    );
  }
}
