import { basename } from "node:path";
import type { Baseline } from "../results/baseline/baseline.ts";
import { diffBaselines, type Difference } from "../results/baseline/diff.ts";
import { heldObservations, storedHistories } from "../results/baseline/history.ts";
import { pinBaseline, pinnedBaseline } from "../results/baseline/pins.ts";
import { readBaseline } from "../results/baseline/read.ts";
import {
  baselinePath,
  baselinesOf,
  refuseNoBaseline,
  stampOfBaseline,
  storedBaselines,
  storedDatabases,
} from "../results/baseline/store.ts";
import { type DatabaseRef, formatDatabase, isSameDatabase } from "../results/database.ts";
import { fail } from "../values/problem.ts";
import { escapeControls, quote } from "../values/text.ts";
import { databaseOfProfile, graphAddress } from "./profile_database.ts";
import { openWorkspace, type SignIn, type Workspace } from "./workspace.ts";

/** Whose baselines to work with. */
export interface BaselineChoice extends SignIn {
  /** By default, the project's default profile. */
  profile?: string;
}

/** A baseline and its file's name. */
export interface NamedBaseline {
  name: string;
  baseline: Baseline;
}

/** Two baselines, and how the second differs. */
export interface BaselineComparison {
  before: NamedBaseline;
  after: NamedBaseline;
  differences: Difference[];
}

/** What `baseline set` did. It did at least one of the two. */
export interface BaselineSet {
  pinned?: NamedBaseline;
  /** What each failing anomalies check last saw, which it now compares with. */
  accepted: Baseline[];
}

/**
 * Pins a baseline as `latest` for its database: the named one, or the profile's newest. With no name
 * it also accepts what failing anomalies checks have seen since. With one, they go back to it.
 */
export async function setBaseline(
  name: string | undefined,
  choice: BaselineChoice,
): Promise<BaselineSet> {
  const workspace = await openWorkspace(choice);
  const { artifactsDir } = workspace;
  if (name === undefined) return await setNewest(workspace, choice.profile);
  const { database, path } = await namedToPin(workspace, name, choice.profile);
  const pinned = open(path);
  pinBaseline(artifactsDir, database, path);
  for (const history of storedHistories(artifactsDir)) {
    if (isSameDatabase(history.database, database)) history.rewindTo(pinned.baseline);
  }
  return { pinned, accepted: [] };
}

interface Pin {
  database: DatabaseRef;
  path: string;
}

async function setNewest(workspace: Workspace, profile?: string): Promise<BaselineSet> {
  const { artifactsDir } = workspace;
  const stored = storedDatabases(artifactsDir);
  const allHeld = heldObservations(artifactsDir);
  const failing = allHeld.map(({ history }) => history.database);
  const database = await chooseDatabase(workspace, profile, [...stored, ...failing]);
  const held = allHeld.filter(({ history }) => isSameDatabase(history.database, database));
  const path = baselinesOf(artifactsDir, database).next().value?.path;
  if (path === undefined && held.length === 0) refuseNoBaseline(artifactsDir, database);
  if (profile === undefined && held.length === 0) {
    refuseInDoubt(artifactsDir, { database, path: path! }, stored[0], failing[0]);
  }
  const pinned = path === undefined ? undefined : open(path);
  if (path !== undefined) pinBaseline(artifactsDir, database, path);
  const accepted = held.map(({ history, observation }) => {
    // A baseline that was taken after the failure is of the graph as it has been mended since.
    const isMended = pinned && !pinned.baseline.rounded &&
      stampOfBaseline(pinned.baseline) > stampOfBaseline(observation);
    history.accept(isMended ? pinned.baseline : observation);
    return isMended ? [] : [observation];
  });
  return { pinned, accepted: accepted.flat() };
}

// After `profile --profile staging`, or a failing run there, a bare `baseline set` may well be meant
// for staging.
function refuseInDoubt(
  artifactsDir: string,
  pin: Pin,
  newest: DatabaseRef | undefined,
  failing: DatabaseRef | undefined,
): void {
  const own = formatDatabase(pin.database);
  const refuse = (message: string): never =>
    fail("baseline.ambiguous", escapeControls(message), "Say which is meant with --profile.");
  if (newest && !isSameDatabase(newest, pin.database) && movesPin(artifactsDir, pin)) {
    refuse(
      `The newest baseline is of ${formatDatabase(newest)}, but this would move the pin of the ` +
        `default profile's ${own}`,
    );
  }
  if (failing) {
    refuse(`Anomalies wait to be accepted in ${formatDatabase(failing)}, but this is about ${own}`);
  }
}

