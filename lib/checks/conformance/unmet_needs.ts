import type { ConformanceCheck, RuleCheck } from "../../project/definitions.ts";
import type { Graph } from "../../graph/graph.ts";
import { formatMembers, nodes } from "../../graph/population.ts";
import type { Measurement, Tally, UnmetNeed } from "../../rules/rule.ts";
import { someMatch } from "../../rules/shared/needs.ts";
import type { MissingName } from "../../sources/source.ts";
import { quote } from "../../values/text.ts";
import { formatMissing, refuseVacuous } from "../missing_names.ts";
import { unmetByTolerance } from "../tolerance.ts";

/** A check that has been measured. `absent` holds the names in it that nothing has. */
export interface MeasuredCheck {
  check: ConformanceCheck;
  graph: Graph;
  found: Measurement;
  absent: MissingName[];
}

/** Whether all the properties that a check reads are optional. */
export function mayExamineNothing({ rule, options }: RuleCheck): boolean {
  const properties = rule.properties?.(options) ?? [];
  const optional = rule.optionalProperties?.(options) ?? [];
  return properties.length > 0 && properties.every((it) => optional.includes(it));
}

/** What a member must do to be examined: `matches "where" and has "total"`. */
export function whatIsExamined(check: RuleCheck): string {
  const { rule, options, where } = check;
  const properties = rule.properties?.(options) ?? [];
  const conditions: string[] = [];
  if (where !== undefined) conditions.push('matches "where"');
  if (properties.length > 0 && !mayExamineNothing(check)) {
    conditions.push(`has ${properties.map(quote).join(" and ")}`);
    const narrowing = rule.examines?.(options);
    if (narrowing) conditions.push(narrowing);
  }
  return conditions.join(" and ") || "is of the kind that the rule examines";
}

/** Errors a check whose population is empty. */
export async function refuseNothing({ check, graph, found, absent }: MeasuredCheck): Promise<void> {
  const { rule, options, allowEmpty } = check;
  if (found.population > 0 || allowEmpty || rule.passesOnNothing) return;
  const population = rule.population(options) ?? nodes();
  // An optional property excuses no `where` that matches nothing.
  if (mayExamineNothing(check) && !await someMatch(population)(graph)) return;
  const members = formatMembers(await graph.count(population), population);
  const sentences = [
    `Nothing was examined: of ${members}, none ${whatIsExamined(check)}`,
    ...formatMissing(absent),
  ];
  refuseVacuous([{
    message: sentences.join(". "),
    fix: "Correct the check, or load the missing data.",
  }]);
}

/** Errors a check that is about to pass, if it could not have failed. */
export async function refuseVacuousPass(measured: MeasuredCheck, tally: Tally): Promise<void> {
  const { check, graph, found } = measured;
  if (check.allowEmpty) return;
  const needs = [...check.rule.needs?.(check.options, tally) ?? [], ...found.needs ?? []];
  const outcomes = await Promise.all(needs.map((need) => need(graph)));
  refuseUnmet([unmetByTolerance(check.tolerance), ...outcomes]);
}

/** Errors a check for the first need that is not met. */
export function refuseUnmet(outcomes: (UnmetNeed | undefined)[]): void {
  const unmet = outcomes.find((outcome) => outcome !== undefined);
  if (!unmet) return;
  refuseVacuous([{ message: `The check could not have failed: ${unmet.reason}`, fix: unmet.fix }]);
}
