/** The `type` of `property_type` that a stored type belongs to. `1` beside `1.5` is no defect. */
export function familyOf(stored: string): string {
  if (stored === "INTEGER" || stored === "FLOAT") return "number";
  return stored.replace(/^(ZONED|LOCAL) |<.*/g, "").toLowerCase();
}
