// The Cypher that a user wrote in a conformance check: its `where`, and its rule's conditions.

import { userCondition } from "../../graph/filter.ts";
import { nodes } from "../../graph/population.ts";
import type { ConformanceCheck } from "../../project/definitions.ts";
import type { RuleCondition } from "../../rules/rule.ts";
import type { MissingName } from "../../sources/source.ts";
import { refuseVacuous } from "../missing_names.ts";
import type { Session } from "../session.ts";

/** The names that nothing has, by the role of the conditions that hold them. */
export type MissingInConditions = Record<RuleCondition["role"], MissingName[]>;

/** All the conditions of a check. */
export function conditionsOfCheck({ rule, options, where }: ConformanceCheck): RuleCondition[] {
  const own = rule.conditions?.(options) ?? [];
  if (where === undefined) return own;
  const population = rule.population(options) ?? nodes();
  return [{ option: "where", text: where, population, role: "filter" }, ...own];
}

/** Guards every condition of a check. None may be sent before this has returned. */
export async function vetConditions(
  check: ConformanceCheck,
  session: Session,
): Promise<MissingInConditions> {
  const missing: MissingInConditions = { filter: [], assertion: [] };
  const conditions = conditionsOfCheck(check);
  const found = await Promise.all(
    conditions.map(({ population, text }) =>
      session.vetFilter(population, userCondition(text, check.vars))
    ),
  );
  conditions.forEach(({ role }, index) => missing[role].push(...found[index]));
  return missing;
}

/** Errors a check that is about to pass because of a condition in its rule's options. */
export async function refuseVacuousConditions(
  { rule, options, where, vars, allowEmpty, timeoutMs }: ConformanceCheck,
  session: Session,
): Promise<void> {
  if (allowEmpty) return;
  const checked = where === undefined
    ? undefined
    : { population: rule.population(options) ?? nodes(), where: userCondition(where, vars) };
  for (const { population, text, role } of rule.conditions?.(options) ?? []) {
    // An assertion could have failed if a filter for its offenders could have matched.
    const sought = role === "filter" ? text : `NOT coalesce((${text}\n), false)`;
    const filter = {
      population,
      where: userCondition(sought, vars),
      matched: false,
      optional: rule.optionalProperties?.(options),
      checked,
    };
    const link = await session.graphLink();
    const limits = session.limits(timeoutMs);
    refuseVacuous(await link.use((source) => source.whyFilterIsVacuous(filter, limits)));
  }
}
