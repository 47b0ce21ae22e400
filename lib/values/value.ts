/**
 * A value from a suite or a database, with nothing lost. An integer is a `bigint` and a float is a
 * `number`, so `1` and `1.0` stay apart. A map is a plain object.
 */
export type Value =
  | null
  | boolean
  | bigint
  | number
  | string
  | Uint8Array
  | Decimal
  | TimeValue
  | Opaque
  | GraphNode
  | GraphRel
  | GraphPath
  | Value[]
  | ValueMap;

/** Values by name. */
export interface ValueMap {
  [key: string]: Value;
}

/** An exact SQL decimal, as its digits: `-12.50`. */
export class Decimal {
  constructor(readonly text: string) {}
}

/** The kinds of {@linkcode TimeValue}, named as Cypher's constructors are. */
export type TimeType = "date" | "datetime" | "localdatetime" | "time" | "localtime" | "duration";

/**
 * A date, time or duration as ISO 8601 text, which keeps nanoseconds and zones. A `datetime` always
 * has an offset, and may have a zone after it: `2024-01-02T03:04:05.5+01:00[Europe/Paris]`.
 */
export class TimeValue {
  constructor(readonly type: TimeType, readonly text: string) {}
}

/** A value that is only compared and printed, such as a point. */
export class Opaque {
  constructor(readonly type: string, readonly text: string) {}
}

/** A node. `id` is its element id. */
export class GraphNode {
  constructor(readonly id: string, readonly labels: string[], readonly properties: ValueMap) {}
}

/** A relationship. `id`, `start` and `end` are element ids. */
export class GraphRel {
  constructor(
    readonly id: string,
    readonly type: string,
    readonly start: string,
    readonly end: string,
    readonly properties: ValueMap,
  ) {}
}

/** A path, as its nodes and relationships in order. */
export class GraphPath {
  constructor(readonly elements: (GraphNode | GraphRel)[]) {}
}

/** Whether a value is a map, and not a list or one of the classes above. */
export function isMap(value: unknown): value is ValueMap {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

/** A copy of `map` with each value changed. */
export function mapValues<T, U>(
  map: Record<string, T>,
  change: (value: T, key: string) => U,
): Record<string, U> {
  return Object.fromEntries(Object.entries(map).map(([key, value]) => [key, change(value, key)]));
}

/** A row as a map from column to value. Of two columns with one name the last wins. */
export function rowToMap(columns: readonly string[], row: readonly Value[]): ValueMap {
  return Object.fromEntries(columns.map((column, index) => [column, row[index]]));
}
