import type { DatabaseRef } from "../database.ts";

/** The version that we write. 2.0 lacks its last three keys, and 1.0 and 1.1 are GraphCheck's. */
export const BASELINE_VERSION = "2.1";

/** A value is common if this many members and this share of them have it. So many are kept. */
export const COMMON_VALUES = { count: 3, share: 0.01, kept: 20 };

/** How many counters a sketch has. */
export const SKETCH_SIZE = 32;

/** How many quantiles stand for a distribution. */
export const SPREAD_POINTS = 40;

/** A property of a label or type. */
export interface StoredProperty {
  name: string;
  /** How many members have it. In a rounded baseline, this gives back the stored percentage. */
  count: number;
  /** How many hold each type. A rounded baseline has the type of one node, or none. */
  types: Record<string, number>;
}

/** A label or relationship type. */
export interface StoredPopulation {
  name: string;
  count: number;
  properties: StoredProperty[];
}

/** Degree by quantile: `p50`, `p95` and `max`. */
export type StoredQuantiles = Record<string, number>;

/** The degrees of a label, a type or a pair of them, in each direction that has any. */
export interface StoredDegrees {
  label: string | null;
  type: string | null;
  out?: StoredQuantiles;
  in?: StoredQuantiles;
  both?: StoredQuantiles;
}

/** A constraint or index. */
export interface StoredDefinition {
  name: string;
  type: string;
  labels_or_types: string[];
  properties: string[];
}

/** Evenly spaced quantiles of a distribution, in ascending order. */
export type Spread = number[];

/** The degrees of the nodes of a label that have a relationship of a type in one direction. */
export interface StoredLinks {
  label: string;
  type: string;
  direction: "out" | "in";
  /** How many nodes the label has, and how many of them have such a relationship. */
  nodes: number;
  linked: number;
  spread: Spread;
}

/** What a value can be like. Each is counted. */
export const TRAITS = [
  "default",
  "garbled",
  "escaped",
  "wrapped",
  "point_zero",
  "padded",
  "upper",
  "lower",
  "digit",
  "space",
  "comma",
] as const;

/** One of the {@linkcode TRAITS}. */
export type Trait = typeof TRAITS[number];

/** What the values of one property were like in a sample. It holds no personal value. */
export interface ValueSummary {
  name: string;
  /** How many of the sampled members have it. */
  count: number;
  /** The values that repeat, commonest first, as they are shown. One that is withheld is null. */
  common: [shown: string | null, count: number][];
  traits: Partial<Record<Trait, number>>;
  /** Rounded. Also of text that spells a number. */
  numbers?: Spread;
  /** In seconds since 1970, rounded. Also of text that spells a date. */
  times?: Spread;
  /** Of text, or of lists. */
  lengths?: Spread;
  longest?: number;
  lists?: true;
  /** Whether later loads bring other and higher values, as with an id or a batch's number. */
  serial?: true;
  /** Whether nearly every member has a value of its own, so that its sketch counts members. */
  identifying?: true;
  /** Of a property with many different values: counters that show how many of them changed. */
  sketch?: number[];
  /** Of the same properties: how many different values there are. */
  different?: number;
}

/** Some members of a label or type. */
export interface SampleSummary {
  size: number;
  properties: ValueSummary[];
  /** Of a whole sample: how many members equal an earlier one, but for ids and stamps of a load. */
  copies?: number;
}

/** What was sampled of a label or type. */
export interface StoredSample {
  kind: "node" | "rel";
  name: string;
  /** The other labels that its nodes most often have. */
  overlaps: string[];
  whole: SampleSummary;
  /** The members that were written last, if there are many. */
  newest?: SampleSummary;
}

/** A baseline as we write it. */
export interface BaselineFile {
  schema_version: string;
  generated_at: string;
  graphcheck_version: string;
  database: DatabaseRef;
  nodes: number;
  relationships: number;
  labels: StoredPopulation[];
  relationship_types: StoredPopulation[];
  patterns: { from: string | null; type: string; to: string | null; count: number }[];
  degrees: StoredDegrees[];
  constraints: StoredDefinition[];
  indexes: StoredDefinition[];
  links?: StoredLinks[];
  samples?: StoredSample[];
  /** The values of the project's drift checks that have a `where`, by a digest of what they measure. */
  filtered?: Record<string, number>;
}

/** The shape of a graph at one time, read from any version. */
export interface Baseline extends BaselineFile {
  /** True of 1.0 and 1.1, which keep coverage to two decimals and know no patterns. */
  rounded: boolean;
  /** Why some of it is missing, if it is. */
  partialReason: string | null;
}

/** The percentage of a population's members that have a property, to two decimals if `rounded`. */
export function coveragePercent(count: number, members: number, rounded: boolean): number {
  const percent = members === 0 ? 0 : 100 * count / members;
  return rounded ? +percent.toFixed(2) : percent;
}

/** How long before `now` a baseline was taken, in milliseconds. */
export function ageOf({ generated_at }: Baseline, now: Date): number {
  return Math.max(0, now.getTime() - Date.parse(generated_at));
}
