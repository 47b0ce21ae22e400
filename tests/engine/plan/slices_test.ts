import assert from "node:assert/strict";
import { sliceCounts, SLICING } from "../../../lib/engine/plan/slices.ts";

const M = 1_000_000;

for (
  const [name, costs, others, workers, counts] of [
    ["a lone long scan is shared by every worker", [9 * M], [], 4, [4]],
    ["a short scan stays whole", [1000], [], 4, [1]],
    [
      "a long scan stays whole when the other work fills the other worker",
      [9 * M, 5 * M],
      [2 * M, M],
      2,
      [1, 1],
    ],
    ["three like scans are split for two workers", [M, M, M], [], 2, [2, 2, 2]],
    ["one worker splits nothing", [9 * M], [], 1, [1]],
  ]
) {
  Deno.test(name, () => assert.deepEqual(sliceCounts(costs, others, workers, SLICING), counts));
}