function movesPin(artifactsDir: string, { database, path }: Pin): boolean {
  const pinned = pinnedBaseline(artifactsDir, database);
  return pinned !== undefined && pinned !== path;
}

async function namedToPin(workspace: Workspace, name: string, profile?: string): Promise<Pin> {
  const path = baselinePath(workspace.artifactsDir, name, Deno.cwd());
  const own = readBaseline(path).database;
  // A baseline records its database's address. One of GraphCheck's has only the database's name.
  const needsProfile = own.host === undefined && graphAddress(workspace) !== undefined;
  if (profile === undefined && !needsProfile) return { database: own, path };
  const known = [own, ...storedDatabases(workspace.artifactsDir)];
  const database = await databaseOfProfile(workspace, profile, known);
  if (isSameDatabase(own, database)) return { database, path };
  if (profile === undefined) return { database: own, path };
  const message = `The baseline ${quote(basename(path))} is of ${formatDatabase(own)}, ` +
    `not of ${formatDatabase(database)}`;
  const fix = 'Pin one of that database, or give the file as a check\'s "baseline", which serves ' +
    "for any database.";
  fail("baseline.other_database", escapeControls(message), fix);
}

/**
 * The profile's database. If no profile is named and all baselines are of one database, it is that
 * one, so that `diff` works with no profiles.yml.
 */
async function chooseDatabase(
  workspace: Workspace,
  profile: string | undefined,
  stored: DatabaseRef[],
): Promise<DatabaseRef> {
  if (profile === undefined) {
    if (stored.length === 0) refuseNoBaseline(workspace.artifactsDir);
    const located = stored.filter(({ host }) => host !== undefined);
    const only = located[0] ?? stored[0];
    const allOfOne = stored.every((it) => isSameDatabase(it, only));
    if (allOfOne && (located.length > 0 || !graphAddress(workspace))) return only;
  }
  return await databaseOfProfile(workspace, profile, stored);
}

/**
 * Compares two named baselines. With no names, it compares a database's pinned baseline, or else
 * its second newest, with its newest.
 */
export async function compareBaselines(
  names: string[],
  { acrossDatabases = false, ...choice }: BaselineChoice & { acrossDatabases?: boolean },
): Promise<BaselineComparison> {
  const workspace = await openWorkspace({ ...choice, projectOptional: names.length > 0 });
  const paths = names.length > 0
    ? names.map((name) => baselinePath(workspace.artifactsDir, name, Deno.cwd()))
    : await defaultPair(workspace, choice.profile, acrossDatabases);
  const [before, after] = paths.map(open).map(refusePartial);
  const databases = [before.baseline.database, after.baseline.database] as const;
  if (!acrossDatabases && !isSameDatabase(...databases)) {
    const both = escapeControls(databases.map(formatDatabase).join(" and "));
    const fix = "Name two of one database, or add --across-databases.";
    fail("diff.different_databases", `The baselines are of two databases: ${both}`, fix);
  }
  return { before, after, differences: diffBaselines(before.baseline, after.baseline) };
}

function open(path: string): NamedBaseline {
  return { name: basename(path), baseline: readBaseline(path) };
}

async function defaultPair(
  workspace: Workspace,
  profile: string | undefined,
  acrossDatabases: boolean,
): Promise<string[]> {
  const { artifactsDir } = workspace;
  const database = await chooseDatabase(workspace, profile, storedDatabases(artifactsDir));
  const [newest, second] = acrossDatabases
    ? storedBaselines(artifactsDir)
    : baselinesOf(artifactsDir, database).map(({ path }) => path);
  const earlier = pinnedBaseline(artifactsDir, database) ?? second;
  if (newest && earlier) return [earlier, newest];
  const message = `There are not two baselines of ${formatDatabase(database)} to compare`;
  const fix = 'Run "graphcheck profile" before and after a change, or name two files.';
  fail("baseline.missing", escapeControls(message), fix);
}

function refusePartial(named: NamedBaseline): NamedBaseline {
  const { partialReason } = named.baseline;
  if (partialReason === null) return named;
  const message = `The baseline ${quote(named.name)} is partial: ${quote(partialReason)}`;
  fail("diff.partial_baseline", message, 'Take a whole one with "graphcheck profile".');
}
