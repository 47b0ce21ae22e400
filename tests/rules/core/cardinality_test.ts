import assert from "node:assert/strict";
import { testRule } from "../../support/rules.ts";

const rule = (rest) => `{ from_label: A, rel_type: R, ${rest} }`;

testRule("cardinality", rule("to_label: B"), [
  {
    name: "wants exactly one by default, and counts parallel edges",
    seed: "(:A)-[:R]->(b:B), (a:A)-[:R]->(b), (a)-[:R]->(b), (:A)",
    bad: 2,
    population: 3,
    values: [0, 2],
  },
  {
    name: "ignores far ends with another label",
    seed: "(a:A)-[:R]->(:B), (a)-[:R]->(:C), (:A)-[:R]->(:C)",
    bad: 1,
    values: [0],
  },
  {
    name: "follows the direction",
    seed: "(:A)<-[:R]-(:B), (:A)-[:R]->(:B)",
    with: rule("to_label: B, direction: in"),
    bad: 1,
  },
  {
    name: "counts a self-loop once",
    seed: "(a:A)-[:R]->(a), (:B)-[:R]->(:B)",
    with: rule("to_label: A, direction: any"),
    bad: 0,
  },
  {
    name: "takes bounds and no far label",
    seed: "(:A), (a:A)-[:R]->(), (a)-[:R]->(), (a)-[:R]->(), (:A)-[:R]->()",
    with: rule("min: 1, max: 2"),
    bad: 2,
    values: [0, 3],
  },
  {
    name: "fails on a type that has vanished, and names it",
    seed: "(:A), (:B)",
    bad: 1,
    verify: ({ evidence }) => assert.match(evidence.message, /relationship type "R"/),
  },
  {
    name: "does not pass on a type that has vanished",
    seed: "(:A)",
    with: rule("max: 1"),
    error: "engine.schema_reference_missing",
  },
  {
    name: "errors on an empty far label",
    seed: "(:A)-[:R]->(:C)",
    error: "engine.schema_reference_missing",
  },
]);
