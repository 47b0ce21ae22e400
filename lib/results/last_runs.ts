import { Buffer } from "node:buffer";
import { join } from "node:path";
import { parseJson } from "../values/json.ts";
import { assess, type LastRun, suiteSha, type SuiteTexts } from "./check_change.ts";
import { checkKey, outcomeOf, outcomesIn, type RunDigest } from "./digest.ts";
import { RESULTS_FILE, runPath } from "./layout.ts";
import type { CheckResult, Results } from "./results.ts";
import { storedItems } from "./serialize.ts";

/** What a comparison reads of a run. */
type Compared = Pick<Results, "checks"> & SuiteTexts;

/**
 * Compares checks with their results in the newest of `history` that ran them. A check that was clean
 * both times is left out, so a clean run reads no earlier result.
 */
export async function compareWithLastRuns(
  artifactsDir: string,
  { checks, suites }: Compared,
  history: RunDigest[],
): Promise<Map<CheckResult, LastRun>> {
  const lastRuns = new Map<CheckResult, LastRun>();
  const outcomes = outcomesIn(history);
  const runToRead = (check: CheckResult): RunDigest | undefined => {
    const past = outcomes(check);
    const at = past.findIndex((it) => it !== undefined && it.verdict !== "skipped");
    const clean = [past[at], outcomeOf(check)].every((it) => it?.verdict === "pass" && !it.count);
    return clean || check.verdict === "skipped" ? undefined : history[at];
  };
  for (const [run, group] of Map.groupBy(checks, runToRead)) {
    if (!run) continue;
    try {
      const earlier = await readOwnRun(runPath(artifactsDir, run.id), group);
      const byKey = new Map(earlier.checks.map((check) => [checkKey(check), check]));
      for (const after of group) {
        const before = byKey.get(checkKey(after));
        const sameFile = suiteSha({ suites }, after.suite_id) === suiteSha(earlier, after.suite_id);
        if (before) lastRuns.set(after, { before, ...assess({ before, after, sameFile }) });
      }
    } catch {
      // The past only adds to a result. It may be damaged, or another process may be pruning it.
    }
  }
  return lastRuns;
}

// A run that has a digest is one that we wrote. Verifying it, as `readResults` does, would add a
// tenth to the time of a small run. Only the wanted checks are parsed exactly, which is costly.
async function readOwnRun(directory: string, wanted: CheckResult[]): Promise<Compared> {
  const keys = new Set(wanted.map(checkKey));
  const { buffer, byteOffset, length } = await Deno.readFile(join(directory, RESULTS_FILE));
  const file = Buffer.from(buffer, byteOffset, length);
  const checks = storedItems(file, "checks")
    .filter((text) => keys.has(checkKey(JSON.parse(text))))
    .map((text) => parseJson(text) as unknown as CheckResult);
  const suites = storedItems(file, "suites").map((text) => JSON.parse(text));
  return { checks: checks.toArray(), suites: suites.toArray() };
}
