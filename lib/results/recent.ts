import { join } from "node:path";
import { isSameDatabase } from "./database.ts";
import { type CheckRef, isDigest, type Outcome, outcomesIn, type RunDigest } from "./digest.ts";
import { DATABASE_FILE, DIGEST_FILE, RECENT_FILE, runsPath } from "./layout.ts";
import type { DatabaseIdentity } from "./results.ts";

const REMEMBERED = 500;

interface Recent extends DatabaseIdentity {
  id: string;
}

/** The database that the run in this directory checked, if that was recorded. */
export function storedIdentity(directory: string): DatabaseIdentity | null {
  const { host, port, database } = (sidecar(directory, DATABASE_FILE) ?? {}) as DatabaseIdentity;
  const whole = typeof host === "string" && typeof database === "string" &&
    (port === null || typeof port === "number");
  return whole ? { host, port, database } : null;
}

/** The digest of the run in this directory, if it has one. */
export function storedDigest(directory: string): RunDigest | undefined {
  const json = sidecar(directory, DIGEST_FILE);
  return isDigest(json) ? json : undefined;
}

// These files only add to a result, and another process may be pruning them.
function sidecar(directory: string, name: string): unknown {
  try {
    return JSON.parse(Deno.readTextFileSync(join(directory, name)));
  } catch {
    return undefined;
  }
}

function remembered(artifactsDir: string): Recent[] {
  const json = sidecar(runsPath(artifactsDir), RECENT_FILE);
  return Array.isArray(json) ? json.filter((it) => typeof it?.id === "string") : [];
}

/** The text of the list of recent runs once this run has joined it. */
export function recentWith(artifactsDir: string, id: string, identity: DatabaseIdentity): string {
  return JSON.stringify([{ id, ...identity }, ...remembered(artifactsDir)].slice(0, REMEMBERED));
}

function* digests(
  artifactsDir: string,
  identity: DatabaseIdentity | null,
): Generator<RunDigest> {
  for (const run of remembered(artifactsDir)) {
    const digest = identity && isSameDatabase(identity, run) &&
      storedDigest(join(runsPath(artifactsDir), run.id));
    if (digest && digest.counts.length > 0) yield digest;
  }
}

/** Up to `limit` recent runs on a database, newest first. */
export function recentRuns(
  artifactsDir: string,
  identity: DatabaseIdentity | null,
  limit: number,
): Promise<RunDigest[]> {
  return Array.fromAsync(digests(artifactsDir, identity).take(limit));
}

/** A check's outcome in a stored run. */
export type PastOutcome = Outcome & { run: RunDigest; runId: string; finishedAt: string };

/** A check's outcomes in the stored runs on this database that did not skip it, newest first. */
export function* pastOutcomes(
  artifactsDir: string,
  identity: DatabaseIdentity | null,
  check: CheckRef,
): Generator<PastOutcome, undefined> {
  for (const run of digests(artifactsDir, identity)) {
    const [outcome] = outcomesIn([run])(check);
    if (outcome && outcome.verdict !== "skipped") {
      yield { ...outcome, run, runId: run.id, finishedAt: run.finished_at };
    }
  }
}
