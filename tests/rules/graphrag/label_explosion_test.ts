import assert from "node:assert/strict";
import { testRule } from "../../support/rules.ts";

const BASE = "UNWIND range(1, 25) AS i CREATE (:A)-[:R]->(:B)";

testRule("label_explosion", "{}", [
  { name: "passes a clean graph", seed: [BASE], bad: 0, population: 3 },
  { name: "passes a small graph", seed: "(:Only)", bad: 0, population: 0 },
  {
    name: "ignores a label that only an index keeps listed",
    seed: [BASE, "CREATE INDEX FOR (n:Gone) ON n.id"],
    bad: 0,
  },
  {
    name: "finds rare labels and types, each with a node",
    seed: [BASE, "CREATE (:`Odd one`), (:A)-[:ONCE]->(:Twice), (:Twice)"],
    bad: 2,
    population: 6,
    values: ["ONCE", "Odd one"],
    verify: ({ measured }) =>
      assert.deepEqual(measured.findings, [
        { item_kind: "label", name: "Odd one", count: 1 },
        { item_kind: "relationship_type", name: "ONCE", count: 1 },
      ]),
  },
  {
    name: "takes a threshold and a least size",
    seed: "(:X:Y), (:X:Y)",
    with: "{ threshold: 2, min_population: 2 }",
    bad: 2,
  },
  {
    name: "counts a label for every node",
    seed: ["UNWIND range(1, 120) AS i CREATE (n) SET n:$('L' + toString(i))"],
    bad: 120,
    verify: ({ measured }) =>
      assert.deepEqual([measured.findings.length, measured.offenders.length], [100, 50]),
  },
]);
