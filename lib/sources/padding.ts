import type { ColumnNames } from "./source.ts";

/** Marks the columns of a result that the database pads with spaces. */
export function withPadded(names: string[], padded: { name: string }[]): ColumnNames {
  if (padded.length === 0) return names;
  return Object.assign([...names], { padded: padded.map(({ name }) => name) });
}
