import { showMeasured } from "../../evidence/derived.ts";
import { showError } from "../../evidence/errors.ts";
import type { TableCheck } from "../../project/definitions.ts";
import { hasUnlistedValues } from "../../results/outcome/common_values.ts";
import { formatRows } from "../../rules/shared/table_rows.ts";
import { joinSql } from "../../tables/sql.ts";
import { type JsonMap, toJson } from "../../values/json.ts";
import { messageOf } from "../../values/problem.ts";
import { escapeControls } from "../../values/text.ts";
import { headline } from "../conformance/failure.ts";
import { refuseListingOfWhole } from "../conformance/list.ts";
import {
  aggregate,
  type CheckContext,
  type Failure,
  failureOfWhole,
  type Judgement,
  type StoredQuery,
} from "../judgement.ts";
import type { OffenderSink } from "../listing.ts";
import { holds } from "../tolerance.ts";
import { type MeasuredTable, measureTable, openTable } from "./measure.ts";
import { OffendingTableRows } from "./offenders.ts";
import { refuseNothingInTable, refuseVacuousTablePass } from "./unmet_needs.ts";

/** Applies a check's rule to its table, then its waivers and tolerance. */
export async function judgeTable(check: TableCheck, context: CheckContext): Promise<Judgement> {
  return await judgeMeasured(await measureTable(await openTable(check, context), context), context);
}

/** Lists every offender of a rule on a table. */
export async function listTable(
  check: TableCheck,
  context: CheckContext,
  sink: OffenderSink,
): Promise<void> {
  const measured = await measureTable(await openTable(check, context), context);
  const { breach, offenders } = measured.found;
  if (breach) refuseListingOfWhole();
  // An empty list must not stand for a check that could not have failed. Judging it throws then.
  if (offenders.every(({ count }) => count === 0)) await judgeMeasured(measured, context);
  else await new OffendingTableRows(measured, context).listAll(sink);
}

async function judgeMeasured(measured: MeasuredTable, context: CheckContext): Promise<Judgement> {
  const { check, found } = measured;
  await refuseNothingInTable(measured);
  const rows = new OffendingTableRows(measured, context);
  const violations = found.breach ? 1 : await rows.applyWaivers();
  const tally = { population: found.population, violations };
  const passes = !found.breach && holds(check, tally);
  if (passes) await refuseVacuousTablePass(measured, tally);
  const derived = check.rule.derived?.(tally) ?? { violation_count: violations };
  return {
    statement: ownQuery(measured, rows, context),
    measured: {
      ...tally,
      own: { ...derived, ...showMeasured(found.measured ?? {}, context.show) },
      ...rows.waiverCounts(),
    },
    failure: passes ? undefined : await explainFailure(measured, rows, violations, context),
  };
}

async function explainFailure(
  { check, found }: MeasuredTable,
  rows: OffendingTableRows,
  total: number,
  { show }: CheckContext,
): Promise<Failure> {
  const first = found.breach?.message ??
    headline(check, total, formatRows(found.population, check.table), show);
  const message = escapeControls(found.note ? `${first}. ${found.note}` : first);
  if (found.breach) return failureOfWhole(found.breach.element, message);
  // The count has settled the verdict, whatever happens to the offenders before they are fetched.
  let why = "they have since been changed";
  const offenders = await rows.first().catch((error) => {
    why = messageOf(showError(error));
    return [];
  });
  if (offenders.length > 0) {
    const elements = offenders.map(({ id }) => aggregate(id));
    // Without these counts, a report gives those of the listed offenders.
    const commonValues = hasUnlistedValues(offenders, total)
      ? await rows.commonValues().catch(() => undefined)
      : undefined;
    return { message, elements, offenders, commonValues, total };
  }
  const unlisted = `${message}. They could not be listed: ${why}`;
  return failureOfWhole(aggregate(check.rule.name), unlisted, total);
}

function ownQuery(
  { check, found }: MeasuredTable,
  rows: OffendingTableRows,
  { show }: CheckContext,
): StoredQuery {
  const query = found.query ?? joinSql(rows.plainQueries(), "\nUNION ALL\n");
  const { text, params } = query.compile();
  // A secret variable may stand for the regex, which is sent in another spelling.
  const hasSecretRegex = show.secrets?.literals.has(check.options.regex as string);
  const secret = hasSecretRegex ? Object.keys(params) : [];
  return { query: text, params: toJson(params) as JsonMap, secret };
}
