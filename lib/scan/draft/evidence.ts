// How much a draft must have seen before it requires something. What has held for a few hundred
// members is often broken by the next good load, so the anomalies check watches that instead.

import type { FindingKind } from "../kinds.ts";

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

/** A lapse in more than this share of members is part of how the data comes. */
const COMMON_SHARE = 0.02;
/** A lapse in more members than this, and in more than this share, gains one with most loads. */
const WIDE = { gaps: 20, slips: 5, share: 0.001 };
/** Untidiness in more than this share of members is the loader's, and one change ends it. */
const BY_LOADER = 0.9;

const GAPS: FindingKind[] = ["missing", "orphans"];
/** What people bring about as they type, one member at a time. */
const SLIPS: FindingKind[] = ["whitespace", "same_thing"];
/** How a source writes its values. Where it is common, new members are written the same way. */
const CONVENTIONS: FindingKind[] = [
  "placeholder",
  "list_items",
  "number_as_text",
  "date_as_text",
  "code_as_number",
  "list_as_text",
  "case_variants",
  "spelling_variants",
];

/** Whether so many members have a gap, a slip or a convention that good loads will bring more. */
export function isRoutine(kind: FindingKind, count: number, population: number): boolean {
  const share = count / population;
  if (CONVENTIONS.includes(kind)) return count > WIDE.gaps && share > COMMON_SHARE;
  if (SLIPS.includes(kind)) return count > WIDE.slips && share > WIDE.share && share < BY_LOADER;
  if (!GAPS.includes(kind)) return false;
  // So few members would not show that a thing is required even if all of them had it.
  if (population < ENOUGH.linked) return true;
  return share > COMMON_SHARE || (count > WIDE.gaps && share > WIDE.share);
}
