import { testRule } from "../../support/rules.ts";

const MANY = "UNWIND range(1, 20) AS i CREATE (:A)-[:R]->(:B)";

testRule("rel_direction", "{ from_label: A, rel_type: R, to_label: B }", [
  {
    name: "passes the right way, ignoring other ends",
    seed: "(:A)-[:R]->(:B), (:A)-[:R]->(:C)",
    bad: 0,
    population: 1,
  },
  {
    name: "fails the wrong way",
    seed: "(:A)-[:R]->(:B), (:B)-[:R]->(:A)",
    bad: 1,
    population: 2,
    values: [{ from: ["B"], to: ["A"] }],
  },
  {
    name: "finds a few that are backwards among many",
    seed: [MANY, "CREATE (:B)-[:R]->(:A), (:A:B)-[:R]->(:A), (:A:B)-[:R]->(:A:B)"],
    bad: 2,
    population: 23,
  },
  {
    name: "leaves out a stray beside a few that are backwards",
    seed: [MANY, "CREATE (:B)-[:R]->(:A), (:A)-[:R]->(:C), (:C)-[:R]->(:B)"],
    bad: 1,
    population: 21,
  },
  {
    name: "passes an edge that also fits the right way",
    seed: "(:A:B)-[:R]->(:A:B)",
    bad: 0,
    population: 1,
  },
  {
    name: "errors when none joins the labels",
    seed: "(:A)-[:R]->(:C)-[:R]->(:B)",
    error: "engine.nothing_examined",
  },
  {
    name: "errors on a type with no members",
    seed: "(:A)-[:S]->(:B)",
    error: "engine.schema_reference_missing",
  },
]);
