import { isJsonMap, type JsonMap } from "../values/json.ts";
import type { CheckResult } from "./results.ts";

/** A check's offenders or waivers. A redacted result, or one from GraphCheck, has neither. */
export function measuredList({ measured }: CheckResult, name: "offenders" | "waivers"): JsonMap[] {
  const list = measured?.[name];
  return Array.isArray(list) ? list.filter(isJsonMap) : [];
}
