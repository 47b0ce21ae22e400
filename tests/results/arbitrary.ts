import fc from "fast-check";
import { float, toJson } from "../../lib/values/json.ts";
import { errored, failed, passed, resultsOf, skipped } from "../support/results.ts";

export const SEEDED = { seed: 20260304, numRuns: 200 };

const data = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }).map(toJson),
  fc.double().map(float),
);

const check = fc.record({
  kind: fc.constantFrom("pass", "pass", "broken", "errored", "timeout", "generated", "not_run"),
  severity: fc.constantFrom("error" as const, "warn" as const),
  suite_id: fc.constantFrom("a", "b", "客户"),
  params: fc.dictionary(fc.string({ unit: "binary" }), data, { maxKeys: 3, noNullPrototype: true }),
});

/** Runs with every mix of verdict, severity and status. */
export const anyRun = fc.array(check, { maxLength: 12 }).map((checks) =>
  resultsOf(checks.map(({ kind, ...own }, i) => {
    if (kind === "pass") return passed(`c${i}`, own);
    if (kind === "broken") return failed(`c${i}`, i + 1, own);
    if (kind === "generated" || kind === "not_run") return skipped(`c${i}`, kind);
    const code = kind === "timeout" ? "engine.timeout" : "neo4j.query_failed";
    return errored(`c${i}`, { ...own, error: { code, message: "m", fix: "f" } });
  }))
);
