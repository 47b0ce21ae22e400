import type { Offenders } from "../graph/offenders.ts";
import type { Population } from "../graph/population.ts";
import type { ValueMap } from "../values/value.ts";
import type { FindingKind } from "./kinds.ts";

/** How many examples a finding has at most. */
export const EXAMPLES = 3;

/** Something that looks wrong. */
export interface Defect {
  kind: FindingKind;
  /** Their count is exact. `found`, or else `query`, gives the examples. */
  offenders: Offenders;
  /** For each example of a variant, the spelling that most members have. */
  usual?: Offenders["found"];
  /** How many members were examined. */
  population: number;
  /** How many of those its check examines, if it passes over the values of other types. */
  checked?: number;
  /** What the offenders do, after "3 of 40 nodes". It holds no stored value but a placeholder. */
  complaint: string;
  /** It may well be right as it is. It is shown only with `--all`, and nothing is drafted for it. */
  doubtful?: boolean;
  /** Set if only what most members do makes it a defect, though its kind is otherwise sure. */
  byHabit?: boolean;
}

/**
 * What a drafted check says: a rule with its options, or else a query that should return nothing.
 * The draft writes a rule as a line of its model where there is one for it, as `min` is for
 * `value_range`. A rule on a property's values then leaves out those of another type, and those
 * that a `value_not_in_set` on that property forbids, so a defect's count must leave them out too.
 */
export type Assertion =
  | { check: string; with: ValueMap; where?: string; allow_empty?: true; severity?: "warn" }
  | { question: string; query: string; expect: { empty: true } };

/** Something that a scan saw, and the check that follows from it. */
export interface Observation {
  population: Population;
  property?: string;
  /** Names an `assert`, or ends the id of a check outside the model: `ends-after-start`. */
  topic: string;
  /** It fails with exactly the defect's count. Without one, nothing is drafted. */
  assertion?: Assertion;
  /** A defect that the check keeps out, or else the reason to expect that it goes on holding. */
  basis: Defect | string;
}

/** A label or type as options and findings name it. */
export function populationKey({ kind, name }: Population): Record<string, string> {
  return name === undefined ? {} : { [kind === "node" ? "label" : "rel_type"]: name };
}

/** A rule on a label or type. */
export function ruleOn(population: Population, check: string, options: ValueMap): Assertion {
  return { check, with: { ...populationKey(population), ...options } };
}
