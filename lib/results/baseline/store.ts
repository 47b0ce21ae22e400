import { existsSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { fail, messageOf } from "../../values/problem.ts";
import { escapeControls, quote } from "../../values/text.ts";
import type { BaselineFile } from "./baseline.ts";
import { readBaseline, readBaselineJson } from "./read.ts";

const PIN_FILE = "current-baseline.json";
const STAMPED = /^\d{8}T\d{6}(\.\d+)?\.json$/;

/** How to get a baseline. */
export const NO_BASELINE_FIX = 'Run "graphcheck profile" while the graph is as it should be.';

function folderOf(artifactsDir: string): string {
  return join(artifactsDir, "baselines");
}

/** The paths of the baselines that `profile` stored, newest first. */
export function storedBaselines(artifactsDir: string): string[] {
  const folder = folderOf(artifactsDir);
  const names = existsSync(folder) ? [...Deno.readDirSync(folder)].map(({ name }) => name) : [];
  return names.filter((name) => STAMPED.test(name)).map((name) => basename(name, ".json"))
    .sort().reverse().map((stem) => join(folder, `${stem}.json`));
}

/** The file that a name stands for: a stored baseline, with or without `.json`, or a path from `from`. */
export function baselinePath(artifactsDir: string, name: string, from: string): string {
  if (/[/\\]/.test(name)) return resolve(from, name);
  const stored = join(folderOf(artifactsDir), `${basename(name, ".json")}.json`);
  return existsSync(stored) || !name.endsWith(".json") ? stored : resolve(from, name);
}

/** The path of the baseline that `baseline set` pinned, if any. */
export function pinnedBaseline(artifactsDir: string): string | undefined {
  const pin = join(artifactsDir, PIN_FILE);
  if (!existsSync(pin)) return undefined;
  const fix = 'Pin another with "graphcheck baseline set".';
  let path: string;
  try {
    path = resolve(folderOf(artifactsDir), readBaselineJson(pin).baseline as string);
  } catch {
    fail("baseline.current_invalid", `${PIN_FILE} does not name a baseline`, fix);
  }
  if (existsSync(path)) return path;
  fail("baseline.current_missing", `The pinned baseline ${quote(basename(path))} is gone`, fix);
}

/** What `latest` means: the pinned baseline, else the newest complete one, else the newest. */
export function latestBaseline(artifactsDir: string): string {
  const stored = storedBaselines(artifactsDir);
  return pinnedBaseline(artifactsDir) ??
    stored.find((path) => readBaselineJson(path).status !== "partial") ?? stored[0] ??
    fail("baseline.missing", "No baseline has been stored", NO_BASELINE_FIX);
}

/** Makes a baseline the one that `latest` means. */
export function pinBaseline(artifactsDir: string, path: string): void {
  const baseline = relative(folderOf(artifactsDir), path);
  writeWhole(join(artifactsDir, PIN_FILE), { baseline });
}

/** Stores a baseline under the time that it was taken, and returns its path. */
export function storeBaseline(artifactsDir: string, baseline: BaselineFile): string {
  const stamp = baseline.generated_at.replace(/[-:Z]/g, "");
  const path = join(folderOf(artifactsDir), `${stamp}.json`);
  writeWhole(path, baseline);
  return path;
}

/** Refuses a path that holds something other than a baseline, since writing would destroy it. */
export function checkReplaceable(path: string): void {
  try {
    if (existsSync(path) && Deno.statSync(path).size > 0) readBaseline(path);
  } catch {
    const message = `"${escapeControls(path)}" exists and is not a baseline`;
    fail("baseline.write_failed", message, "Name another file, or delete that one first.");
  }
}

/** Writes JSON so that a reader finds the old file or the new one, never a part. */
export function writeWhole(path: string, json: object): void {
  const draft = join(dirname(path), `.${crypto.randomUUID()}.tmp`);
  try {
    Deno.mkdirSync(dirname(path), { recursive: true });
    Deno.writeTextFileSync(draft, `${JSON.stringify(json, null, 2)}\n`);
    Deno.renameSync(draft, path);
  } catch (error) {
    if (existsSync(draft)) Deno.removeSync(draft);
    const message = escapeControls(`Cannot write "${path}": ${messageOf(error)}`);
    fail("baseline.write_failed", message, "Make that folder writable, and free some space.");
  }
}
