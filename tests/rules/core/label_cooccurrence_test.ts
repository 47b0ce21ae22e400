import { testRule } from "../../support/rules.ts";

testRule("label_cooccurrence", "{ label_a: A, label_b: B }", [
  { name: "passes separate labels", seed: "(:A), (:B), (:C)", bad: 0, population: 2 },
  { name: "counts a node with both once", seed: "(:A:B), (:A), (:A), (:B)", bad: 1, population: 4 },
  {
    name: "keeps to where",
    seed: "(:A:B {x: 1}), (:A:B {x: 2}), (:B {x: 2}), (:A {x: 1})",
    also: "where: n.x = 2",
    bad: 1,
    population: 2,
  },
  { name: "errors on a misspelt label", seed: "(:A)", error: "engine.schema_reference_missing" },
]);
