import assert from "node:assert/strict";
import { testRule } from "../../support/rules.ts";

testRule("dangling_rels", "{}", [
  {
    name: "is skipped as unsupported",
    seed: "()-[:R]->()",
    verdict: "skipped",
    verify: ({ skip_reason, expected }) =>
      assert.deepEqual([skip_reason, expected.rel_type], ["unsupported", null]),
  },
]);
