import type { Rehearsal, Rehearsed } from "../../graph/plan/rehearsal.ts";
import type { ConformanceCheck } from "../../project/definitions.ts";
import type { CheckContext } from "../judgement.ts";
import { absentNames, ruleContextOf } from "./judge.ts";
import { Waivers } from "./waivers.ts";

/** Starts a check's rule as a run would. Its `where` is not vetted, as that would send it. */
export function rehearseConformance(
  check: ConformanceCheck,
  rehearsal: Rehearsal,
  context: CheckContext,
): Rehearsed {
  const { rule, options, where, vars, timeoutMs } = check;
  return rehearsal.add({ where, params: vars, timeoutMs }, async (graph) => {
    await absentNames(check, graph);
    const waivers = Waivers.of(check.waive, context.now);
    await rule.measure!(options, graph, ruleContextOf(check, context, waivers));
  });
}
