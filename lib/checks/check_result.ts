import type { Check } from "../project/definitions.ts";
import { timestamp } from "../results/assemble.ts";
import { storedExpected } from "../results/outcome/expected.ts";
import { storedMeasured } from "../results/outcome/measured.ts";
import { withOffenders } from "../results/outcome/offenders.ts";
import type { CheckResult, ResultError } from "../results/results.ts";
import { toJson } from "../values/json.ts";
import type { Judgement } from "./judgement.ts";
import { checkKindOf } from "./kinds.ts";

/** The result of a check that was not run. */
export function skippedResult(check: Check, reason: CheckResult["skip_reason"]): CheckResult {
  return { ...blank(check, true), skip_reason: reason };
}

/** The result of a check that could not be judged. */
export function erroredResult(check: Check, started: Date, error: ResultError): CheckResult {
  return { ...attempted(check, started), verdict: "errored", error };
}

/** The result of a check that was judged. `cap` is the evidence cap. */
export function judgedResult(
  check: Check,
  started: Date,
  { statement, measured, estimate, failure, severity = check.severity }: Judgement,
  cap: number,
): CheckResult {
  const stored = storedMeasured({ ...measured, common_values: failure?.commonValues });
  const result: CheckResult = {
    ...attempted(check, started),
    ...statement && { compiled_query: statement.query, params: statement.params },
    severity,
    verdict: "pass",
    measured: stored,
    estimate: estimate ?? false,
  };
  if (!failure) return result;
  const { message, elements, total, offenders } = failure;
  return {
    ...result,
    verdict: severity === "warn" ? "warn" : "fail",
    measured: withOffenders(stored, offenders),
    evidence: { message, elements, truncated: total > elements.length, cap, total_count: total },
  };
}

function attempted(check: Check, started: Date): CheckResult {
  const duration_ms = Math.max(0, Date.now() - started.getTime());
  return { ...blank(check, false), started_at: timestamp(started), duration_ms };
}

function blank(check: Check, skipped: boolean): CheckResult {
  const { name, expected, statement } = checkKindOf(check).describe(check, skipped);
  const { source, owner, description } = check;
  const notes = { allow_empty: check.allowEmpty || undefined, source, owner, description };
  // With these, a comparison of two runs can tell that a variable changed the check.
  const terms = check.vars ? { ...expected, vars: toJson(check.vars) } : expected;
  return {
    id: check.id,
    suite_id: check.suiteId,
    name,
    pattern: check.pattern,
    provenance: check.provenance,
    severity: check.severity,
    verdict: "skipped",
    skip_reason: null,
    started_at: null,
    duration_ms: null,
    compiled_query: skipped ? null : statement?.query ?? null,
    params: skipped ? null : statement?.params ?? null,
    measured: null,
    expected: storedExpected(terms, notes),
    estimate: false,
    evidence: null,
    error: null,
  };
}
