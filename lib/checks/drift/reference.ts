import { basename } from "node:path";
import type { DriftCheck } from "../../project/definitions.ts";
import type { Baseline } from "../../results/baseline/baseline.ts";
import { latestBaseline } from "../../results/baseline/pins.ts";
import { parseBaseline, readBaselineJson } from "../../results/baseline/read.ts";
import { baselinePath, NO_BASELINE_FIX } from "../../results/baseline/store.ts";
import type { DatabaseIdentity } from "../../results/results.ts";
import { targetParts } from "../../rules/drift/target.ts";
import { fail, GraphcheckError } from "../../values/problem.ts";
import { escapeControls, quote } from "../../values/text.ts";
import { isMap } from "../../values/value.ts";
import type { CheckContext } from "../judgement.ts";
import type { Session } from "../session.ts";
import { filterKeyOf } from "./filter.ts";

/** What a drift check compares with. */
export interface Reference {
  value: number;
  /** Undefined for a file that only states values. */
  baseline?: Baseline;
}

interface Opened {
  path: string;
  json: Record<string, unknown>;
  baseline?: Baseline;
}

// Each baseline is read once in a run, so that all its checks see the same one.
const opened = new WeakMap<Session, Map<string, Opened>>();

/** The value that a check's baseline has for it. */
export function referenceOf(
  check: DriftCheck,
  context: CheckContext,
  database: DatabaseIdentity,
): Reference {
  const { path, json, baseline } = opened.getOrInsertComputed(context.session, () => new Map())
    .getOrInsertComputed(check.baseline, (name) => open(name, context, database));
  const name = quote(basename(path));
  if (check.where !== undefined) return filteredReference(check, baseline, name);
  const value = statedValue(json[check.metric.name], check, name) ??
    (baseline && check.metric.stored(check.target, baseline));
  if (value !== undefined) return { value, baseline };
  const target = escapeControls(targetParts(check.target).join(", ")) || "the graph";
  fail(
    baseline?.partialReason ? "engine.baseline_partial_missing" : "engine.baseline_missing",
    `The baseline ${name} has no ${check.metric.name} for ${target}`,
    `Correct the target, or take a new baseline. ${NO_BASELINE_FIX}`,
  );
}

function filteredReference(
  check: DriftCheck,
  baseline: Baseline | undefined,
  file: string,
): Reference {
  const value = baseline?.filtered?.[filterKeyOf(check)];
  if (value !== undefined) return { value, baseline };
  fail(
    "engine.baseline_missing",
    `The baseline ${file} was taken before this check had its "where", or with other variables`,
    'Run "graphcheck profile" in the project while the graph is as it should be: it measures each ' +
      '"where". If a baseline is pinned, then run "graphcheck baseline set".',
  );
}

function open(
  name: string,
  { artifactsDir, root }: CheckContext,
  database: DatabaseIdentity,
): Opened {
  return asCheckError(() => {
    const path = name === "latest"
      ? latestBaseline(artifactsDir, database)
      : baselinePath(artifactsDir, name, root);
    const json = readBaselineJson(path);
    const baseline = "schema_version" in json ? parseBaseline(json, path) : undefined;
    return { path, json, baseline };
  });
}

/** Reads baselines. What goes wrong gets the code of a check's error. */
export function asCheckError<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof GraphcheckError)) throw error;
    const code = error.code.endsWith("invalid") ? "invalid" : "missing";
    fail(`engine.baseline_${code}`, error.message, error.fix);
  }
}

/** Whether a check's `baseline` is the path of a file. */
export function namesBaselineFile({ baseline }: { baseline: string }): boolean {
  return /[/\\]|\.json$/i.test(baseline);
}

// A file may state a metric's value itself: a number, `{value}`, or a map of those by target.
function statedValue(stated: unknown, check: DriftCheck, file: string): number | undefined {
  const byTarget = isMap(stated) && !("value" in stated);
  const entry = byTarget ? stated[targetParts(check.target).join("|")] : stated;
  const value = isMap(entry) ? entry.value : entry;
  if (entry === undefined || Number.isFinite(value)) return value as number | undefined;
  const message = `The baseline ${file} gives ${check.metric.name} a value that is not a number`;
  fail("engine.baseline_invalid", message, "Correct it, or remove it.");
}
