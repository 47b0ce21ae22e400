// A check on a table that could not have failed does not pass.

import type { Tally, UnmetNeed } from "../../rules/rule.ts";
import { emptyTable, firstWithoutValue } from "../../rules/shared/table_rows.ts";
import { quote } from "../../values/text.ts";
import { mayExamineNothing, refuseUnmet, whatIsExamined } from "../conformance/unmet_needs.ts";
import { refuseVacuous } from "../missing_names.ts";
import { unmetByTolerance } from "../tolerance.ts";
import { sqlConditionsOf } from "./conditions.ts";
import type { MeasuredTable } from "./measure.ts";

/** Errors a check that examined no row. */
export async function refuseNothingInTable({ check, table, found }: MeasuredTable): Promise<void> {
  if (found.population > 0 || check.allowEmpty || check.rule.passesOnNothing) return;
  const { rows } = table;
  // An optional property excuses no empty table, and no `where` that matches nothing.
  if (mayExamineNothing(check) && await rows.exists(rows.where)) return;
  if (!await table.hasRow()) refuseUnmet([emptyTable(table.name)]);
  refuseVacuous([{
    message: `Nothing was examined: no row of ${quote(table.name)} ${whatIsExamined(check)}`,
    fix: "Correct the check, or load the missing data.",
  }]);
}

/** Errors a check that is about to pass, if it could not have failed. */
export async function refuseVacuousTablePass(measured: MeasuredTable, tally: Tally): Promise<void> {
  const { check, table, conditions } = measured;
  const { rule, options } = check;
  if (check.allowEmpty) return;
  // A tolerance may let every row through, though none has the property at all.
  const hasNoGoodRow = tally.violations > 0 && tally.violations >= tally.population;
  refuseUnmet(
    await Promise.all([
      unmetByTolerance(check.tolerance),
      rule.unmetOnTable?.(options, table, tally),
      hasNoGoodRow ? firstWithoutValue(table, rule.properties?.(options) ?? []) : undefined,
      tally.population === 0 && rule.passesOnNothing ? whyNeverMatches(measured) : undefined,
    ]),
  );
  // The look would only find again that the table has rows, which takes a warehouse a second.
  const arePlain = sqlConditionsOf(check).every(({ text }) => table.written(text).isPlain);
  if (arePlain && tally.population > 0) return;
  refuseVacuous((await Promise.all(conditions.map((it) => it.whyVacuous()))).flat());
}

// For a count, to match nothing may be the very thing that is asserted. But a match must be possible.
async function whyNeverMatches({ check, table }: MeasuredTable): Promise<UnmetNeed | undefined> {
  if (check.where === undefined) return undefined;
  const { columns, compared, readsMore } = table.written(check.where);
  if (columns.length > 0 || readsMore) return await firstWithoutValue(table, compared);
  return { reason: 'its "where" reads no column', fix: "Name a column, bare or quoted as a name." };
}
