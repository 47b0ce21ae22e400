import type { Rehearsal, Rehearsed } from "../../graph/plan/rehearsal.ts";
import type { DriftCheck } from "../../project/definitions.ts";
import type { CheckContext } from "../judgement.ts";
import { referenceOf } from "./reference.ts";

/** Opens a check's baseline and starts its measurement, as a run would. */
export function rehearseDrift(
  check: DriftCheck,
  rehearsal: Rehearsal,
  context: CheckContext,
): Rehearsed {
  const { where, vars, timeoutMs } = check;
  return rehearsal.add({ where, params: vars, timeoutMs }, async (graph) => {
    const { probe } = await context.session.graphLink();
    const { baseline } = referenceOf(check, context, probe.identity);
    await check.metric.measure(check.target, graph, baseline);
  });
}
