// A drift check with a `where`. A baseline cannot answer an arbitrary condition afterwards, so
// `profile` measures each such check of the project, and stores its value.
import { userCondition } from "../../graph/filter.ts";
import type { Graph } from "../../graph/graph.ts";
import type { DriftCheck } from "../../project/definitions.ts";
import { digestOf } from "../../results/baseline/pins.ts";
import type { MissingName } from "../../sources/source.ts";
import { targetParts } from "../../rules/drift/target.ts";
import type { Session } from "../session.ts";

/** What a baseline keeps a check's value under. It is a digest, as a `where` may hold a secret. */
export function filterKeyOf({ metric, target, where, vars }: DriftCheck): string {
  return digestOf(metric.name, targetParts(target), userCondition(where!, vars).key);
}

/** The graph within a check's `where`, once that is guarded, and the names in it that nothing has. */
export async function filteredGraph(
  { metric, target, where, vars, timeoutMs }: DriftCheck,
  session: Session,
  onStart?: () => void,
): Promise<{ graph: Graph; missing: MissingName[] }> {
  const missing = where === undefined
    ? []
    : await session.vetFilter(metric.filters!(target), userCondition(where, vars));
  const planner = await session.planner();
  return { graph: planner.graph({ where, params: vars, timeoutMs, onStart }), missing };
}

/** The values of some checks that have a `where`, for a baseline. */
export async function measureFiltered(
  checks: DriftCheck[],
  session: Session,
): Promise<Record<string, number>> {
  const byKey = new Map(checks.map((check) => [filterKeyOf(check), check]));
  const values = [...byKey].map(async ([key, check]) => {
    // A `where` that is refused here is refused in a run too, and that says why.
    const within = await filteredGraph(check, session).catch(() => undefined);
    return within ? [[key, (await check.metric.measure(check.target, within.graph)).value]] : [];
  });
  return Object.fromEntries((await Promise.all(values)).flat());
}
