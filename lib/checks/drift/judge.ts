import type { DriftCheck } from "../../project/definitions.ts";
import { ageOf } from "../../results/baseline/baseline.ts";
import { formatDuration } from "../../values/time.ts";
import { type CheckContext, type Judgement, storedQueryOf } from "../judgement.ts";
import { emptyNames, refuseMissing, refuseVacuous } from "../missing_names.ts";
import { explainDrift } from "./failure.ts";
import { filteredGraph } from "./filter.ts";
import { referenceOf } from "./reference.ts";
import { brokenLimits, changePercent } from "./tolerance.ts";
import { reasonsItCannotFail } from "./vacuity.ts";

/** Takes a measurement and compares it with the baseline's. */
export async function judgeDrift(check: DriftCheck, context: CheckContext): Promise<Judgement> {
  const { metric, target } = check;
  const { graph, missing } = await filteredGraph(check, context.session, context.onStart);
  const { probe } = await context.session.graphLink();
  const reference = referenceOf(check, context, probe.identity);
  const { value: before, baseline } = reference;
  const [reading, absent] = await Promise.all([
    metric.measure(target, graph, baseline),
    emptyNames(graph, metric.requires?.(target) ?? []),
  ]);
  const limits = brokenLimits(reading.value, before, check.tolerance, reading.exact);
  if (limits.length === 0 && !check.allowEmpty) {
    refuseMissing([...absent, ...missing], check);
    refuseVacuous(reasonsItCannotFail(check, reading, reference));
  }
  const age = baseline && formatDuration(ageOf(baseline, context.now));
  return {
    statement: storedQueryOf(reading.query),
    measured: {
      current: reading.value,
      baseline: before,
      delta: reading.value - before,
      change_pct: before === 0 ? null : changePercent(reading.value, before),
      baseline_age: age ?? null,
      baseline_taken_at: baseline?.generated_at ?? null,
    },
    failure: limits.length === 0
      ? undefined
      : await explainDrift({ check, reading, before, limits, age }, graph, context),
    partialReason: baseline?.partialReason ? "A drift check used a partial baseline" : undefined,
  };
}
