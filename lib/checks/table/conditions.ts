import type { TableCheck } from "../../project/definitions.ts";
import type { RuleCondition } from "../../rules/rule.ts";

/** The SQL that a user wrote in a check: its `where`, and its rule's conditions. */
export function sqlConditionsOf(
  { rule, options, where }: TableCheck,
): Pick<RuleCondition, "text" | "role">[] {
  const own = rule.conditions?.(options) ?? [];
  return where === undefined ? own : [{ text: where, role: "filter" }, ...own];
}
