import { byCodePoint } from "../values/compare.ts";
import { type OffenderChanges, offenderChanges } from "./offender_changes.ts";
import type { CheckResult, Results, Run, Verdict } from "./results.ts";
import { coverageOf } from "./score.ts";

/** A check then and now. One side is absent for an added or removed check. */
export interface CheckPair {
  before?: CheckResult;
  after?: CheckResult;
  /** The run that `before` is from. */
  since?: string;
}

/** The latest run, and what it is compared with. */
export interface Comparison {
  latest: Results;
  /** The newest of the earlier runs that were used. */
  previous: Results;
  pairs: CheckPair[];
  /** Each suite's score when it last ran. */
  scoresBefore: Map<string, number | null>;
}

/** A check whose verdict or count changed. */
export interface CheckChange {
  suite_id: string;
  check_id: string;
  name: string;
  before: Verdict | null;
  after: Verdict | null;
  count_before: number | null;
  count_after: number | null;
  previous_run_id: string | null;
}

/** The ways in which a check can change. */
export type ChangeKind = "regressions" | "improvements" | "other_changes" | "added" | "removed";

/** What `changes --json` prints. */
export interface Changes {
  schema_version: "1.0";
  previous_run_id: string;
  run_id: string;
  regressed: boolean;
  outcomes: Record<ChangeKind, CheckChange[]> & {
    coverage_before: Run["status"];
    coverage_after: Run["status"];
    suite_scores: { suite_id: string; before: number | null; after: number | null }[];
  };
  evidence: ({ suite_id: string; check_id: string } & OffenderChanges)[];
  evidence_unavailable: string | null;
}

const RANKS = { pass: 0, skipped: 1, warn: 2, errored: 4, fail: 4 };

const either = (pair: CheckPair): CheckResult => (pair.after ?? pair.before)!;

/** Sorts the differences between two states of the checks into better and worse. */
export function changesOf(comparison: Comparison): Changes {
  const { latest, previous } = comparison;
  const pairs = comparison.pairs.toSorted((a, b) =>
    byCodePoint(either(a).suite_id, either(b).suite_id) || byCodePoint(either(a).id, either(b).id)
  );
  const byKind = Map.groupBy(pairs, kindOf);
  const list = (kind: ChangeKind): CheckChange[] => (byKind.get(kind) ?? []).map(changeOf);
  const redacted = latest.run.redaction.applied || previous.run.redaction.applied;
  return {
    schema_version: "1.0",
    previous_run_id: previous.run.id,
    run_id: latest.run.id,
    regressed: pairs.some(regressed),
    outcomes: {
      regressions: list("regressions"),
      improvements: list("improvements"),
      other_changes: list("other_changes"),
      added: list("added"),
      removed: list("removed"),
      coverage_before: coverageOf(previous),
      coverage_after: coverageOf(latest),
      suite_scores: suiteScores(comparison),
    },
    evidence: redacted ? [] : pairs.flatMap(evidenceOf),
    evidence_unavailable: redacted ? "A redacted run does not name its offenders" : null,
  };
}

function rank({ verdict, severity }: CheckResult): number {
  return RANKS[verdict] - (verdict === "errored" && severity === "warn" ? 1 : 0);
}

function kindOf({ before, after }: CheckPair): ChangeKind | undefined {
  if (!before || !after) return before ? "removed" : "added";
  const worse = before.verdict === after.verdict
    ? (after.evidence?.total_count ?? 0) - (before.evidence?.total_count ?? 0)
    : rank(after) - rank(before);
  if (worse !== 0) return worse > 0 ? "regressions" : "improvements";
  return before.verdict === after.verdict ? undefined : "other_changes";
}

function regressed(pair: CheckPair): boolean {
  const kind = kindOf(pair);
  if (kind === "added") return rank(either(pair)) >= RANKS.warn;
  return kind === "regressions" || kind === "other_changes" && either(pair).verdict === "fail";
}

function changeOf(pair: CheckPair): CheckChange {
  const { suite_id, id, name } = either(pair);
  return {
    suite_id,
    check_id: id,
    name,
    before: pair.before?.verdict ?? null,
    after: pair.after?.verdict ?? null,
    count_before: pair.before?.evidence?.total_count ?? null,
    count_after: pair.after?.evidence?.total_count ?? null,
    previous_run_id: pair.since ?? null,
  };
}

function evidenceOf(pair: CheckPair): Changes["evidence"] {
  if (!pair.before?.evidence && !pair.after?.evidence) return [];
  const { suite_id, id } = either(pair);
  return [{ suite_id, check_id: id, ...offenderChanges(pair.before, pair.after) }];
}

function suiteScores({ latest, scoresBefore }: Comparison): Changes["outcomes"]["suite_scores"] {
  const scores = new Map(latest.suites.map(({ id, score }) => [id, score]));
  return [...new Set([...scores.keys(), ...scoresBefore.keys()])].sort(byCodePoint).map((id) => ({
    suite_id: id,
    before: scoresBefore.get(id) ?? null,
    after: scores.get(id) ?? null,
  }));
}
