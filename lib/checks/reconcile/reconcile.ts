import { resolve } from "node:path";
import type { CompetencyCheck, SameAs } from "../../project/definitions.ts";
import type { MissingName, ReadSummary } from "../../sources/source.ts";
import { formatCount, plural, quote } from "../../values/text.ts";
import { aggregate, type CheckContext, type Failure, type Judgement } from "../judgement.ts";
import { formatMissing, refuseVacuous } from "../missing_names.ts";
import { compareQueries, compareWithFile, type ReadRows, type RowComparison } from "./compare.ts";
import type { TakeOut } from "./findings.ts";

/**
 * Adds `same_as` to a check's judgement. `read` runs the check's own query, to its end, and
 * `judgeRest` then judges the other assertions.
 */
export async function reconcile(
  check: CompetencyCheck,
  sameAs: SameAs,
  read: ReadRows,
  judgeRest: (summary: ReadSummary, ...others: ReadSummary[]) => Judgement,
  context: CheckContext,
): Promise<Judgement> {
  const { recorded } = context;
  const takeOut: TakeOut | undefined = recorded && (({ key }) => recorded.excuses(key));
  const comparison = await compare(check, sameAs, read, context, takeOut);
  const { summaries, counts, rows } = comparison;
  const missing = summaries.flatMap(({ missing }) => missing);
  const source = "file" in sameAs ? quote(sameAs.file) : `profile ${quote(sameAs.profile)}`;
  const own = failureOf(comparison, source, missing);
  // An absent name explains a failure, but turns a pass into an error.
  const rest = judgeRest({ ...summaries[0], missing: own ? [] : missing }, ...summaries.slice(1));
  const measured = { ...rest.measured, ...counts };
  if (own) {
    const message = rest.failure ? `${own.message}. ${rest.failure.message}` : own.message;
    return { ...rest, measured, failure: { ...own, message } };
  }
  if (!rest.failure && rows.actual + rows.expected === 0 && !check.allowEmpty) {
    const message = `Neither the query nor ${source} has any rows`;
    refuseVacuous([{ message, fix: "Correct the queries, or load the data." }]);
  }
  return { ...rest, measured };
}

/** Compares the rows that `actual` reads with those of a `same_as`. */
export async function compare(
  { timeoutMs }: CompetencyCheck,
  sameAs: SameAs,
  actual: ReadRows,
  { session, root, show }: CheckContext,
  takeOut?: TakeOut,
): Promise<RowComparison> {
  const { evidenceCap: cap, allowProcedures } = session.settings;
  const { key = [], within } = sameAs;
  const options = { key, within, limits: session.limits(timeoutMs), cap, show, takeOut };
  if ("file" in sameAs) {
    const { nulls, columns } = sameAs;
    const file = { path: resolve(root, sameAs.file), name: sameAs.file, nulls, columns };
    return await compareWithFile(actual, file, options);
  }
  const { source } = await session.link(sameAs.profile);
  const query = { text: sameAs.query, params: sameAs.params, allowProcedures };
  const expected: ReadRows = (limits, sink) => source.read(query, limits, sink);
  return await compareQueries({ actual, expected }, options);
}

function failureOf(
  { counts, offenders, summary, rows, advice }: RowComparison,
  source: string,
  missing: MissingName[],
): Failure | undefined {
  const total = counts.missing + counts.extra + counts.different;
  if (total === 0) return undefined;
  const sentence = `Expected the ${plural(rows.expected, "row")} of ${source}, ` +
    `but got ${formatCount(rows.actual)}, with ${summary}`;
  const message = [sentence, ...formatMissing(missing), ...advice].join(". ");
  return { message, total, offenders, elements: offenders.map(({ id }) => aggregate(id)) };
}
