// A claim is a condition that a sample suggests should hold of every member. It is counted as the
// `assert` that is drafted for it would be, and all claims on a label or type share one pass.

import type { Displayed } from "../graph/conditions/condition.ts";
import { variableOf, writtenCondition } from "../graph/conditions/written.ts";
import { id } from "../graph/cypher.ts";
import type { Graph } from "../graph/graph.ts";
import type { Offenders } from "../graph/offenders.ts";
import type { Population } from "../graph/population.ts";
import { type Assertion, ruleOn } from "./observation.ts";

/** The members of which a claim is false, and the check that fails on them. */
export interface Breaches {
  offenders: Offenders;
  assertion: Assertion;
}

/** Counts the members of which Cypher on `n` or `r` is not true. `shows` may list properties. */
export async function breachesOf(
  graph: Graph,
  population: Population,
  condition: string,
  shows?: string[] | Displayed,
): Promise<Breaches> {
  const { offenders } = await graph.scan({
    population,
    ok: writtenCondition(condition, population, graph.condition),
    shows: Array.isArray(shows) ? displayOf(shows) : shows,
  });
  return { offenders, assertion: ruleOn(population, "assert", { condition }) };
}

function displayOf(properties: string[]): Displayed {
  if (properties.length > 1) return { kind: "values", properties };
  return { kind: "value", property: properties[0] };
}

/** A name in a condition that people will read: in backticks only if it needs them. */
export function nameText(name: string): string {
  return /^[A-Za-z_]\w*$/.test(name) ? name : id(name).compile().text;
}

/** A member's property in such a condition: `n.total`. */
export function propertyText(population: Population, property: string): string {
  return `${variableOf(population)}.${nameText(property)}`;
}

/** True unless a condition is, so also where a value is absent or of another type. */
export function never(condition: string): string {
  return `NOT coalesce(${condition}, false)`;
}

/** True unless a condition is false, so also where a value is absent or of another type. */
export function whereKnown(condition: string): string {
  return `coalesce(${condition}, true)`;
}
