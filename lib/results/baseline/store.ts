import { basename, join, resolve } from "node:path";
import { fail, messageOf } from "../../values/problem.ts";
import { escapeControls } from "../../values/text.ts";
import { isMap } from "../../values/value.ts";
import { timestamp } from "../assemble.ts";
import { type DatabaseRef, formatDatabase, isSameDatabase } from "../database.ts";
import { writeWhole } from "../write_whole.ts";
import type { BaselineFile } from "./baseline.ts";
import { MAX_MEGABYTES, parseBaseline, readBaseline, readBaselineJson } from "./read.ts";
import { exists } from "../paths.ts";

const STAMPED = /^\d{8}T\d{6}(\.\d+)?\.json$/;

/** How to get a baseline. */
export const NO_BASELINE_FIX = 'Run "graphcheck profile" while the graph is as it should be.';

/** The folder of stored baselines. Each says which database it is of. */
export function baselinesFolder(artifactsDir: string): string {
  return join(artifactsDir, "baselines");
}

/** The paths of the baselines that `profile` stored, newest first. */
export function storedBaselines(artifactsDir: string): string[] {
  const folder = baselinesFolder(artifactsDir);
  const names = exists(folder) ? [...Deno.readDirSync(folder)].map(({ name }) => name) : [];
  return names.filter((name) => STAMPED.test(name)).map((name) => basename(name, ".json"))
    .sort().reverse().map((stem) => join(folder, `${stem}.json`));
}

/** The file that a name stands for: a stored baseline, with or without `.json`, or a path from `from`. */
export function baselinePath(artifactsDir: string, name: string, from: string): string {
  if (/[/\\]/.test(name)) return resolve(from, name);
  const stored = join(baselinesFolder(artifactsDir), `${basename(name, ".json")}.json`);
  return exists(stored) || !name.endsWith(".json") ? stored : resolve(from, name);
}

/** The database that a baseline file is of. A file that only states values is of none. */
export function databaseOfFile(json: Record<string, unknown>): DatabaseRef | undefined {
  // GraphCheck's `target` has the database's name, and no address.
  const recorded = json.database ?? json.target;
  if (!isMap(recorded) || typeof recorded.database !== "string") return undefined;
  const { host, port, database } = recorded as unknown as DatabaseRef;
  return host === undefined ? { database } : { host, port, database };
}

/** Whether a baseline file may be of this database. */
export function isOfDatabase(json: Record<string, unknown>, database: DatabaseRef): boolean {
  return isSameDatabase(databaseOfFile(json) ?? database, database);
}

/** One database's stored baselines, newest first, each read when it is asked for. */
export function* baselinesOf(
  artifactsDir: string,
  database: DatabaseRef,
): Generator<{ path: string; partial: boolean }> {
  for (const path of storedBaselines(artifactsDir)) {
    const json = readBaselineJson(path);
    if (isOfDatabase(json, database)) yield { path, partial: json.status === "partial" };
  }
}

/** The databases that have a stored baseline which can be read. That of the newest comes first. */
export function storedDatabases(artifactsDir: string): DatabaseRef[] {
  const databases = new Map<string, DatabaseRef>();
  for (const path of storedBaselines(artifactsDir)) {
    try {
      const database = databaseOfFile(readBaselineJson(path));
      if (database) databases.set(formatDatabase(database), database);
    } catch {
      // It is reported if it is ever the baseline to use.
    }
  }
  return [...databases.values()];
}

/** Fails because a database has no baseline, and names those that have one. */
export function refuseNoBaseline(artifactsDir: string, database?: DatabaseRef): never {
  const others = storedDatabases(artifactsDir).map(formatDatabase).join(", ");
  if (!database || !others) {
    fail("baseline.missing", "No baseline has been stored", NO_BASELINE_FIX);
  }
  fail(
    "baseline.missing",
    escapeControls(`No baseline of ${formatDatabase(database)} is stored, only of ${others}`),
    'Run "graphcheck profile" with the same --profile, or give a file as a check\'s "baseline", ' +
      "which serves for any database.",
  );
}

/** When a baseline was taken, in UTC, as a file's name that sorts by time. */
export function stampOfBaseline({ generated_at }: BaselineFile): string {
  return timestamp(new Date(generated_at)).replace(/[-:Z]/g, "");
}

/** Stores a baseline under the time that it was taken, and returns its path. */
export function storeBaseline(artifactsDir: string, baseline: BaselineFile): string {
  const path = join(baselinesFolder(artifactsDir), `${stampOfBaseline(baseline)}.json`);
  writeBaseline(path, baseline);
  return path;
}

/** Refuses a path that holds something other than a baseline, since writing would destroy it. */
export function checkReplaceable(path: string): void {
  try {
    if (exists(path) && Deno.statSync(path).size > 0) readBaseline(path);
  } catch {
    const message = `"${escapeControls(path)}" exists and is not a baseline`;
    fail("baseline.write_failed", message, "Name another file, or delete that one first.");
  }
}

// JSON has a line break only between values, so this matches nothing inside a text.
const LIST_OF_NUMBERS = /\[\n[-+\d.e,\s]+\]/g;

function onOneLine(list: string): string {
  return JSON.stringify(JSON.parse(list));
}

/** Writes a baseline, unless it is one that could not be read back. */
export function writeBaseline(path: string, baseline: BaselineFile): void {
  const text = `${JSON.stringify(baseline, null, 2).replace(LIST_OF_NUMBERS, onOneLine)}\n`;
  if (new Blob([text]).size > MAX_MEGABYTES * 2 ** 20) {
    fail(
      "baseline.write_failed",
      `The baseline would be larger than ${MAX_MEGABYTES} MB, which cannot be read`,
      "Look for labels or property names that are made from data.",
    );
  }
  try {
    parseBaseline({ ...baseline }, path);
  } catch (error) {
    const message = `The measurements disagree, so nothing was written. ${messageOf(error)}`;
    fail("baseline.write_failed", message, "Profile again, when nothing writes to the graph.");
  }
  writeOrFail(path, text);
}

/** Writes a baseline's or a pin's text, whole or not at all. */
export function writeOrFail(path: string, text: string): void {
  try {
    writeWhole(path, text);
  } catch (error) {
    const message = escapeControls(`Cannot write "${path}": ${messageOf(error)}`);
    fail("baseline.write_failed", message, "Make that folder writable, and free some space.");
  }
}
