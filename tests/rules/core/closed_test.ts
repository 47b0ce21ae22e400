import assert from "node:assert/strict";
import { testRuleEverywhere } from "../../tables/rule_cases.ts";

testRuleEverywhere("closed", "{ label: T, properties: [id, email, unused] }", [
  { name: "passes when a named property is absent", rows: [{ id: 1n }, {}], bad: 0 },
  {
    name: "shows the strays and suggests a name",
    rows: [{ id: 1n }, { id: 2n, emial: "x" }, { emial: "x" }, { colour: "red" }],
    bad: 3,
    values: [["emial"], ["emial"], ["colour"]],
    verify: ({ evidence }) =>
      assert.match(evidence.message, /"emial" on 2 \(did you mean "email"\?\), "colour" on 1$/),
  },
  {
    name: "lists the strays in order, and suggests no short name that is unlike them",
    seed: "(:T {id: 1, kind: 1, area: 1, size: 1}), (:T {size: 1, area: 1, kind: 1})",
    bad: 2,
    values: [["area", "kind", "size"], ["area", "kind", "size"]],
    verify: ({ evidence }) => assert.doesNotMatch(evidence.message, /did you mean/),
  },
  {
    name: "allows another label's properties only on nodes with that label",
    seed: "(:T:U {id: 1, pay: 2}), (:T {id: 2, pay: 2}), (:T:V {pay: 2})",
    with: "{ label: T, properties: [id], other_labels: { U: [pay] } }",
    bad: 2,
  },
  {
    name: "can allow nothing on a relationship",
    seed: "(a:T)-[:R]->(a), (a)-[:R {x: 1}]->(a)",
    with: "{ rel_type: R, properties: [] }",
    bad: 1,
  },
  {
    name: "masks a name that is personal",
    rows: [{ "ann@example.com": true }],
    bad: 1,
    verify: (check) => assert.doesNotMatch(JSON.stringify(check), /ann@/),
  },
]);
