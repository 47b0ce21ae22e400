import type { CheckRef } from "../results/digest.ts";
import { expectedOf } from "../results/outcome/expected.ts";
import { measuredOf } from "../results/outcome/measured.ts";
import { MASK } from "../results/redact.ts";
import type { CheckResult, Estimate } from "../results/results.ts";
import { formatJson } from "../evidence/show.ts";
import { formatCount, formatPercent, plural } from "../values/text.ts";
import { commonValuesNotes, maskNotes } from "./values_notes.ts";
import { cutListNotes, staleRecords } from "./waiver_notes.ts";

const SKIP_REASONS = {
  generated: 'A draft awaiting approval: review it with "graphcheck try", then remove "generated"',
  not_run: "The run stopped before this check was finished",
  unsupported: "This database cannot run this check",
  model_absent: "The graph does not have the model that this check is about",
};

/** `suite/id`. */
export function checkName({ suite_id, id }: CheckRef): string {
  return `${suite_id}/${id}`;
}

/** `file:line`, or nothing. */
export function placeOf(check: CheckResult): string {
  const { source } = expectedOf(check);
  return source ? `${source.file}:${source.line}` : "";
}

/** What a check found, why it errored or why it was skipped. Nothing for a pass. */
export function checkMessage({ evidence, error, skip_reason }: CheckResult): string {
  if (skip_reason) return SKIP_REASONS[skip_reason];
  if (evidence?.message === MASK) return plural(evidence.total_count, "finding");
  return evidence?.message ?? error?.message ?? "";
}

/** Lines with the `description` and `owner` of a check that did not pass, where it has them. */
export function aboutLines(check: CheckResult): string[] {
  if (check.verdict === "pass" || check.verdict === "skipped") return [];
  const { owner, description } = expectedOf(check);
  return [description?.replace(/\s*\n\s*/g, " "), owner && `Owner: ${owner}`]
    .filter((line) => line !== undefined);
}

/** Whether a check is a question with its own query, whose offenders are rows. */
export function isCompetency({ pattern }: CheckResult): boolean {
  return pattern.startsWith("competency");
}

/** Whether a check watches for anomalies, and ran. */
export function isAnomalies({ measured }: CheckResult): boolean {
  return measured?.anomalies !== undefined;
}

/** Whether what failed is one measurement, such as a count, with no record to name. */
export function isMeasurement({ evidence }: CheckResult): boolean {
  const [first] = evidence?.elements ?? [];
  return evidence?.total_count === 1 && first.kind === "aggregate" && !first.id.startsWith("row:");
}

/** How many members a check examined, if it says. */
export function examinedCount(check: CheckResult): number | undefined {
  return check.estimate ? check.estimate.sample_size : measuredOf(check).population;
}

/** All that a format of plain text says under a check's offenders. */
export function notesOf(check: CheckResult): string[] {
  return [...commonValuesNotes(check), ...qualificationsOf(check)];
}

/** Sentences that qualify a result: sampling, a tolerance that was used, waivers and masks. */
export function qualificationsOf(check: CheckResult): string[] {
  const { waived } = measuredOf(check);
  const notes: string[] = [];
  if (check.estimate) notes.push(estimateNote(check.estimate));
  notes.push(...toleranceNotes(check));
  if (waived) notes.push(`${plural(waived, "known offender")} waived`);
  return notes.concat(staleWaivers(check), maskNotes(check), cutListNotes(check));
}

function estimateNote({ sample_size, population, confidence, ci }: Estimate): string {
  const sample = `Read a sample of ${formatCount(sample_size)} out of ${formatCount(population)}`;
  if (!ci) return sample;
  const [low, high] = ci.map((share) => formatCount(Math.round(share * population)));
  return `${sample}: about ${low} to ${high} in all (${formatPercent(confidence, 1)} confidence)`;
}

function toleranceNotes(check: CheckResult): string[] {
  const { violations } = measuredOf(check);
  const { tolerance } = expectedOf(check);
  if (!tolerance || !violations) return [];
  const limits: string[] = [];
  if (tolerance.max_count !== undefined) limits.push(formatCount(tolerance.max_count));
  if (tolerance.max_pct !== undefined) limits.push(`${tolerance.max_pct}%`);
  const side = check.verdict === "pass" ? "within" : "over";
  return [`${plural(violations, "violation")}, ${side} the tolerance of ${limits.join(" and ")}`];
}

/** A sentence on the age of each baseline that drift checks used, or on what it lacks. */
export function baselineAges(checks: CheckResult[]): string[] {
  const lines = checks.flatMap((check) => {
    const { baseline_age: age, not_compared: limited } = measuredOf(check);
    if (limited && limited !== MASK) return limited;
    if (!age || age === MASK) return [];
    return `Baseline "${expectedOf(check).baseline}" is ${age} old`;
  });
  return [...new Set(lines)];
}

/** A sentence for each account that saw only part of the data. */
export function hiddenDataNotes(checks: CheckResult[]): string[] {
  const notes = checks.flatMap((check) => {
    const note = measuredOf(check).hidden_data;
    if (note === undefined) return [];
    return `${note === MASK ? "Data is hidden from the account" : note}. Only the rest was checked`;
  });
  return [...new Set(notes)];
}

/** A sentence for each waiver that has expired or matches nothing. */
function staleWaivers(check: CheckResult): string[] {
  const { waivers = [] } = measuredOf(check);
  const written = waivers.filter(({ status }) => status !== "used").map(
    ({ key, reason, until, status }) => {
      const fault = status === "expired" ? `expired after ${until}` : "matches no offender";
      return `The waiver for ${formatJson(key)} ${fault} (${reason})`;
    },
  );
  return [...written, ...staleRecords(check)];
}

/** Whether a check passed without reading every member. */
export function passedOnSample({ verdict, estimate }: CheckResult): boolean {
  return verdict === "pass" && Boolean(estimate);
}

/** Whether a check did not pass, or has a waiver that is expired or unused. */
export function needsAttention(check: CheckResult): boolean {
  return check.verdict !== "pass" || staleWaivers(check).length > 0;
}

/** Whether a short report names this check. */
export function isWorthNaming(check: CheckResult): boolean {
  return needsAttention(check) || passedOnSample(check);
}
