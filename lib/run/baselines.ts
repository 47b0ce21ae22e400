import { basename } from "node:path";
import { type Baseline, formatDatabase, isSameDatabase } from "../results/baseline/baseline.ts";
import { diffBaselines, type Difference } from "../results/baseline/diff.ts";
import { readBaseline } from "../results/baseline/read.ts";
import {
  baselinePath,
  NO_BASELINE_FIX,
  pinBaseline,
  pinnedBaseline,
  storedBaselines,
} from "../results/baseline/store.ts";
import { fail } from "../values/problem.ts";
import { escapeControls, quote } from "../values/text.ts";
import { openWorkspace } from "./workspace.ts";

/** A baseline and its file's name. */
export interface NamedBaseline {
  name: string;
  baseline: Baseline;
}

/** Two baselines, and how the second differs. */
export interface Comparison {
  before: NamedBaseline;
  after: NamedBaseline;
  differences: Difference[];
}

/** Pins a baseline as `latest`: the named one, or the newest. */
export async function setBaseline(name?: string): Promise<NamedBaseline> {
  const { artifactsDir } = await openWorkspace();
  const path = name === undefined
    ? storedBaselines(artifactsDir)[0] ??
      fail("baseline.missing", "No baseline has been stored", NO_BASELINE_FIX)
    : baselinePath(artifactsDir, name, Deno.cwd());
  const named = open(path);
  pinBaseline(artifactsDir, path);
  return named;
}

/** Compares two named baselines. With no names, the pinned or second newest with the newest. */
export async function compareBaselines(
  names: string[],
  acrossDatabases = false,
): Promise<Comparison> {
  const { artifactsDir } = await openWorkspace({ projectOptional: names.length > 0 });
  const paths = names.length > 0
    ? names.map((name) => baselinePath(artifactsDir, name, Deno.cwd()))
    : defaultPair(artifactsDir);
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

function defaultPair(artifactsDir: string): string[] {
  const [newest, second] = storedBaselines(artifactsDir);
  const earlier = pinnedBaseline(artifactsDir) ?? second;
  if (newest && earlier) return [earlier, newest];
  const fix = 'Run "graphcheck profile" before and after a change, or name two files.';
  fail("baseline.missing", "There are not two baselines to compare", fix);
}

function refusePartial(named: NamedBaseline): NamedBaseline {
  const { partialReason } = named.baseline;
  if (partialReason === null) return named;
  const message = `The baseline ${quote(named.name)} is partial: ${quote(partialReason)}`;
  fail("diff.partial_baseline", message, 'Take a whole one with "graphcheck profile".');
}
