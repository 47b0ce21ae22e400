import type { Plan } from "neo4j-driver";

// `NodeIndexSeekByRange`, `DirectedRelationshipIndexScan` and the like. A subquery starts at `Argument`.
const NARROW_START = /Index|^Argument/;

/** Every operator of a plan. */
export function* operators(plan: Plan): Generator<Plan> {
  yield plan;
  for (const child of plan.children) yield* operators(child);
}

/** Whether a plan finds its rows in indexes of properties, and goes through no whole label or type. */
export function startsAtIndex(plan: Plan): boolean {
  return operators(plan)
    .filter(({ children }) => children.length === 0)
    .every(({ operatorType }) => NARROW_START.test(operatorType));
}
