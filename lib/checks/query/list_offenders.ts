import type { CompetencyCheck } from "../../project/definitions.ts";
import type { ShownOffender } from "../../results/outcome/offenders.ts";
import type { CheckContext } from "../judgement.ts";
import { type OffenderSink, refuseListing } from "../listing.ts";
import { compare } from "../reconcile/reconcile.ts";
import { followSourceViews } from "./judge.ts";
import { mayBeCutShort } from "./limits.ts";
import { returnsOffenders } from "./offender_judge.ts";
import { OffendingRows } from "./offending_rows.ts";
import { rowEvidence } from "./row_evidence.ts";
import { type RowRequest, type RowStream, withRows } from "./row_stream.ts";
import { numbered } from "./row_tally.ts";

/** Gives `sink` each row of an `empty: true` that is not waived, or each difference of a `same_as`. */
export async function listOffenders(
  check: CompetencyCheck,
  context: CheckContext,
  sink: OffenderSink,
): Promise<void> {
  const { sameAs } = check.expect;
  if (!sameAs && !returnsOffenders(check)) {
    refuseListing(
      "the check judges its rows as a whole",
      'Let the query return the offenders, and expect only "empty: true".',
    );
  }
  const limits = context.session.limits(check.timeoutMs);
  const query = { text: check.query, params: check.params };
  await listOnce({ profile: check.profile, query, limits }, context, sink, async (rows, give) => {
    if (!sameAs) return await listRows(check, context, rows, give);
    await followSourceViews(check, sameAs, context);
    await compare(check, sameAs, (limits, take) => rows.read(limits, take), context, (offender) => {
      give(offender);
      return true;
    });
  });
}

/** Like `withRows`, but does not start again once `sink` has had an offender. */
export async function listOnce(
  request: RowRequest,
  context: CheckContext,
  sink: OffenderSink,
  list: (rows: RowStream, give: OffenderSink) => Promise<void>,
): Promise<void> {
  let hasGiven = false;
  await withRows(request, context, async (rows) => {
    if (hasGiven) refuseListing("the connection was lost part of the way", "Try again.");
    await list(rows, (offender) => {
      hasGiven = true;
      sink(offender);
    });
  });
}

async function listRows(
  check: CompetencyCheck,
  context: CheckContext,
  rows: RowStream,
  give: OffenderSink,
): Promise<void> {
  const offending = new OffendingRows(check, context, rows.catalog);
  let position = 0;
  const summary = await rows.read(context.session.limits(check.timeoutMs), (values, columns) => {
    const number = ++position;
    if (offending.waives(values, columns)) return;
    const keys = offending.keys(columns);
    const show = (): ShownOffender => {
      const kept = numbered(number, values, columns);
      return rowEvidence([kept], 1, context.show, (row, options) => keys.shown(row, options))
        .offenders[0];
    };
    give({ key: offending.recordedKey(values, columns), show });
  });
  offending.finish(summary.columns);
  const query = context.show.secrets?.queryOf("query");
  if (query && !check.allowEmpty && mayBeCutShort(query, check.params, position)) {
    refuseListing(
      "the query stops at a LIMIT, and there may be more",
      "Remove the LIMIT: a report shows only the first few without it. If it only picks what is " +
        'examined or shown, add "allow_empty: true".',
    );
  }
}
