import { byCodePoint } from "../values/compare.ts";
import { isJsonMap } from "../values/json.ts";

/** JSON in the one spelling that is stored and hashed: keys sorted, and nothing but ASCII. */
export function canonicalJson(data: unknown, indent = 0): string {
  return JSON.stringify(sorted(data), null, indent).replace(
    /[\u007f-\uffff]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

// A replacer function would do, but takes JSON.stringify off its fast path.
function sorted(value: unknown): unknown {
  if (typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(sorted);
  if (!isJsonMap(value)) return value;
  return Object.fromEntries(
    Object.keys(value).sort(byCodePoint).map((key) => [key, sorted(value[key])]),
  );
}
