import type { RuleCheck, Tolerance } from "../project/definitions.ts";
import type { Tally, UnmetNeed } from "../rules/rule.ts";
import type { JsonMap } from "../values/json.ts";

/** Whether a tolerance lets this many violations pass. Only `maxPct` needs the population. */
export function tolerates(tolerance: Tolerance, violations: number, population: number): boolean {
  const { maxCount = Infinity, maxPct = Infinity } = tolerance;
  return violations === 0 || (violations <= maxCount && violations * 100 / population <= maxPct);
}

/** Whether a rule's totals pass, given the check's tolerance. */
export function holds({ rule, options, tolerance }: RuleCheck, tally: Tally): boolean {
  const { violations, population } = tally;
  if (!tolerance || violations === 0) return rule.holds?.(tally, options) ?? violations === 0;
  return tolerates(tolerance, violations, population);
}

/** Why a tolerance lets everything pass, if it does. New members can exceed any `max_count`. */
export function unmetByTolerance(tolerance: Tolerance | undefined): UnmetNeed | undefined {
  if (tolerance?.maxPct !== 100 || tolerance.maxCount !== undefined) return undefined;
  return { reason: "its tolerance is 100%", fix: 'Lower "max_pct".' };
}

/** What the message of a failure says of a tolerance: `(the tolerance is 5 and 1%)`. */
export function formatTolerance({ maxCount, maxPct }: Tolerance): string {
  const limits: string[] = [];
  if (maxCount !== undefined) limits.push(String(maxCount));
  if (maxPct !== undefined) limits.push(`${maxPct}%`);
  return `(the tolerance is ${limits.join(" and ")})`;
}

/** A tolerance as `expected` stores it. */
export function storedTolerance({ maxCount, maxPct }: Tolerance): JsonMap {
  return { max_count: maxCount ?? null, max_pct: maxPct ?? null };
}
