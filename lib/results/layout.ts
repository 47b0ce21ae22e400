import { join } from "node:path";
import { fail } from "../values/problem.ts";
import { quote } from "../values/text.ts";
import { stampOf } from "./run_id.ts";

/** The name of the directory that holds a copy of the run published last. */
export const LATEST = "latest";
/** A run's result. */
export const RESULTS_FILE = "results.json";
/** A run's HTML report. */
export const REPORT_FILE = "report.html";
/** The identity of the database that a run checked. */
export const DATABASE_FILE = "database.json";
/** A run's verdicts and counts, small enough to read for every trend. */
export const DIGEST_FILE = "digest.json";

/** In `runs`, the runs published last and their databases. It saves listing thousands of runs. */
export const RECENT_FILE = ".recent.json";

/** In `runs`, the diagram of the last map. It saves laying the same one out again. */
export const MAP_FILE = ".map.json";

/** One folder's name: not hidden, with no separator or control character, and not too long. */
const RUN_ID = /^[^./\\:\p{Cc}][^/\\:\p{Cc}]{0,254}$/u;

/** The directory that holds all runs. */
export function runsPath(artifactsDir: string): string {
  return join(artifactsDir, "runs");
}

/** The directory of the run with this id, or of `latest`. It need not exist. */
export function runPath(artifactsDir: string, id: string): string {
  if (!RUN_ID.test(id)) {
    fail(
      "run.invalid_id",
      `${quote(id)} is not a run id`,
      'Give "latest", or an id from "graphcheck report --list".',
    );
  }
  return join(runsPath(artifactsDir), id);
}

/** The ids of the stored runs, newest first. Only names are read, as each holds its finish time. */
export function storedRunIds(artifactsDir: string): string[] {
  const keys: string[] = [];
  try {
    for (const { name, isDirectory } of Deno.readDirSync(runsPath(artifactsDir))) {
      const stamp = isDirectory && !name.startsWith(".") && stampOf(name);
      if (stamp) keys.push(`${stamp}/${name}`);
    }
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
  }
  return keys.sort().reverse().map((key) => key.slice(key.indexOf("/") + 1));
}
