import type { SchemaEntry } from "../../graph/catalog.ts";
import type { StoredDefinition } from "../../results/baseline/baseline.ts";
import { byCodePoint } from "../../values/compare.ts";

/** Constraints or indexes as a baseline holds them. */
export function storedDefinitions(entries: SchemaEntry[]): StoredDefinition[] {
  return entries.toSorted((a, b) => byCodePoint(a.name, b.name))
    .map(({ name, type, labelsOrTypes, properties }) => (
      { name, type, labels_or_types: labelsOrTypes, properties }
    ));
}
