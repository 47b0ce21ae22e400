// How much a draft must have seen before it requires something. What has held for a few hundred
// members is often broken by the next good load, so the anomalies check watches that instead.

import type { Defect } from "../observation.ts";

/** How many members must agree before each kind of habit is drafted. */
export const ENOUGH = {
  /** That a property is always there. */
  present: 10_000,
  /** That each node has a relationship. */
  linked: 1_000,
  /** That a property other than the key is unique. */
  unique: 1_000,
  /** That numbers are whole, text has a form, or relationships are single. */
  pattern: 100,
  /** That one label always comes with another, or a type joins one pair of labels. */
  structure: 10,
} as const;

/** A gap in more than this share of members is part of how the data comes. */
const COMMON_GAP_SHARE = 0.02;
/** A gap with more members than this, and more than this share, gains one with most loads. */
const WIDE_GAP = { count: 20, share: 0.001 };

/** Whether so many lack a property or a relationship that new members will lack it too. */
export function isRoutineGap(kind: Defect["kind"], count: number, population: number): boolean {
  if (kind !== "missing" && kind !== "orphans") return false;
  const share = count / population;
  return share > COMMON_GAP_SHARE || (count > WIDE_GAP.count && share > WIDE_GAP.share);
}
