import type { ShowOptions } from "../../evidence/show.ts";
import type { Catalog } from "../../graph/catalog.ts";
import type { CompetencyCheck } from "../../project/definitions.ts";
import type { Measured } from "../../results/outcome/measured.ts";
import type { ReadSummary, RowSink } from "../../sources/source.ts";
import type { JsonMap } from "../../values/json.ts";
import { escapeControls, formatCount } from "../../values/text.ts";
import type { ValueMap } from "../../values/value.ts";
import {
  aggregate,
  type CheckContext,
  type Failure,
  failureOfWhole,
  type Judgement,
} from "../judgement.ts";
import { formatMissing, refuseMissing, refuseVacuous } from "../missing_names.ts";
import { formatTolerance, tolerates } from "../tolerance.ts";
import { brokenAssertions } from "./assertions.ts";
import { finalLimit, mayBeCutShort } from "./limits.ts";
import { OffendingRows } from "./offending_rows.ts";
import { rowEvidence } from "./row_evidence.ts";
import type { RowJudge } from "./row_stream.ts";
import { RowTally } from "./row_tally.ts";

/** Whether each row of a check's query is an offender, and nothing else is asked of the rows. */
export function returnsOffenders({ expect }: CompetencyCheck): boolean {
  const { empty, columns: _columns, ...others } = expect;
  return empty === true && Object.values(others).every((it) => it === undefined);
}

/** Judges a query that {@linkcode returnsOffenders}, with its waivers and its tolerance. */
export class OffenderJudge implements RowJudge {
  summaries: ReadSummary[] = [];
  readonly #rows: OffendingRows;
  /** Of the rows that are not waived. */
  readonly #tally: RowTally;
  #returned = 0;

  constructor(
    private readonly check: CompetencyCheck,
    private readonly context: CheckContext,
    catalog: Catalog | undefined,
  ) {
    const { evidenceCap, resultRowLimit } = context.session.settings;
    this.#rows = new OffendingRows(check, context, catalog);
    this.#tally = new RowTally(check.expect, evidenceCap, resultRowLimit);
  }

  /** Whether the query returned any row, waived or not. */
  get hadRows(): boolean {
    return this.#returned > 0;
  }

  readonly take: RowSink = (row, columns) => {
    this.#returned++;
    const isWaived = this.#rows.waives(row, columns) ||
      this.context.recorded?.excuses(this.#rows.recordedKey(row, columns));
    if (isWaived) this.#tally.skip();
    else this.#tally.add(row, columns);
  };

  finish(summary: ReadSummary): Judgement {
    const { check } = this;
    const { count } = this.#tally;
    this.summaries = [summary];
    const allowsRows = check.tolerance || check.waive.length > 0 || this.context.recorded;
    const measured: Measured = {
      columns: [...summary.columns],
      empty: count === 0,
      rows: count,
      ...allowsRows && { violations: count },
      ...this.#rows.finish(summary.columns),
    };
    const failure = this.#failure(summary, measured);
    if (!failure) {
      refuseMissing(summary.missing, check);
      if (allowsRows && !check.allowEmpty) this.#refuseLowLimit();
    }
    return { measured, failure };
  }

  #failure({ columns, missing }: ReadSummary, measured: Measured): Failure | undefined {
    const { expect, tolerance } = this.check;
    const { session, show } = this.context;
    const { count, first } = this.#tally;
    const tooMany = !tolerates(tolerance ?? { maxCount: 0 }, count, Infinity);
    const asserted = tooMany ? expect : { columns: expect.columns };
    const broken = brokenAssertions(asserted, this.#tally, columns, show);
    if (broken.length === 0) return undefined;
    if (tooMany && tolerance) broken[0] += ` ${formatTolerance(tolerance)}`;
    const message = escapeControls([...broken, ...formatMissing(missing)].join(". "));
    if (!tooMany) return failureOfWhole(aggregate("rows"), message);
    const asReturned = { ...measured, rows: this.#returned };
    const keyOf = (row: ValueMap, options: ShowOptions): JsonMap =>
      this.#rows.storedKey(row, asReturned, options);
    const evidence = rowEvidence(first, session.settings.evidenceCap, show, keyOf);
    return { message, total: count, ...evidence };
  }

  // With `LIMIT 10` and ten rows waived or tolerated, a new offender would never be returned.
  #refuseLowLimit(): void {
    const { tolerance, params } = this.check;
    const query = this.context.show.secrets?.queryOf("query");
    if (!query) return;
    const limit = finalLimit(query, params);
    const allowed = this.#returned - this.#tally.count + (tolerance?.maxCount ?? 0);
    const fix = "Remove the LIMIT.";
    if (limit !== undefined && limit <= allowed) {
      const message =
        `The check could not have failed: its query ends with LIMIT ${formatCount(limit)}, ` +
        `and its waivers and tolerance allow ${formatCount(allowed)}`;
      refuseVacuous([{ message, fix }]);
    }
    if (this.hadRows && mayBeCutShort(query, params, this.#returned)) {
      const message = "Waived or tolerated rows may fill a LIMIT in the query, " +
        "which would hide further offenders";
      refuseVacuous([{ message, fix }]);
    }
  }
}
