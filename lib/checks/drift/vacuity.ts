import type { DriftCheck } from "../../project/definitions.ts";
import type { MetricValue } from "../../rules/drift/metric.ts";
import type { Vacuity } from "../../graph/vacuity/vacuity.ts";
import { escapeControls } from "../../values/text.ts";
import type { Reference } from "./reference.ts";
import { brokenLimits } from "./tolerance.ts";

/** Why a drift check that holds says nothing about the data. Empty if it is a true pass. */
export function reasonsItCannotFail(
  check: DriftCheck,
  reading: MetricValue,
  reference: Reference,
): Vacuity[] {
  const reason = absentTarget(check, reading, reference) ?? unbreakableLimits(check, reference);
  return reason ? [reason] : [];
}

function absentTarget(
  { metric, target, tolerance, where }: DriftCheck,
  { absence }: MetricValue,
  { baseline, value }: Reference,
): Vacuity | undefined {
  // With `max: 0`, the absence is what the check asserts.
  if (!absence || (tolerance.max === 0 && !absence.isMisspelt)) return undefined;
  // It was there and has gone, which these limits allow. A stated value is no proof that it was.
  const stored = where === undefined ? baseline && metric.stored(target, baseline) : value;
  if ((stored ?? 0) > 0) return undefined;
  // A label that is meant to stay small may be empty, but not one that is guarded against a drop.
  const guardsDrop = "max_drop_pct" in tolerance || "max_change_pct" in tolerance;
  if (absence.declared && !guardsDrop) return undefined;
  return {
    message: escapeControls(`${absence.message}, and the baseline shows none`),
    fix: tolerance.max === 0
      ? "Correct the target."
      : "Correct the target, or load the data and take a new baseline. To assert that there is " +
        'none, use "max: 0".',
  };
}

function unbreakableLimits(
  { metric, tolerance }: DriftCheck,
  { value: before }: Reference,
): Vacuity | undefined {
  // Limits allow one range of values. If that holds both extremes, it holds all.
  const extremes = [0, metric.percent ? 100 : Infinity];
  if (extremes.some((value) => brokenLimits(value, before, tolerance).length > 0)) return undefined;
  const limits = Object.entries(tolerance).map(([key, limit]) => `${key}: ${limit}`).join(" or ");
  return {
    message: `No value of ${metric.name} could break ${limits}, from a baseline of ${before}`,
    fix:
      'Tighten the limit, or add one on the other side, such as "min" or "max". A value exactly ' +
      "at a limit passes.",
  };
}
