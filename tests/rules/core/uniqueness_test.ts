import assert from "node:assert/strict";
import { testRule } from "../../support/rules.ts";

const of = (...values) => values.map((value) => `(:T {x: ${value}})`).join(", ");

testRule("uniqueness", "{ label: T, property: x }", [
  {
    name: "counts every member of a group, and no nulls",
    seed: of("'p'", "'p'", "'q'", "'q'", "'q'", null, null, "'r'"),
    bad: 5,
    population: 6,
    values: ["p", "p", "q", "q", "q"],
  },
  {
    name: "takes 1.0 as 1, and compares lists",
    seed: of(1, "1.0", "'1'", "[1, 2]", "[1, 2]", "[2, 1]"),
    bad: 4,
  },
  {
    name: "takes no NaN as a duplicate",
    seed: of("0.0 / 0.0", "0.0 / 0.0", "1.0 / 0.0"),
    bad: 0,
    population: 3,
  },
  {
    name: "counts the population under a constraint",
    seed: ["CREATE CONSTRAINT FOR (t:T) REQUIRE t.x IS UNIQUE", `CREATE ${of(1, 2, null)}`],
    bad: 0,
    population: 2,
  },
  {
    name: "is not settled by a constraint on more properties",
    seed: [
      "CREATE CONSTRAINT FOR (t:T) REQUIRE (t.x, t.y) IS UNIQUE",
      "CREATE (:T {x: 1, y: 1}), (:T {x: 1, y: 2})",
    ],
    bad: 2,
  },
  {
    name: "is not settled by a constraint on a type of the same name",
    seed: ["CREATE CONSTRAINT FOR ()-[t:T]-() REQUIRE t.x IS UNIQUE", `CREATE ${of(1, 1)}`],
    bad: 2,
  },
  {
    name: "takes a composite key",
    seed: "(:T {x: 1, y: 1}), (:T {x: 1, y: 1}), (:T {x: 1, y: 2}), (:T {x: 1}), (:T {x: 1})",
    with: "{ label: T, properties: [x, y] }",
    bad: 2,
    population: 3,
    values: [{ x: 1, y: 1 }, { x: 1, y: 1 }],
  },
  {
    name: "compares only within where",
    seed: "(:T {x: 1, live: true}), (:T {x: 1, live: false})",
    also: "where: n.live",
    bad: 0,
    population: 1,
  },
  {
    name: "inspects relationships",
    seed: "(a)-[:R {x: 1}]->(b), (b)-[:R {x: 1}]->(a)",
    with: "{ rel_type: R, property: x }",
    bad: 2,
  },
  {
    name: "lists up to the cap of one large group",
    seed: ["UNWIND range(1, 80) AS i CREATE (:T {x: 'same'})"],
    bad: 80,
    verify: ({ evidence }) =>
      assert.deepEqual([evidence.elements.length, evidence.truncated], [50, true]),
  },
]);
