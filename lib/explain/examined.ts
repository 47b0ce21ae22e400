import type { Check, Suite } from "../project/definitions.ts";
import type { CheckResult, DatabaseIdentity } from "../results/results.ts";
import { isJsonMap, type JsonMap } from "../values/json.ts";
import { checkKindOf } from "../checks/kinds.ts";
import { distinctOffendersOf } from "../results/outcome/offenders.ts";

/** A check that was just run alone. */
export interface Examined {
  check: Check;
  suite: Suite;
  /** The checks of every valid suite beside it. */
  projectChecks: Check[];
  result: CheckResult;
  /** Null if no database was reached. */
  identity: DatabaseIdentity | null;
  /** The columns and properties in which a value of its offenders was masked. */
  masked: Set<string>;
  /** Those in which a value was cut. */
  cut: Set<string>;
}

/** All the offenders that a result lists: a query's rows, or members as `{id, key, value}`. */
export function offenderRows(check: Check, result: CheckResult): JsonMap[] {
  const { ownAccount } = checkKindOf(check);
  if (ownAccount) return result.measured ? ownAccount(result).rows : [];
  const aggregates = new Set(
    result.evidence?.elements.filter(({ kind }) => kind === "aggregate").map(({ id }) => id),
  );
  return distinctOffendersOf(result).flatMap(({ masked: _masked, cut: _cut, ...offender }) => {
    const { id, row, value } = offender;
    if (row !== undefined && isJsonMap(value)) return [value];
    // A failure of the whole, such as a low count, has an entry that stands for no row.
    if (value === null && aggregates.has(id)) return [];
    return [offender];
  });
}
