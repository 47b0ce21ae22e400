import type { Results } from "../../lib/results/results.ts";

/** Why a run's time means nothing: it did not judge every check, or miscounted the offenders. */
export function flaws({ run, checks }: Results, offenders?: number): string[] {
  if (run.error) return [run.error.message];
  const found = checks.filter(({ verdict }) => verdict === "errored" || verdict === "skipped")
    .map(({ id, verdict, error }) => `${id} ${verdict}: ${error?.message ?? "not run"}`);
  const counted = checks.reduce((sum, { evidence }) => sum + (evidence?.total_count ?? 0), 0);
  if (offenders !== undefined && counted !== offenders) {
    found.push(`counted ${counted} offenders where there are ${offenders}`);
  }
  return found;
}

/** Each check on whose verdict, violations or population two runs differ. */
export function disagreements(ours: Results, theirs: Results, verdictsOnly = false): string[] {
  const [a, b] = [ours, theirs].map((results) => answers(results, verdictsOnly));
  return [...new Set([...a.keys(), ...b.keys()])]
    .filter((check) => a.get(check) !== b.get(check))
    .map((check) => `${check}: ours is ${a.get(check)}, GraphCheck's is ${b.get(check)}`);
}

function answers({ checks }: Results, verdictsOnly: boolean): Map<string, string> {
  return new Map(checks.map(({ suite_id, id, verdict, measured }) => [
    `${suite_id}/${id}`,
    verdictsOnly
      ? verdict
      : `${verdict} (${measured?.violations ?? "-"} of ${measured?.population ?? "-"})`,
  ]));
}
