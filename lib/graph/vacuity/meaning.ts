import { valueKindOf } from "../../values/kind.ts";
import { isMap, mapValues, type Value, type ValueMap } from "../../values/value.ts";
import type { Query } from "../syntax/tree.ts";
import {
  type CypherKind,
  type DataNeed,
  keyOf,
  type MemberSet,
  type PatternStep,
  type Property,
} from "./needs.ts";

/**
 * What becomes of an expression if the data does not meet a need. If no Invoice has `total`, then
 * `i.total` is always null, and so is `i.total < 0`, while `i.total IS NULL` is always true.
 */
export interface Effect {
  need: DataNeed;
  value: Value;
  /**
   * Whether the query tests what it needs, as `i.total < 0` does. If not, it only asks whether that
   * is there, as `i.total IS NOT NULL` does, and the absence may be just what the check asserts.
   */
  tested: boolean;
}

/** What is known of an expression without reading any data. */
export interface Meaning {
  effects: Effect[];
  constant?: Value;
  kind?: CypherKind;
  /** It is the value of this property. */
  property?: Property;
  /** It is calculated from this property. */
  source?: Property;
  /** It is a node or relationship among these. */
  populations?: MemberSet[];
  /** For a list, each of its items. */
  item?: Meaning;
  /** For a map, its known entries. */
  entries?: Map<string, Meaning>;
  path?: { nodes: MemberSet[]; relationships: MemberSet[] };
  /** It is a count or a size, so comparing it with 0 only asks whether something is there. */
  counts?: boolean;
}

/** The variables at one point in a query. */
export type QueryScope = Map<string, Meaning>;

/** What is known of the rows at one point in a query. */
export interface Rows {
  scope: QueryScope;
  /** Without any of these needs there are no rows, or none from one branch of a condition. */
  emptiedBy: Effect[];
  /** There is at most one row, as after `WITH count(*) AS n`. */
  single: boolean;
}

/** A relationship in a pattern, which every row of that pattern needs. */
export interface WrittenRel {
  /** The variable at each end or, with none, that part of the pattern. */
  start: string | object;
  end: string | object;
  types: string[];
  steps: PatternStep[];
}

/** What all parts of one query share. */
export interface Context {
  params: ValueMap;
  /** Works out the rows of a subquery. */
  rowsOf(query: Query, scope: QueryScope): Rows;
  /** Every property that is read from a node or relationship. */
  propertyKeys: Set<string>;
  /** Those whose type the query tests, so that it expects values of other types. */
  typeTested: Set<string>;
  /** The relationships of each `MATCH`. */
  matches: WrittenRel[][];
  /** Without any of these, the one row passes its condition for sure, as in `WHERE n = 0`. */
  keptBy: Effect[];
}

export const NOTHING_KNOWN: Meaning = { effects: [] };

/** The meaning of a literal or a parameter. */
export function ofConstant(constant: Value): Meaning {
  if (isMap(constant)) {
    return { effects: [], entries: new Map(Object.entries(mapValues(constant, ofConstant))) };
  }
  if (Array.isArray(constant)) {
    return { effects: [], constant, kind: "list", item: anyOneOf(constant.map(ofConstant)) };
  }
  return { effects: [], constant, kind: constant === null ? undefined : valueKindOf(constant) };
}

/** What is known of a value that is one of several. */
export function anyOneOf(meanings: Meaning[]): Meaning {
  const [first] = meanings;
  if (!first) return NOTHING_KNOWN;
  return {
    effects: [],
    kind: meanings.every(({ kind }) => kind === first.kind) ? first.kind : undefined,
    populations: meanings.every((it) => it.populations)
      ? meanings.flatMap((it) => it.populations!)
      : undefined,
  };
}

/** The same effects, each with another value. */
export function becoming(value: Value, effects: Effect[]): Effect[] {
  return effects.map((effect) => ({ ...effect, value }));
}

/** The effects that make any of the expressions null. */
export function nullsOf(...meanings: Meaning[]): Effect[] {
  return distinct(meanings.flatMap((it) => it.effects).filter(({ value }) => value === null));
}

/** The effects on an expression that is used as a condition. That tests a bare property. */
export function asCondition({ effects, property }: Meaning): Effect[] {
  return property ? effects.map((effect) => ({ ...effect, tested: true })) : effects;
}

/** The effects that keep a condition from being true. */
export function blocking(condition: Meaning): Effect[] {
  return asCondition(condition).filter(({ value }) => value === null || value === false);
}

/** The value of an expression if a need is not met, if that is known. */
export function valueWithout(need: DataNeed, { effects, constant }: Meaning): Value | undefined {
  const effect = effects.find((it) => keyOf(it.need) === keyOf(need));
  return effect ? effect.value : constant;
}

/** Drops repeats, which would multiply as aliases are built on aliases. */
export function distinct(effects: Effect[]): Effect[] {
  const key = ({ need, value, tested }: Effect): string => `${keyOf(need)} ${value} ${tested}`;
  return [...new Map(effects.map((effect) => [key(effect), effect])).values()];
}
