/** A point in time, with the Cypher type that it is stored as. */
export interface Time {
  type: "date" | "datetime" | "localdatetime";
  /** Milliseconds since 1970, in UTC. */
  ms: number;
}

/** A property's value. An integer is a `bigint`, and a float is a `number`. */
export type Stored = string | boolean | bigint | number | Time | Stored[];

/** A member's properties. One that is absent has no entry. */
export type Properties = Readonly<Record<string, Stored>>;

/** A node. Its `id` tells it apart between versions, and is not stored. */
export interface SnapshotNode {
  readonly id: string;
  readonly labels: readonly string[];
  readonly properties: Properties;
}

/** A relationship between the nodes whose ids are `from` and `to`. */
export interface SnapshotRelationship {
  readonly id: string;
  readonly type: string;
  readonly from: string;
  readonly to: string;
  readonly properties: Properties;
}

/** A node or a relationship. */
export type Member = SnapshotNode | SnapshotRelationship;

/** A uniqueness constraint on one property of a label. */
export interface Constraint {
  readonly label: string;
  readonly unique: string;
}

/** A whole graph in memory, with members in the order of loading. Snapshots share members. */
export interface Snapshot {
  readonly nodes: readonly SnapshotNode[];
  readonly relationships: readonly SnapshotRelationship[];
  readonly constraints: readonly Constraint[];
}

/** A graph with nothing in it. */
export const EMPTY: Snapshot = { nodes: [], relationships: [], constraints: [] };

/** Whether a value is a point in time. */
export function isTime(value: Stored | undefined): value is Time {
  return typeof value === "object" && !Array.isArray(value);
}
