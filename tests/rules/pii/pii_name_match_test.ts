import assert from "node:assert/strict";
import { scratchNeo4j } from "../../support/neo4j.ts";
import { runCheck, testRule } from "../../support/rules.ts";

const finding = (pattern: string, location: object, exposure_count: number) => ({
  pattern,
  location,
  exposure_count,
  confidence: "name-match",
});

testRule("pii_name_match", "{}", [
  { name: "passes harmless names", seed: "(:A {name: 'x', emailed: true, span: 1})", bad: 0 },
  { name: "passes an empty graph", seed: [], bad: 0, population: 0 },
  { name: "ignores a key no longer in use", seed: ["CREATE (n {ssn: 1}) REMOVE n.ssn"], bad: 0 },
  {
    name: "finds any spelling",
    seed: "(:A {dateOfBirth: 1}), (:A {DATE_OF_BIRTH: 1}), (:A {`Date of birth`: 1, DOB: 1}), (:A)",
    bad: 3,
    population: 4,
  },
  {
    name: "counts members, and reports each place",
    seed: "(:B:A {ssn: 1, email: 'x'})-[:SAW {ip: 1}]->({ssn: 2}), (:A:B {ssn: 3})",
    bad: 4,
    population: 4,
    values: [["email", "ssn"], ["ip"], ["ssn"], ["ssn"]],
    verify({ measured, estimate }) {
      assert.deepEqual([measured.matches, estimate], [5, false]);
      assert.deepEqual(measured.findings, [
        finding("email", { labels: ["A", "B"], property: "email" }, 1),
        finding("ip_address", { labels: [], rel_type: "SAW", property: "ip" }, 1),
        finding("ssn", { labels: [], property: "ssn" }, 1),
        finding("ssn", { labels: ["A", "B"], property: "ssn" }, 2),
      ]);
    },
  },
  {
    name: "names the one holder of a rare key, whatever the sample size",
    seed: [
      "UNWIND range(1, 5000) AS i CREATE (:A {id: i, email: 'x'})",
      "CREATE (:A {id: 0, ssn: 1})",
    ],
    with: "{ sample_size: 10 }",
    bad: 5001,
    verify({ measured: { offenders } }) {
      assert.equal(offenders.length, 50);
      const rare = offenders.find(({ value }: { value: string[] }) => value.includes("ssn"));
      assert.deepEqual(rare.key, { id: 0 });
    },
  },
  {
    name: "keeps to the patterns, the label and the where",
    seed: "(:A {ssn: 1, live: true}), (:A {ssn: 1}), (:A {email: 1, live: true}), (:B {ssn: 1})",
    with: "{ label: A, patterns: [ssn] }",
    also: "where: n.live",
    bad: 1,
    population: 2,
  },
  {
    name: "keeps to a type",
    seed: "(a {ssn: 1})-[:R {phone: 1}]->(a), (a)-[:S {phone: 1}]->(a)",
    with: "{ rel_type: R }",
    bad: 1,
    population: 1,
  },
  {
    name: "honours a waiver",
    seed: "(:A {id: 1, ssn: 1}), (:A {id: 2, ssn: 1})",
    also: "waive: [{ key: { id: 1 }, reason: Test account }]",
    bad: 1,
  },
  {
    name: "errors on a label with no members",
    seed: "(:A)",
    with: "{ label: B }",
    error: "engine.schema_reference_missing",
  },
]);

Deno.test("pii_name_match shows no matched value, even as a key that was asked for", async () => {
  await using db = await scratchNeo4j(
    "CREATE CONSTRAINT FOR (n:A) REQUIRE n.passport IS UNIQUE",
    "CREATE (a:A {passport: 'QX7711'})-[:R {ip: 'QX8822'}]->(a)",
  );
  for (const also of ["", ", show: [passport, ip]"]) {
    const check = await runCheck(db, `check: pii_name_match, with: {}${also}`, { reveal: true });
    assert.equal(check.measured.offenders.length, 2);
    assert.doesNotMatch(JSON.stringify(check), /QX/);
  }
});
