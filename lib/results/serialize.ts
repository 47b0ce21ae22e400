import { float } from "../values/json.ts";
import { canonicalJson } from "./canonical.ts";
import type { CheckResult, Results, Target } from "./results.ts";

/** The text of a results.json. */
export function serializeResults(results: Results): string {
  return `${canonicalJson(storedForm(results), 2)}\n`;
}

/** The data of a results.json. A result that was read keeps the keys of its own version. */
export function storedForm(results: Results): object {
  const version = results.schema_version;
  const { status, target, ...rest } = results.run;
  const run = {
    ...rest,
    [version === "2.0" ? "run_status" : "status"]: status,
    target: target && storedTarget(target, version),
  };
  return { ...results, run, checks: results.checks.map(storedCheck) };
}

function storedTarget(target: Target, version: Results["schema_version"]): object {
  const { labels: _labels, relationship_types: _types, nodes, relationships, ...first } = target;
  if (version === "1.0") return first;
  return version === "1.1" ? { ...first, nodes, relationships } : target;
}

function storedCheck(check: CheckResult): object {
  if (!check.estimate) return check;
  const { confidence, ci } = check.estimate;
  const floats = { confidence: float(confidence), ci: ci && ci.map(float) };
  return { ...check, estimate: { ...check.estimate, ...floats } };
}
