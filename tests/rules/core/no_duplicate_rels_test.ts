import assert from "node:assert/strict";
import { testRule } from "../../support/rules.ts";

testRule("no_duplicate_rels", "{ rel_type: R }", [
  {
    name: "passes opposite edges and other types",
    seed: "(a)-[:R]->(b), (b)-[:R]->(a), (a)-[:S]->(b)",
    bad: 0,
    population: 2,
  },
  {
    name: "counts every parallel edge, naming both ends",
    seed: "(a:A {id: 1})-[:R]->(b:B {id: 2}), (a)-[:R {x: 1}]->(b), (a)-[:R]->(b)",
    bad: 3,
    verify: ({ measured }) =>
      assert.deepEqual(
        measured.offenders.map(({ key }) => key),
        Array(3).fill({ from: { id: 1 }, to: { id: 2 } }),
      ),
  },
  {
    name: "compares properties, two absent ones being equal",
    seed: "(a)-[:R {x: 1}]->(b), (a)-[:R {x: 2}]->(b), (a)-[:R]->(b), (a)-[:R]->(b), (a)-[:R]->(b)",
    with: "{ rel_type: R, properties: [x] }",
    bad: 3,
    values: Array(3).fill({ x: null }),
  },
]);
