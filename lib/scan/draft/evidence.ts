// How much a draft must have seen before it requires something. What has held for a few hundred
// members is often broken by the next good load, so the anomalies check watches that instead.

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
