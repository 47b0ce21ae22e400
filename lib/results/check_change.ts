import { type Edit, editsBetween, NEW_BASELINE } from "./edits.ts";
import { distanceGained, toleratedCount } from "./figures.ts";
import { offenderChanges } from "./offender_changes.ts";
import type { CheckResult, SuiteResult } from "./results.ts";

/** A check then and now. One side is absent for a check that only one of the runs has. */
export interface CheckPair {
  before?: CheckResult;
  after?: CheckResult;
  /** The run that `before` is from. */
  since?: string;
  /** Whether its suite had the same text in both runs. */
  sameFile?: boolean;
  /** With no `after`: the latest run may merely not have selected it. */
  unselected?: boolean;
}

/** The ways in which a check can change. */
export type ChangeKind =
  | "regressions"
  | "loosened"
  | "not_run"
  | "tolerated"
  | "improvements"
  | "other_changes"
  | "added"
  | "removed";

/** What the difference between a check's two results means. */
export interface Assessment {
  /** Undefined if nothing changed. */
  kind?: ChangeKind;
  /** Whether it makes `changes` exit 1. */
  regressed: boolean;
  edits: Edit[];
  /** How many offenders are known to be new, in a check that was already broken. */
  newOffenders: number;
}

/** A check's result in its last run, and what the difference means. */
export type LastRun = Assessment & { before: CheckResult };

/** The suites of a run, as far as their text goes. */
export interface SuiteTexts {
  suites: Pick<SuiteResult, "id" | "source_sha">[];
}

/** From best to worst. An `errored` check of severity `warn` ranks one lower. */
const RANKS = { pass: 0, skipped: 1, warn: 2, errored: 4, fail: 4 };

/** The SHA-256 of a suite's text in a run. */
export function suiteSha({ suites }: SuiteTexts, id: string): string | undefined {
  return suites.find((suite) => suite.id === id)?.source_sha;
}

/** Whether a check found the data to be bad. */
function isBroken({ verdict }: CheckResult): boolean {
  return verdict === "fail" || verdict === "warn";
}

/** Decides what changed in a check. Everything that compares runs asks this. */
export function assess({ before, after, sameFile = false, unselected }: CheckPair): Assessment {
  const plain = { regressed: false, edits: [], newOffenders: 0 };
  if (!after) return { ...plain, kind: unselected ? "not_run" : "removed" };
  if (after.verdict === "skipped") {
    if (after.skip_reason !== "not_run" && !before) return { ...plain, kind: "added" };
    if (after.skip_reason !== "not_run" && before?.verdict === "skipped") return plain;
    return { ...plain, kind: "not_run", regressed: before?.verdict === "pass" };
  }
  if (!before || before.verdict === "skipped") {
    return { ...plain, kind: "added", regressed: after.verdict !== "pass" };
  }
  const edits = editsBetween(before, after, sameFile);
  const newOffenders = countNewOffenders(before, after);
  const kind = newOffenders > 0 ? "regressions" : kindOf(before, after, edits);
  const nowFails = before.verdict === "errored" && after.verdict === "fail";
  return { kind, regressed: kind === "regressions" || nowFails, edits, newOffenders };
}

function kindOf(before: CheckResult, after: CheckResult, edits: Edit[]): ChangeKind | undefined {
  const verdictGrowth = rank(after) - rank(before);
  const findingGrowth = growthOfFindings(before, after, edits);
  if (verdictGrowth > 0 || findingGrowth > 0) return "regressions";
  if (edits.some(({ effect }) => effect === "looser")) return "loosened";

  const bothPass = before.verdict === "pass" && after.verdict === "pass";
  const toleratedGrowth = bothPass ? toleratedCount(after) - toleratedCount(before) : 0;
  if (toleratedGrowth > 0) return "tolerated";
  if (verdictGrowth < 0 || findingGrowth < 0 || toleratedGrowth < 0) {
    // An edited check that finds less says nothing of the data. One that errored was repaired.
    const inDoubt = before.verdict !== "errored" && edits.some((it) => it.effect === "unknown");
    return inDoubt ? "loosened" : "improvements";
  }
  const edited = edits.some(({ term }) => term !== NEW_BASELINE);
  return edited || before.verdict !== after.verdict ? "other_changes" : undefined;
}

function rank({ verdict, severity }: CheckResult): number {
  return RANKS[verdict] - (verdict === "errored" && severity === "warn" ? 1 : 0);
}

/** Positive if a check that was already broken is more so, and negative if less. */
function growthOfFindings(before: CheckResult, after: CheckResult, edits: Edit[]): number {
  if (!isBroken(before) || !isBroken(after)) return 0;
  // Otherwise these are two tiers of an HCL check, which count different things.
  const sameTest = before.verdict === after.verdict || edits.some((it) => it.term === "severity");
  if (!sameTest) return 0;
  return distanceGained(before, after) ||
    (after.evidence?.total_count ?? 0) - (before.evidence?.total_count ?? 0);
}

function countNewOffenders(before: CheckResult, after: CheckResult): number {
  if (!isBroken(before) || !isBroken(after)) return 0;
  // An offender that a cut list or a sample lacked may have been there all along.
  if (before.evidence?.truncated || before.estimate) return 0;
  // A drift check lists the members at its figure, such as the largest hub. They are examples.
  const listsMembers = after.evidence?.elements.some(({ kind }) => kind !== "aggregate");
  if (after.pattern === "drift" && listsMembers) return 0;
  return offenderChanges(before, after).appeared.length;
}
