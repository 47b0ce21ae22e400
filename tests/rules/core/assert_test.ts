import assert from "node:assert/strict";
import { parseSuite, validSuite } from "../../../lib/project/suite/load.ts";
import { scratchNeo4j } from "../../support/neo4j.ts";
import { runCheck, runSuite } from "../../support/rules.ts";
import { testRuleEverywhere } from "../../tables/rule_cases.ts";

const asserting = (condition, more = {}) => JSON.stringify({ label: "T", condition, ...more });
const PAIRS = [{ a: 1n, b: 2n }, { a: 2n, b: 2n }, { a: 3n, b: 2n }, { a: 1n }];

testRuleEverywhere("assert", asserting("n.b >= n.a"), [
  {
    name: "fails false and null, and shows what it reads",
    rows: PAIRS,
    bad: 2,
    population: 4,
    values: [{ a: 3, b: 2 }, { a: 1, b: null }],
  },
  {
    name: "leaves alone text that looks like a property",
    rows: [{ a: "n.a" }, { a: "v" }],
    with: asserting("n.a = 'n.a' OR n.`a` = \"n.b\""),
    bad: 1,
    values: [{ a: "v" }],
  },
  {
    name: "lets a loop hide the member",
    rows: [{ a: 1n }, { a: 5n }],
    with: asserting("n.a > 0 AND all(n IN [{a: 9}] WHERE n.a = 9) AND n.a < 3"),
    bad: 1,
  },
  {
    name: "takes patterns, with variables of any name",
    seed: "(:T {a: 1})-[:R]->(:U {a: 1}), (:T {a: 2})-[:R]->(:U {a: 1}), (:T {a: 3})",
    with: asserting("(n)-[:R]->() AND EXISTS { (n)-[w0:R]->(v) WHERE v.a = n.a } // linked"),
    also: "where: n.a > 0",
    bad: 2,
  },
  {
    name: "reads relationships",
    seed: "(a:T)-[:R {x: 1}]->(a), (a)-[:R {x: -1}]->(a)",
    with: "{ rel_type: R, condition: r.x > 0 }",
    bad: 1,
    values: [{ x: -1 }],
  },
  {
    name: "raises no error for a member that its where leaves out",
    rows: [{ a: 4n, b: 0n }, { a: 4n, b: 2n }, { a: 1n, b: 2n }],
    with: asserting("n.a / n.b > 1"),
    also: "where: n.b <> 0",
    bad: 1,
  },
  {
    name: "explains a failure by a misspelt property",
    rows: [{ total: 1n }],
    with: asserting("n.totall > 0"),
    bad: 1,
    verify: ({ evidence }) => assert.equal(evidence.message.split("did you mean").length, 2),
  },
  {
    name: "refuses more than one expression",
    rows: PAIRS,
    with: asserting("true) SET n.a = 1 WITH n WHERE (true"),
    error: "neo4j.write_rejected",
  },
]);

Deno.test("an assertion that could not have failed errors, and no other does", async () => {
  await using db = await scratchNeo4j(
    "CREATE (:T {a: 1, b: 2, s: 'x'}), (:T {a: 1, s: 'y'}), (:Other {elsewhere: 1})",
  );
  const cases = [
    ["n.never_seen IS NULL OR n.never_seen > 0", "engine.schema_reference_missing"],
    ["n.elsewhere IS NULL OR n.elsewhere > 0", "engine.nothing_examined"],
    ["n.elsewhere IS NULL OR n.a > 5", "engine.nothing_examined"],
    ["NOT (n.elsewhere IS NOT NULL AND n.a = 1)", "engine.nothing_examined"],
    ["CASE WHEN n.elsewhere IS NULL THEN true ELSE n.a > 5 END", "engine.nothing_examined"],
    ["coalesce(n.elsewhere, 0) >= 0", "engine.nothing_examined"],
    ["n.a <> 'one'", "engine.nothing_examined"],
    ["n.never_seen IS NULL OR n.never_seen > 0", undefined, { optional: ["never_seen"] }],
    ["n.b IS NULL OR n.b >= n.a"],
    ["n.elsewhere IS NULL"],
    ["n.elsewhere IS NULL AND n.a > 0"],
    ["n.a IS NOT NULL OR n.elsewhere IS NOT NULL"],
    ["n.a > 0 OR n.elsewhere > 0"],
    ["n.s <> 'z' OR n.b IS NOT NULL"],
  ];
  const conformance = cases.map(([condition, , more], i) => (
    { id: `c${i}`, check: "assert", with: { label: "T", condition, ...more } }
  ));
  const { checks } = await runSuite(db, JSON.stringify({ conformance }));
  const byId = new Map(checks.map((it) => [it.id, it]));
  assert.deepEqual(
    cases.map(([text], i) => [text, byId.get(`c${i}`).error?.code ?? byId.get(`c${i}`).verdict]),
    cases.map(([text, code = "pass"]) => [text, code]),
  );
});

Deno.test("an assertion that raises an error does so alone", async () => {
  await using db = await scratchNeo4j("CREATE (:T {a: 1, b: 0}), (:T {a: 1, b: 1})");
  const { checks } = await runSuite(
    db,
    `conformance:
  - { id: a, check: assert, with: { label: T, condition: n.a / n.b > 0 } }
  - { id: b, check: assert, with: { label: T, condition: n.a > n.b } }
  - { id: c, check: completeness, with: { label: T, property: a } }`,
  );
  assert.deepEqual(checks.map(({ verdict }) => verdict), ["errored", "fail", "pass"]);
});

Deno.test("an assertion's secrets are masked, written or stored", async () => {
  await using db = await scratchNeo4j(
    "CREATE (:T {password: 'hunter22', email: 'ann@example.com'}), (:ApiKey {value: 'zq81xw'})",
  );
  for (
    const options of [
      asserting("n.password = 'letmein9' OR n.email = 'bob@example.com'"),
      asserting("size(n.value) > 20", { label: "ApiKey" }),
    ]
  ) {
    const check = await runCheck(db, `check: assert, with: ${options}`);
    assert.equal(check.verdict, "fail");
    assert.doesNotMatch(JSON.stringify(check), /hunter22|letmein9|ann@|bob@|zq81xw/);
  }
});

Deno.test("an assertion takes variables", async () => {
  await using db = await scratchNeo4j("CREATE (:T {a: 1}), (:T {a: 5})");
  const { checks: [check] } = await runSuite(
    db,
    `vars: { most: 3 }
conformance:
  - { id: it, check: assert, with: { label: T, condition: n.a <= $most } }`,
  );
  assert.deepEqual([check.measured.violations, check.params], [1, { most: 3 }]);
});

Deno.test("a comment that would hide the rest of an assertion is a load error", () => {
  const text = `conformance:
  - id: it
    check: assert
    with:
      label: T
      condition: >
        n.a > 0 // why
        AND n.b > 0
`;
  assert.throws(() => validSuite(parseSuite(text, "checks/it.yml")), /comment hides what follows/);
});
