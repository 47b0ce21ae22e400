import { type Changes, changesOf, type RunComparison } from "../results/changes.ts";
import { type CheckPair, suiteSha } from "../results/check_change.ts";
import { isSameDatabase } from "../results/database.ts";
import { checkKey } from "../results/digest.ts";
import { LATEST, runPath, storedRunIds } from "../results/layout.ts";
import { expectedOf } from "../results/outcome/expected.ts";
import { readResults } from "../results/read.ts";
import { storedIdentity } from "../results/recent.ts";
import { refusedSince } from "../results/refusal.ts";
import type { Results } from "../results/results.ts";
import { runIdPrefix } from "../results/run_id.ts";
import { fail } from "../values/problem.ts";
import { quote } from "../values/text.ts";
import { openRun, orWarn, readDigest, type StoredRun, type Warn } from "./history.ts";
import { exists } from "../results/paths.ts";

/** In place of a run id, asks for each check's newest earlier run. */
export const PREVIOUS = "previous";

/** The code of every reason why runs cannot be compared. */
export const UNAVAILABLE = "changes.unavailable";

const RUN_AGAIN = 'Run "graphcheck run" again, then compare.';
const PICK_ANOTHER = 'Pick an earlier run on the same database from "graphcheck report --list".';

function unavailable(why: string, fix: string): never {
  fail(UNAVAILABLE, `Cannot compare runs: ${why}`, fix);
}

/** What changed in the latest run since the run with the id `since`, or {@linkcode PREVIOUS}. */
export async function findChanges(
  artifactsDir: string,
  since: string,
  warn: Warn,
): Promise<Changes> {
  const id = exists(runPath(artifactsDir, LATEST)) ? LATEST : storedRunIds(artifactsDir)[0];
  const latest = await openRun(artifactsDir, id ?? LATEST);
  const { error } = latest.results.run;
  if (error) unavailable(`the latest run failed with ${quote(error.code)}`, RUN_AGAIN);
  if (refusedSince(artifactsDir, latest.results.run)) {
    unavailable("the latest run was refused for its --suite or --select", RUN_AGAIN);
  }
  return changesOf(
    since === PREVIOUS
      ? await againstHistory(artifactsDir, latest, warn)
      : againstRun(latest, await openRun(artifactsDir, since)),
  );
}

// GraphCheck records no host, so between its runs and ours the database's name has to do.
function onSameDatabase(a: StoredRun, b: StoredRun): boolean {
  if (a.identity && b.identity) return isSameDatabase(a.identity, b.identity);
  return a.results.run.target?.database === b.results.run.target?.database;
}

function againstRun(latest: StoredRun, earlier: StoredRun): RunComparison {
  const { run, suites } = earlier.results;
  if (run.id === latest.results.run.id) unavailable("that is the latest run itself", PICK_ANOTHER);
  if (run.error) unavailable("that run failed", PICK_ANOTHER);
  if (!onSameDatabase(latest, earlier)) {
    unavailable("they checked different databases", PICK_ANOTHER);
  }
  const pairs = unpaired(latest.results);
  pairUp(pairs, latest.results, earlier.results, () => true);
  return {
    latest: latest.results,
    previous: earlier.results,
    pairs: [...pairs.values()],
    scoresBefore: new Map(suites.map(({ id, score }) => [id, score])),
  };
}

async function againstHistory(
  artifactsDir: string,
  latest: StoredRun,
  warn: Warn,
): Promise<RunComparison> {
  const { run, suites } = latest.results;
  if (run.redaction.applied) {
    unavailable("the latest run is redacted", "Compare runs made without --redact.");
  }
  const pairs = unpaired(latest.results);
  const current = new Set(suites.map((suite) => suite.id));
  const scoresBefore = new Map<string, number | null>();
  const seeking = new Set(pairs.keys());
  let previous: Results | undefined;
  // The newest earlier run is read whatever it holds. Older ones are read only for unpaired checks.
  const wanted = (key: string): boolean => !previous || seeking.has(key);
  for await (const earlier of earlierRuns(artifactsDir, latest, wanted, warn)) {
    previous ??= earlier;
    const scores = new Map(
      earlier.suites.filter(({ id }) => current.has(id) && !scoresBefore.has(id))
        .map(({ id, score }) => [id, score]),
    );
    pairUp(pairs, latest.results, earlier, (suite) => scores.has(suite));
    for (const [id, score] of scores) scoresBefore.set(id, score);
    for (const key of seeking) {
      if (isPaired(pairs.get(key)!)) seeking.delete(key);
    }
    if (seeking.size === 0) break;
  }
  if (!previous) unavailable("there is no earlier run on this database", RUN_AGAIN);
  return { latest: latest.results, previous, pairs: [...pairs.values()], scoresBefore };
}

function unpaired({ checks }: Results): Map<string, CheckPair> {
  return new Map(checks.map((after) => [checkKey(after), { after }]));
}

/** A check that ran is compared with the last time that it ran, past any runs that skipped it. */
function isPaired({ before, after }: CheckPair): boolean {
  if (!before) return false;
  return before.verdict !== "skipped" || !after || after.verdict === "skipped";
}

/**
 * Gives each pair that lacks one its result in `earlier`. A check that the latest run does not have
 * gets a pair of its own if `reportsAbsent` is true of its suite.
 */
function pairUp(
  pairs: Map<string, CheckPair>,
  latest: Results,
  earlier: Results,
  reportsAbsent: (suite: string) => boolean,
): void {
  const ranPartOfSuites = latest.run.selection.tags.length > 0 ||
    latest.checks.some((check) => expectedOf(check).selected_by_name);
  for (const before of earlier.checks) {
    const pair = pairs.get(checkKey(before));
    if (pair && isPaired(pair)) continue;
    if (!pair && !reportsAbsent(before.suite_id)) continue;
    const sha = suiteSha(latest, before.suite_id);
    const sameFile = sha === suiteSha(earlier, before.suite_id);
    const unselected = !pair && (sha === undefined || ranPartOfSuites);
    pairs.set(checkKey(before), { ...pair, before, since: earlier.run.id, sameFile, unselected });
  }
}

/** The earlier runs on the same database that hold a wanted check, newest first. */
async function* earlierRuns(
  artifactsDir: string,
  latest: StoredRun,
  wanted: (key: string) => boolean,
  warn: Warn,
): AsyncGenerator<Results> {
  const ids = storedRunIds(artifactsDir);
  const prefix = runIdPrefix(latest.results.run.target!.database);
  // The last list of checks that held none that is wanted. Many runs in a row have the same list.
  let unwanted = "";
  for (const id of ids.slice(ids.indexOf(latest.results.run.id) + 1)) {
    if (!id.startsWith(prefix)) continue;
    const directory = runPath(artifactsDir, id);
    const identity = storedIdentity(directory);
    if (identity && latest.identity && !isSameDatabase(identity, latest.identity)) continue;
    const digest = await orWarn(readDigest(directory), warn);
    if (!digest?.checks || digest.checks === unwanted) continue;
    if (!digest.checks.split("\n").some(wanted)) {
      unwanted = digest.checks;
      continue;
    }
    const results = await orWarn(readResults(directory), warn);
    if (results && onSameDatabase(latest, { results, identity })) yield results;
  }
}
