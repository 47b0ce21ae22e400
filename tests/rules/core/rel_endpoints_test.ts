import { testRule } from "../../support/rules.ts";

testRule("rel_endpoints", "{ rel_type: R, allowed: [{ from: A, to: B }, { from: B, to: C }] }", [
  { name: "passes one pair", seed: "(:A)-[:R]->(:B:X), (:C)", bad: 0, population: 1 },
  {
    name: "errors on a label with no members",
    seed: "(:A)-[:R]->(:B)",
    error: "engine.schema_reference_missing",
  },
  { name: "passes any pair", seed: "(:A)-[:R]->(:B)-[:R]->(:C)", bad: 0, population: 2 },
  {
    name: "fails ends from different pairs, and unlabelled ones",
    seed: "(:A)-[:R]->(:C), (:A)-[:R]->(), (:A)-[:R]->(:B)",
    bad: 2,
  },
]);
