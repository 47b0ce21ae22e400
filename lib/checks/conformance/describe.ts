import type { ZodObject } from "zod";
import type { RuleCheck } from "../../project/definitions.ts";
import { completeness } from "../../rules/core/completeness.ts";
import { type JsonMap, toJson } from "../../values/json.ts";
import type { Value } from "../../values/value.ts";
import type { Description } from "../judgement.ts";
import { storedTolerance } from "../tolerance.ts";

/** A conformance check's `name` and `expected`. A skipped one shows its rule and all its options. */
export function describeConformance(check: RuleCheck, skipped: boolean): Description {
  const { rule, options, where, tolerance } = check;
  // GraphCheck describes a skipped `completeness` as it does one that ran, and so do we.
  const asWritten = skipped && rule !== completeness;
  const expected: JsonMap = asWritten ? allOptions(check) : { ...rule.expected(options) };
  if (!asWritten) {
    // With these, a comparison of two runs can tell that the check was edited.
    const others = Object.entries(allOptions(check))
      .filter(([key, value]) => value !== null && !Object.hasOwn(expected, key));
    expected.with = Object.fromEntries(others);
  }
  if (where !== undefined) expected.where = where;
  if (tolerance) expected.tolerance = storedTolerance(tolerance);
  return { name: asWritten ? rule.name.replaceAll("_", " ") : rule.title(options), expected };
}

/** Options that GraphCheck lacks. A check that does not use them is described as it would. */
const OF_TABLES = ["table", "profile", "to_table"];

function allOptions({ rule, options }: RuleCheck): JsonMap {
  const keys = Object.keys((rule.options() as ZodObject).shape)
    .filter((key) => options[key] != null || !OF_TABLES.includes(key));
  return Object.fromEntries(
    keys.map((key) => {
      const value = (options[key] ?? null) as Value;
      return [key, typeof value === "number" && Number.isFinite(value) ? value : toJson(value)];
    }),
  );
}
