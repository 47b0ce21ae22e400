// All that a check's answer depends on. While that stays the same, the answer is not sought again.
import { globSync } from "node:fs";
import { join, resolve } from "node:path";
import { conditionsOfCheck } from "../../checks/conformance/conditions.ts";
import { checkKindOf } from "../../checks/kinds.ts";
import type { Check } from "../../project/definitions.ts";
import { isInForce, sectionName } from "../../project/waivers/file.ts";
import { baselinePath } from "../../results/baseline/store.ts";
import type { PlannedCheck, WatchPlan } from "../plan.ts";
import { stampOfFiles } from "../stamp.ts";
import { asHcl } from "../subject.ts";
import { readsOnlyGraph } from "./cypher.ts";
import { exists } from "../../results/paths.ts";

/** The stored baselines, their pins and the history of anomalies, from the artifacts folder. */
const BASELINE_FILES = ["baselines/**/*.json", "current-baseline.json"];

/** What a failing anomalies check writes on each run. No check reads it. */
const HELD_OBSERVATIONS = ["baselines/history/*/held.json"];

/**
 * A check's inputs as text, or undefined if they cannot all be known. `versions` has one for each
 * database that it reads. Call it before the check runs, so that a change meanwhile shows next time.
 */
export function inputsOf(
  planned: PlannedCheck,
  plan: WatchPlan,
  versions: (string | undefined)[],
  now: Date,
): string | undefined {
  const { check, definition } = planned;
  if (versions.includes(undefined) || isVolatile(check)) return undefined;
  const files = stampOfFiles(filesOf(check, plan));
  return JSON.stringify([definition, versions, files, waiversInForce(check, plan, now)]);
}

// Whether the answer can change while the graph and every file stay the same.
function isVolatile(check: Check): boolean {
  const queries = checkKindOf(check).userQueries(check);
  if (queries.some(({ text, params }) => !readsOnlyGraph(text, params))) return true;
  switch (check.kind) {
    case "conformance":
      return check.rule.isVolatile?.(check.options) ||
        conditionsOfCheck(check).some(({ text }) => !readsOnlyGraph(text, check.vars));
    case "drift":
      return check.where !== undefined && !readsOnlyGraph(check.where, check.vars);
    case "competency":
    case "anomalies":
      return false;
    case "foreign": {
      const { tiers, document } = asHcl(check)!;
      return tiers.some(({ when }) => /\bage\b/.test(document.slice(when)));
    }
    default:
      return true;
  }
}

function filesOf(check: Check, { workspace: { root, artifactsDir } }: WatchPlan): string[] {
  const compared = checkKindOf(check).comparedFile?.(check);
  if (compared !== undefined) return [resolve(root, compared)];
  if (check.kind !== "drift" && check.kind !== "anomalies") return [];
  const stored = exists(artifactsDir)
    ? globSync(BASELINE_FILES, { cwd: artifactsDir, exclude: HELD_OBSERVATIONS })
    : [];
  const paths = stored.sort().map((name) => join(artifactsDir, name));
  return [...paths, baselinePath(artifactsDir, check.baseline, root)];
}

function waiversInForce(check: Check, { waiverFile }: WatchPlan, now: Date): boolean[] {
  const written = "waive" in check ? check.waive : [];
  const recorded = waiverFile?.sections.filter((it) => it.check === sectionName(check)) ?? [];
  return [...written, ...recorded].map((waiver) => isInForce(waiver, now));
}
