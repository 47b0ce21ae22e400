import { byCodePoint } from "../values/compare.ts";
import { isJsonMap } from "../values/json.ts";

/** JSON in the one spelling that is stored and hashed: keys sorted, and nothing but ASCII. */
export function canonicalJson(data: unknown, indent = 0): string {
  return JSON.stringify(data, sortKeys, indent).replace(
    /[\u007f-\uffff]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

function sortKeys(_: string, value: unknown): unknown {
  if (!isJsonMap(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => byCodePoint(a, b)));
}
