import { isJsonMap, type Json, type JsonMap } from "../values/json.ts";
import type { CheckResult } from "./results.ts";

// What is left of a masked value, or the mark on a cut one: many offenders can share either.
const INEXACT = /^[^\p{L}\p{N}]*x(?:x|[^\p{L}\p{N}])*$|… \([\d,]+ characters\)$/u;

/** A check's offenders or waivers. A redacted result, or one from GraphCheck, has neither. */
export function measuredList({ measured }: CheckResult, name: "offenders" | "waivers"): JsonMap[] {
  const list = measured?.[name];
  return Array.isArray(list) ? list.filter(isJsonMap) : [];
}

/** Whether shown data tells one value from another: it is not absent, masked or cut. */
export function isExact(shown: Json): boolean {
  if (typeof shown === "string") return !INEXACT.test(shown);
  if (!isJsonMap(shown) && !Array.isArray(shown)) return shown !== null;
  const parts = Object.values(shown);
  return parts.length > 0 && parts.every(isExact);
}
