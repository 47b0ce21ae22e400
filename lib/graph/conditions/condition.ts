// What a rule says of one member, as data. `render.ts` writes it as Cypher, `analysis.ts` works out
// what it reads, costs and implies, and `rewrite.ts` finds cheaper forms for scans.

import type { TimeValue, Value } from "../../values/value.ts";
import type { Cypher } from "../cypher.ts";
import type { DegreeOptions } from "./links.ts";

/** The types of single values. A `number` is an integer or a float. */
export const SCALAR_TYPES = [
  "string",
  "integer",
  "float",
  "number",
  "boolean",
  "date",
  "datetime",
  "time",
  "duration",
  "point",
] as const;

/** The type of a single value. */
export type ScalarType = typeof SCALAR_TYPES[number];

/** The type of a stored value. */
export type StoredType = ScalarType | "uuid" | "vector" | "list" | `list<${ScalarType}>`;

/** Every type that {@linkcode hasType} can ask for. */
export const STORED_TYPES: readonly StoredType[] = [
  ...SCALAR_TYPES,
  "uuid",
  "vector",
  "list",
  ...SCALAR_TYPES.map((type) => `list<${type}>` as const),
];

/** An inclusive range. Either end may be open. */
export interface Interval<T = number> {
  min?: T | null;
  max?: T | null;
}

/** A bound that moves with the clock. */
export type ClockWord = "now" | "today";

/** Bounds on dates and datetimes. `timezone` is the zone of days, and of whatever has none. */
export interface TimeRange extends Interval<ClockWord | TimeValue> {
  timezone: string;
}

/** Cypher of a rule's own. `write` gets the value of each property in `reads`, in that order. */
export interface RawCypher {
  kind: "raw";
  reads: string[];
  write(...values: Cypher[]): Cypher;
}

/** What the tree cannot work out about raw Cypher. */
export interface RawHints {
  /** Its cost, where that of a comparison is 1. */
  cost?: number;
  /** A faster form for scans. It must be true for exactly the same members. */
  faster?(...values: Cypher[]): Cypher;
  /** If a user wrote it, the names in it. A scan gives none of them to a variable of its own. */
  names?: string[];
  /** If it says that its one property lies in this range, it can be written as SQL too. */
  timeRange?: TimeRange;
}

/** A condition on a node's relationships: that it has some, or a number within bounds. */
export type LinkCondition =
  & ({ kind: "linked" } | ({ kind: "degree" } & Interval))
  & {
    links: DegreeOptions;
    /** Lets a scan ignore `links.to_label`. Whoever sets it must answer for the difference. */
    scansStoredDegree?: boolean;
  };

/** That one property is not before another. */
export interface Ordered {
  kind: "ordered";
  start: string;
  end: string;
  /**
   * - `stored`: numbers and times compare, zoned ones as instants. Text is never in order.
   * - `parsed`: the same, but ISO 8601 text is the time that it spells.
   * - `plain`: as `stored`, but may miss one instant written in two zones. Only rewrites use it.
   * - `bare`: as `plain`, but two texts compare by their letters. Only rewrites use it.
   */
  compare: "stored" | "parsed" | "plain" | "bare";
}

/**
 * A statement about one member. As in Cypher and SQL it is true, false or unknown, and `not` leaves
 * unknown as it is. `present` and `type` are false of a missing value; `in`, `range` and `matches`
 * are unknown.
 */
export type Condition =
  | { kind: "present"; property: string }
  | { kind: "type"; property: string; type: StoredType }
  | { kind: "in"; property: string; values: Value[] }
  /** As `in`, but unknown where that is false. Only rewrites use it. */
  | { kind: "inWords"; property: string; words: string[] }
  | ({ kind: "range"; property: string } & Interval<Value>)
  | { kind: "matches"; property: string; regex: string }
  /** `expectsLists` changes no answer. It keeps a scan from trying a single value first. */
  | { kind: "eachItem"; property: string; condition: Condition; expectsLists?: boolean }
  | Ordered
  | LinkCondition
  | { kind: "label"; label: string }
  | { kind: "ends"; from: string; to: string }
  | { kind: "and" | "or"; conditions: Condition[] }
  | { kind: "not"; condition: Condition }
  | (RawCypher & RawHints);

/** What to show for an offender. Only a `value` is masked as its property would be. */
export type Displayed =
  | { kind: "value"; property: string }
  /** A map from each property to its value. */
  | { kind: "values"; properties: string[] }
  /** The value, with the name of its type beside it. */
  | { kind: "type"; property: string }
  | { kind: "degree"; links: DegreeOptions }
  | { kind: "labels" }
  | { kind: "endLabels" }
  | RawCypher;

/** The member has the property. That fetches no value, which may be as large as an embedding. */
export function present(property: string): Condition {
  return { kind: "present", property };
}

/** The value is stored with the type. */
export function hasType(property: string, type: StoredType): Condition {
  return { kind: "type", property, type };
}

/** The value equals one of `values`, of which there is at least one. Here NaN equals NaN. */
export function isIn(property: string, values: Value[]): Condition {
  return { kind: "in", property, values };
}

/** The value lies within the bounds, of which there is at least one. */
export function inRange(property: string, { min, max }: Interval<Value>): Condition {
  return { kind: "range", property, min, max };
}

/** The value is text that a Java regex matches whole. */
export function matchesRegex(property: string, regex: string): Condition {
  return { kind: "matches", property, regex };
}

/**
 * `condition` holds with each item of a list in place of the property's value. A single value is a
 * list of one, and an empty list is good: `eachItem("tags", isIn("tags", ["new", "used"]))`.
 */
export function eachItem(property: string, condition: Condition): Condition {
  return { kind: "eachItem", property, condition };
}

/** The value of `end` is not before that of `start`. */
export function ordered(start: string, end: string, compare: "stored" | "parsed"): Condition {
  return { kind: "ordered", start, end, compare };
}

/** The node has at least one such relationship. */
export function linked(links: DegreeOptions): LinkCondition {
  return { kind: "linked", links };
}

/** The number of such relationships lies within the bounds. */
export function degreeWithin(links: DegreeOptions, { min, max }: Interval): LinkCondition {
  return { kind: "degree", links, min, max };
}

/** The node has the label. */
export function hasLabel(label: string): Condition {
  return { kind: "label", label };
}

/** The relationship runs from a node with one label to a node with another. */
export function joins(from: string, to: string): Condition {
  return { kind: "ends", from, to };
}

/** Every condition is true. */
export function and(...conditions: Condition[]): Condition {
  return { kind: "and", conditions };
}

/** At least one condition is true. */
export function or(...conditions: Condition[]): Condition {
  return { kind: "or", conditions };
}

/** The condition is false. */
export function not(condition: Condition): Condition {
  return { kind: "not", condition };
}

/**
 * A condition that the tree lacks, written in Cypher:
 * ``rawCondition(["size"], (size) => cypher`${size} % 2 = 0`)``. It may name the member as `n` or `r`.
 */
export function rawCondition(
  reads: string[],
  write: RawCypher["write"],
  hints: RawHints = {},
): Condition {
  return { kind: "raw", reads, write, ...hints };
}
