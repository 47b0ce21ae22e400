import assert from "node:assert/strict";
import { testRule } from "../../support/rules.ts";

testRule("count", "{ label: T, min: 1, max: 2 }", [
  { name: "includes its bounds", seed: "(:T), (:T)", bad: 0, population: 2 },
  {
    name: "fails too many",
    seed: "(:T), (:T), (:T)",
    bad: 1,
    verify: ({ evidence }) => assert.match(evidence.message, /between 1 and 2, but found 3/),
  },
  { name: "counts an empty label as 0", seed: [], bad: 1, population: 0 },
  {
    name: "passes an empty type that should be empty",
    seed: "(:T)",
    with: "{ rel_type: GONE, max: 0 }",
    bad: 0,
  },
  {
    name: "counts within where",
    seed: "(:T {x: 1}), (:T {x: 2}), (:T {x: 3}), (:T)",
    also: "where: n.x > 2",
    bad: 0,
    population: 1,
  },
]);
