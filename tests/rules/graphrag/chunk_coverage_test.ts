import assert from "node:assert/strict";
import { testRule } from "../../support/rules.ts";
import { model } from "./model.ts";

const HALF = "(:Chunk)-[:NAMES]->(:Entity), (:Chunk)-[:NAMES]->()";

testRule("chunk_coverage", model(), [
  { name: "fails below the default threshold", seed: HALF, bad: 1, population: 2 },
  {
    name: "passes exactly at the threshold",
    seed: HALF,
    with: model("threshold: 0.5"),
    verdict: "pass",
    verify: ({ measured }) =>
      assert.deepEqual(measured, {
        population: 2,
        violations: 1,
        coverage: 0.5,
        conforming_count: 1,
        violation_count: 1,
      }),
  },
  { name: "errors with no chunks", seed: "(:Entity)", error: "engine.schema_reference_missing" },
]);
