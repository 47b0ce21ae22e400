import { join } from "node:path";
import { fail, GraphcheckError, messageOf } from "../values/problem.ts";
import { escapeControls, plural } from "../values/text.ts";
import { digestOf } from "./digest.ts";
import { GRAPHCHECK_COMPANIONS } from "./graphcheck/stored_run.ts";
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
import { acquire, type Waiting } from "./lock.ts";
import { recentWith } from "./recent.ts";
import type { DatabaseIdentity, Results } from "./results.ts";
import { resultsPieces } from "./serialize.ts";

/** A finished run, ready to store. */
export interface Publication {
  results: Results;
  /** Whole, or in pieces that are read once. */
  html: string | Iterable<string>;
  identity: DatabaseIdentity | null;
}

const LOCK_FILE = ".latest.lock";
const STAGING = ".staging";
/** A write this large shows that the disk is not full. */
const PROBE_BYTES = 4096;
/** Text is written in blocks of about this many characters. */
const BLOCK_LENGTH = 32_768;
/** The files that describe one result, and so must go when it is replaced. */
const COMPANIONS = [
  DATABASE_FILE,
  DIGEST_FILE,
  "results.redacted.json",
  ...GRAPHCHECK_COMPANIONS,
];

/** Fails with `run.artifact_failed` now if a run could not be stored later. It never waits. */
export function checkWritable(artifactsDir: string): Promise<void> {
  return withLockFile(artifactsDir, (lock) => {
    // This throws if `latest` could not be replaced.
    hasLatest(artifactsDir);
    if (!lock.tryLockSync(true)) return;
    withStaging(artifactsDir, STAGING, (staging) => {
      Deno.writeFileSync(staging, new Uint8Array(PROBE_BYTES));
    });
  });
}

/**
 * Stores a run, makes it the latest, and returns its directory. If another process keeps the lock,
 * the run is stored all the same, and `run.artifacts_locked` says that it is not the latest.
 */
export function publishRun(
  artifactsDir: string,
  run: Publication,
  waiting: Waiting = {},
): Promise<string> {
  const { id, redaction } = run.results.run;
  const identity = redaction.applied ? null : run.identity;
  const directory = runPath(artifactsDir, id);
  const files = filesOf({ ...run, identity });
  return withLockFile(artifactsDir, async (lock, path) => {
    if (await acquire(lock, path, waiting)) return withStaging(artifactsDir, STAGING, publish);
    withStaging(artifactsDir, `${STAGING}-${crypto.randomUUID()}`, (staging) => {
      Deno.renameSync(writeAll(staging, files), directory);
    });
    refuseLocked(path, `This run is stored in "${directory}", but "${LATEST}" is an earlier one`);
  });

  function publish(staging: string): string {
    const replacing = hasLatest(artifactsDir);
    // Everything is written before any of it is seen, so a full disk changes nothing.
    const own = writeAll(join(staging, "run"), files);
    const copy = join(staging, LATEST);
    Deno.mkdirSync(copy);
    for (const name of files.keys()) Deno.copyFileSync(join(own, name), join(copy, name));
    const recent = join(staging, RECENT_FILE);
    if (identity) Deno.writeTextFileSync(recent, recentWith(artifactsDir, id, identity));
    Deno.renameSync(own, directory);
    if (identity) Deno.renameSync(recent, join(runsPath(artifactsDir), RECENT_FILE));
    const latest = runPath(artifactsDir, LATEST);
    if (replacing) replaceFiles(copy, latest, [...files.keys()]);
    else Deno.renameSync(copy, latest);
    return directory;
  }
}

/** Deletes stored runs. Each vanishes whole even if the process is killed, and needs no space. */
export async function removeRuns(
  artifactsDir: string,
  ids: string[],
  waiting: Waiting = {},
): Promise<void> {
  for (const [done, id] of ids.entries()) {
    await withLockFile(artifactsDir, async (lock, path) => {
      if (!await acquire(lock, path, waiting)) {
        refuseLocked(path, `Deleted ${done} of ${plural(ids.length, "old run")}`);
      }
      withStaging(artifactsDir, STAGING, (staging) => {
        ifPresent(() => Deno.renameSync(runPath(artifactsDir, id), staging));
      });
    });
  }
}

function refuseLocked(lockPath: string, consequence: string): never {
  fail(
    "run.artifacts_locked",
    escapeControls(`Another process still holds the lock on "${lockPath}". ${consequence}`),
    "End that process, which may be a suspended graphcheck, and try again.",
  );
}

// The text of each, in pieces that are made as they are written.
function filesOf({ results, html, identity }: Publication): Map<string, Iterable<string>> {
  const files = new Map([
    [REPORT_FILE, typeof html === "string" ? [html] : html],
    [RESULTS_FILE, resultsPieces(results)],
    [DIGEST_FILE, [JSON.stringify(digestOf(results))]],
  ]);
  if (identity) files.set(DATABASE_FILE, [`${JSON.stringify(identity)}\n`]);
  return files;
}

function writeAll(directory: string, files: Map<string, Iterable<string>>): string {
  Deno.mkdirSync(directory, { recursive: true });
  for (const [name, pieces] of files) {
    for (const block of blocksOf(pieces)) {
      Deno.writeTextFileSync(join(directory, name), block, { append: true });
    }
  }
  return directory;
}

// One string of a whole file, and the copies made on the way, would take several times its size.
function* blocksOf(pieces: Iterable<string>): Generator<string> {
  let block = "";
  for (const piece of pieces) {
    block += piece;
    if (block.length < BLOCK_LENGTH) continue;
    yield block;
    block = "";
  }
  yield block;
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
function withStaging<T>(artifactsDir: string, name: string, work: (staging: string) => T): T {
  const staging = join(runsPath(artifactsDir), name);
  const clear = (): void => ifPresent(() => Deno.removeSync(staging, { recursive: true }));
  try {
    clear();
    return work(staging);
  } finally {
    clear();
  }
}

// Opens the lock file without locking it. Closing it releases the lock, if `work` took it.
async function withLockFile<T>(
  artifactsDir: string,
  work: (lock: Deno.FsFile, path: string) => T | Promise<T>,
): Promise<T> {
  const runs = runsPath(artifactsDir);
  const path = join(runs, LOCK_FILE);
  try {
    Deno.mkdirSync(runs, { recursive: true });
    using lock = Deno.openSync(path, { create: true, write: true });
    return await work(lock, path);
  } catch (error) {
    if (error instanceof GraphcheckError) throw error;
    fail(
      "run.artifact_failed",
      escapeControls(`Cannot write to "${runs}": ${messageOf(error)}`),
      'Make that folder writable and free some space ("graphcheck report --prune --keep 20"), ' +
        'or point "artifacts" in graphcheck.yml elsewhere.',
    );
  }
}
