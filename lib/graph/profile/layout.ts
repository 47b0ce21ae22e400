// A layout is the keys of a member with the type under each. A profile counts members by layout.

import { byCodePoint } from "../../values/compare.ts";
import { isNameable } from "../conditions/types.ts";
import { allOf, type Cypher, cypher, id, raw } from "../cypher.ts";
import { addTo } from "../measure/totals.ts";
import { type Extent, type Extents, isWithin } from "./extents.ts";

/** A property of a label or type. */
export interface PropertyProfile {
  name: string;
  /** How many members have it. */
  count: number;
  /** How many hold each type, such as `STRING` or `LIST<FLOAT>`. The commonest is first. */
  types: Record<string, number>;
}

/** The members of a label or type that one read saw, and their properties. */
export interface SeenMembers {
  count: number;
  /** How many of them had no property at all. */
  bare: number;
  properties: PropertyProfile[];
  /** Only of the properties that were measured. */
  extents: Extents;
}

/** The keys of a member, and the type under each as `valueType()` spells it. */
export type Layout = [keys: string[], types: string[]];

/** The two parts of the layout of the map `p`. */
export const LAYOUT: Cypher = raw("keys(p), [key IN keys(p) | valueType(p[key])]");

/** What naming the layout of a member costs, in property reads. */
export const LAYOUT_COST = 10;

const MAX_TESTED_KEYS = 64;

/** Whether {@linkcode hasLayout} can test for a layout. */
export function isTestable([keys, types]: Layout): boolean {
  return keys.length <= MAX_TESTED_KEYS && types.every((it) => /^[A-Z\d <>()]+$/.test(it));
}

/** True only if the map `p` has this layout, and its values under some keys lie in these extents. */
export function hasLayout([keys, types]: Layout, extents?: Map<string, Extent>): Cypher {
  const tests = keys.map((key, index) => {
    const value = cypher`p.${id(key)}`;
    const extent = extents?.get(key);
    const type = types[index];
    return extent ? isWithin(value, storedType(type), extent) : hasType(value, type);
  });
  return allOf([cypher`size(keys(p)) = ${raw(keys.length)}`, ...tests]);
}

function hasType(value: Cypher, type: string): Cypher {
  if (!isNameable(type)) return cypher`valueType(${value}) = ${type}`;
  const test = cypher`${value} IS :: ${raw(type)}`;
  // An empty list fits every type of list.
  return /^LIST<(?!NOTHING)/.test(type) ? cypher`${test} AND ${value} <> []` : test;
}

/** A type as a profile names it: `LIST<FLOAT>` for `LIST<FLOAT NOT NULL> NOT NULL`. */
export function storedType(type: string): string {
  return type.replaceAll(" NOT NULL", "");
}

/** Adds up layouts to the count of each type under each key. */
export class LayoutTally {
  members = 0;
  #bare = 0;
  #counts = new Map<string, Map<string, number>>();
  #extents: Extents = new Map();

  /** Adds members, whose values under some keys lie in these extents. */
  add([keys, types]: Layout, count: number, extents?: Map<string, Extent>): void {
    this.members += count;
    if (keys.length === 0) this.#bare += count;
    keys.forEach((key, index) => {
      const type = storedType(types[index]);
      addTo(this.#counts.getOrInsertComputed(key, () => new Map()), type, count);
      const extent = extents?.get(key);
      if (extent) this.#widen(key, type, extent);
    });
  }

  finish(): SeenMembers {
    const byName = [...this.#counts].sort(([a], [b]) => byCodePoint(a, b));
    const properties = byName.map(([name, byType]) => {
      const commonestFirst = [...byType].sort((a, b) => b[1] - a[1] || byCodePoint(a[0], b[0]));
      const count = byType.values().reduce((sum, count) => sum + count, 0);
      return { name, count, types: Object.fromEntries(commonestFirst) };
    });
    return { count: this.members, bare: this.#bare, properties, extents: this.#extents };
  }

  #widen(key: string, type: string, extent: Extent): void {
    const byType = this.#extents.getOrInsertComputed(key, () => new Map());
    const { min, max } = byType.get(type) ?? extent;
    byType.set(type, { min: Math.min(min, extent.min), max: Math.max(max, extent.max) });
  }
}
