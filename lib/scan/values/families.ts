import type { PropertyProfile } from "../../graph/profile/layout.ts";

/** The `type` of `property_type` that a stored type belongs to. `1` beside `1.5` is no defect. */
export function familyOf(stored: string): string {
  if (stored === "INTEGER" || stored === "FLOAT") return "number";
  return stored.replace(/^(ZONED|LOCAL) |<.*/g, "").toLowerCase();
}

/** How many of a property's values belong to a family. */
export function countOfFamily({ types }: PropertyProfile, family: string): number {
  return Object.entries(types).filter(([stored]) => familyOf(stored) === family)
    .reduce((sum, [, count]) => sum + count, 0);
}
