import assert from "node:assert/strict";
import { key } from "../../../lib/rules/core/key.ts";
import { scratchNeo4j } from "../../support/neo4j.ts";
import { runSuite } from "../../support/rules.ts";
import { testRuleEverywhere } from "../../tables/rule_cases.ts";

testRuleEverywhere("key", "{ label: T, properties: [x] }", [
  { name: "passes distinct values", rows: [{ x: 1n }, { x: 2n }], bad: 0, population: 2 },
  {
    name: "fails the absent and the shared",
    rows: [{ x: 1n }, { x: 1n }, { x: 2n }, {}, {}, {}],
    bad: 5,
    population: 6,
    values: [1, 1, null, null, null],
    verify: ({ evidence }) => assert.match(evidence.message, /absent from 3 and shared by 2/),
  },
  {
    name: "needs all of a composite key, and counts a member once",
    rows: [{ x: 1n, y: 1n }, { x: 1n, y: 1n }, { x: 1n, y: 2n }, { x: 1n }, { x: 1n }],
    with: "{ label: T, properties: [x, y] }",
    bad: 4,
  },
  {
    name: "still finds the absent under a uniqueness constraint",
    seed: ["CREATE CONSTRAINT FOR (n:T) REQUIRE n.x IS UNIQUE", "CREATE (:T {x: 1}), (:T)"],
    bad: 1,
  },
  {
    name: "waives either kind",
    rows: [{ x: 1n }, { x: 1n }, { y: 7n }, { y: 8n }],
    also: "waive: [{ key: { x: 1 }, reason: known }, { key: { y: 7 }, reason: known }]",
    bad: 1,
  },
  {
    name: "errors without the label",
    seed: "(:U {x: 1})",
    error: "engine.schema_reference_missing",
  },
]);

Deno.test("key is settled only by constraints that rule out both defects", () => {
  const isEnforced = (...types) => {
    const on = { kind: "node", labelsOrTypes: ["T"], properties: ["x"] };
    const constraints = types.map((type) => ({ ...on, type }));
    return key.isEnforced({ label: "T", properties: ["x"] }, { constraints });
  };
  assert.ok(isEnforced("NODE_KEY"));
  assert.ok(isEnforced("UNIQUENESS", "NODE_PROPERTY_EXISTENCE"));
  assert.ok(!isEnforced("UNIQUENESS"));
  assert.ok(!isEnforced("NODE_PROPERTY_EXISTENCE"));
});

Deno.test("key names the offenders of other checks", async () => {
  await using db = await scratchNeo4j("CREATE (:T {id: 1, shelf: 'A7'})");
  const { checks } = await runSuite(
    db,
    `conformance:
  - { id: a, check: completeness, with: { label: T, property: title } }
  - { id: b, check: key, with: { label: T, properties: [shelf] } }`,
  );
  assert.deepEqual(checks[0].measured.offenders[0].key, { shelf: "A7" });
});
