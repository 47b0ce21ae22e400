// What a report says of a check's bad values as a whole: which repeat, and which are masked.
import { formatJson } from "../evidence/show.ts";
import { commonValuesOf } from "../results/outcome/common_values.ts";
import { measuredOf } from "../results/outcome/measured.ts";
import { offendersOf, type ShownOffender } from "../results/outcome/offenders.ts";
import type { CheckResult } from "../results/results.ts";
import { formatCount } from "../values/text.ts";

/** With this few offenders, every format lists them all, and repeats need no counting. */
const FEW = 3;

/** The bad values that repeat, commonest first, under a heading that says among which offenders. */
export function commonValues(
  check: CheckResult,
): { heading: string; values: { text: string; count: number }[] } {
  const { evidence, pattern } = check;
  const counted = measuredOf(check).common_values;
  const listed = pattern === "conformance" ? offendersOf(check) : [];
  const values = (counted ?? commonValuesOf(groupsOf(listed)))
    .map(({ value, count }) => ({ text: formatJson(value), count }));
  if (!evidence?.truncated) return { heading: "Commonest values", values };
  const among = counted
    ? `all ${formatCount(evidence.total_count)}`
    : `the ${formatCount(listed.length)} listed`;
  return { heading: `Commonest values of ${among}`, values };
}

function groupsOf(listed: ShownOffender[]): { offender: ShownOffender; count: number }[] {
  const byValue = Map.groupBy(listed, ({ value }) => formatJson(value));
  return [...byValue.values()].map((alike) => ({ offender: alike[0], count: alike.length }));
}

/** The same as a sentence, if there is anything to say. */
export function commonValuesNotes(check: CheckResult): string[] {
  if ((check.evidence?.total_count ?? 0) <= FEW) return [];
  const { heading, values } = commonValues(check);
  const counts = values.map(({ text, count }) => `${text} ×${formatCount(count)}`);
  return counts.length > 0 ? [`${heading}: ${counts.join(", ")}`] : [];
}

/** A sentence that says so, if an offender is not shown as it is stored. */
export function maskNotes(check: CheckResult): string[] {
  if (!offendersOf(check).some(({ masked }) => masked?.length)) return [];
  return ["What looks personal or secret is masked, with an x for each letter and digit"];
}
