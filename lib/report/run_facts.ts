import type { CheckResult, DatabaseIdentity, Results, Verdict } from "../results/results.ts";
import { formatCount, plural } from "../values/text.ts";
import { checkName, isAnomalies, passedOnSample } from "./check_facts.ts";
import { sizeChangeOf } from "./size_change.ts";

const NAMES_IN_A_TALLY = 5;

/** The verdicts, worst first. */
export const VERDICTS: readonly Verdict[] = ["fail", "errored", "warn", "skipped", "pass"];

/** How each verdict reads after a count: `3 failed`. */
export const VERDICT_WORDS: Readonly<Record<Verdict, string>> = {
  fail: "failed",
  errored: "errored",
  warn: "warned",
  skipped: "skipped",
  pass: "passed",
};

/** What each exit code means, in a word or two. */
export const EXIT_WORDS: readonly string[] = ["Passed", "Failed", "Needs review", "Could not run"];

/** The outcome of a run in one sentence, without a full stop. */
export function headline({ run, totals, checks }: Results): string {
  const of = (count: number): string =>
    `${formatCount(count)} of ${plural(totals.checks, "check")}`;
  if (run.status === "failed") return "The run failed, so nothing was checked";
  if (totals.checks === 0) return "No check was selected, so nothing was checked";
  if (totals.fail > 0) return `${of(totals.fail)} failed`;
  if (totals.errored > 0) return `${of(totals.errored)} could not be evaluated`;
  if (run.status === "partial") {
    return `The run is incomplete: ${of(totals.checks - totals.skipped)} ran`;
  }
  if (totals.warn > 0) return `${of(totals.warn)} warned`;
  if (totals.pass === 0) return "Every check was skipped, so nothing was checked";
  if (totals.skipped > 0) return `${of(totals.pass)} passed and the rest were skipped`;
  const sampled = checks.filter(passedOnSample).length;
  if (totals.pass === 1) return `The check passed${sampled > 0 ? " on a sample" : ""}`;
  const onSample = sampled > 0 ? `, ${formatCount(sampled)} on a sample` : "";
  return `All ${plural(totals.pass, "check")} passed${onSample}`;
}

/** The count of each verdict that occurs: `2 failed, 1 warned, 9 passed`. */
export function tally({ totals }: Results): string {
  return VERDICTS.filter((verdict) => totals[verdict] > 0)
    .map((verdict) => `${formatCount(totals[verdict])} ${VERDICT_WORDS[verdict]}`).join(", ");
}

/** The tally, and the worst checks that did not pass: `2 failed, 9 passed: shop/a, shop/b`. */
export function tallyWithNames(results: Results): string {
  const troubled = worstFirst(results.checks)
    .filter(({ verdict }) => verdict !== "pass" && verdict !== "skipped");
  if (troubled.length === 0) return tally(results);
  const names = troubled.slice(0, NAMES_IN_A_TALLY).map(checkName);
  const more = troubled.length - names.length;
  return `${tally(results)}: ${names.join(", ")}${
    more > 0 ? ` and ${formatCount(more)} more` : ""
  }`;
}

/** Which database was checked: `neo4j at localhost:7687`. Undefined if that is not known. */
export function databaseName(
  { run }: Pick<Results, "run">,
  identity: DatabaseIdentity | null,
): string | undefined {
  return run.redaction.applied || !identity ? run.target?.database : formatAddress(identity);
}

/** A database's name and where it is. */
export function formatAddress({ host, port, database }: DatabaseIdentity): string {
  return port === null ? database : `${database} at ${host}:${port}`;
}

/** The server and the size of its graph. */
export function databaseFacts({ run: { target } }: Results): string[] {
  if (!target) return [];
  const { edition, server_version, nodes, relationships } = target;
  return [
    `${edition} ${server_version}`,
    ...nodes === null ? [] : [plural(nodes, "node")],
    ...relationships === null ? [] : [plural(relationships, "relationship")],
  ];
}

/** How long a run took, in milliseconds. */
export function elapsed({ run }: Results): number {
  return Date.parse(run.finished_at) - Date.parse(run.started_at);
}

/** A stored time for people: `2031-03-04 05:06:07 UTC`. */
export function formatTime(time: string): string {
  return `${time.slice(0, 19).replace("T", " ")} UTC`;
}

/**
 * Checks by verdict. Within one, anomalies come first and then lost members, as they often explain
 * the rest; then those that affect the most members. Equals keep the suites' order.
 */
export function worstFirst(checks: readonly CheckResult[]): CheckResult[] {
  const ranked = checks.map((check) => {
    const { change = 0 } = sizeChangeOf(check) ?? {};
    const urgency = check.evidence && isAnomalies(check) ? 2 : Number(change < 0);
    const affected = Math.abs(change) || (check.evidence?.total_count ?? 0);
    return { check, verdict: VERDICTS.indexOf(check.verdict), urgency, affected };
  });
  ranked.sort((a, b) => a.verdict - b.verdict || b.urgency - a.urgency || b.affected - a.affected);
  return ranked.map(({ check }) => check);
}

/** The score in words, if anything was executed. */
export function scoreText({ score, run }: Results): string | null {
  return score && `score ${score.value}${run.status === "partial" ? " for what ran" : ""}`;
}
