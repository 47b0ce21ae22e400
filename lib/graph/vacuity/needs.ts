import type { ValueKind } from "../../values/kind.ts";

/** Some of the nodes or relationships of a graph. */
export interface MemberSet {
  kind: "node" | "rel";
  /** Labels that each node has, or the one type. With none, any. */
  names: string[];
  /** For nodes with no label: they are at this end of relationships of this type. */
  endOf?: { type: string; end: "start" | "end" | "either" };
}

/** A property, read from members of any one of `populations`. */
export interface Property {
  populations: MemberSet[];
  key: string;
}

/** One relationship of a pattern. Each end has alternatives, as `Labels` has. */
export interface PatternStep {
  from: string[][];
  types: string[];
  to: string[][];
  directed: boolean;
}

/** The kinds of value that can be compared with one another. */
export type CypherKind = ValueKind | "point";

/** Something that the data must have if a condition is ever to hold. */
export type DataNeed =
  | { is: "property"; property: Property }
  | { is: "kind"; property: Property; kinds: CypherKind[]; operator: string }
  | { is: "same kind"; properties: [Property, Property] }
  /** `isJoined` says that the same rows need another relationship as well. */
  | { is: "step"; step: PatternStep; onlyIfReversed?: boolean; isJoined?: boolean }
  /** No data can meet it: the query itself compares values of these kinds. */
  | { is: "impossible"; kinds: [CypherKind, CypherKind] };

/** Equal for needs, or parts of them, that mean the same. */
export function keyOf(part: DataNeed | Property | PatternStep | MemberSet): string {
  return JSON.stringify(part);
}

/** The step with its arrow turned round. */
export function reversedStep(step: PatternStep): PatternStep {
  return { ...step, from: step.to, to: step.from };
}
