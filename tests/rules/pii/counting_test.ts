// The server counts plain emails by itself, in a pass that both PII rules share. These tests hold that
// to the plain answer: every value sent to the client, and judged there.
import assert from "node:assert/strict";
import fc from "fast-check";
import { candidateSpans, PERSONAL_PATTERNS } from "../../../lib/evidence/personal_formats.ts";
import { personalNameId } from "../../../lib/evidence/personal.ts";
import { cypher, raw } from "../../../lib/graph/cypher.ts";
import { TUNING } from "../../../lib/graph/plan/tuning.ts";
import { piiFindings } from "../../../lib/rules/pii/findings.ts";
import { HolderTally } from "../../../lib/rules/pii/holders.ts";
import { isPlainEmail } from "../../../lib/rules/pii/plain_emails.ts";
import { isInnocent, isSuspect } from "../../../lib/rules/pii/suspects.ts";
import { planRun } from "../../../lib/run/plan.ts";
import { scratchNeo4j } from "../../support/neo4j.ts";
import { runSuite, runTuned, workspaceOn } from "../../support/rules.ts";
import { propertyRuns } from "../../support/seed.ts";
import { INNOCENT, PERSONAL } from "./samples.ts";

const PATTERNS = Object.keys(PERSONAL_PATTERNS);
const BOTH = `conformance:
  - { id: names, check: pii_name_match, with: {} }
  - { id: values, check: pii_value_match, with: {} }`;
const SAMPLES = [...PERSONAL.map(([, value]) => value), ...INNOCENT];

const joined = (parts: string[], separator: string, maxLength: number) =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength }).map((it) => it.join(separator));
const address = fc.tuple(
  joined(["ann", "git", ".", "+", "_", "078-05-1120", "4111111111111111", " ", "://", "ë"], "", 2),
  joined(["example", "com", "de", "v1", "2", "x", "2x", "png", "JS", "js", "a".repeat(64)], ".", 5),
  fc.constantFrom("", "", "", "\n", ":a/b"),
).map(([mailbox, host, rest]) => `${mailbox}@${host}${rest}`);
const padding = fc.constantFrom("", "", " ", "a ", "see: ", " or so", "😀");
const padded = fc.tuple(padding, fc.constantFrom(...SAMPLES), padding).map((it) => it.join(""));

Deno.test("the server's tests of a text agree with the client's", async () => {
  await using db = await scratchNeo4j();
  const { seed, numRuns } = propertyRuns(20);
  const texts = fc.sample(fc.oneof(address, padded), { seed, numRuns: numRuns * 500 });
  await db.run("UNWIND $texts AS text CREATE ({text: text})", { texts });
  const { text, params } = cypher`MATCH (n) WITH n.text AS text
RETURN text, ${isPlainEmail(raw("text"))} AS plain,
  ${isSuspect(raw("text"), PATTERNS)} AS suspect`.compile();
  const rows = await db.run(text, params);
  for (const { text, plain, suspect } of rows) {
    const found = candidateSpans(text).map(({ pattern, valid }) => [pattern, valid]);
    if (plain) assert.deepEqual(found, [["email", true]], text);
    if (found.length > 0) assert.equal(suspect, true, text);
  }
  assert.ok(rows.filter(({ plain }) => plain).length > numRuns);
});

Deno.test("a value that passes for innocent is there and is not suspect, whatever type was expected", async () => {
  await using db = await scratchNeo4j(
    `UNWIND [null, true, date(), datetime(), localtime(), duration('P1D'), point({x: 1, y: 2}), 7, 0.5,
      0.0 / 0.0, 4111111111111111, 378282246310005.0, [], [0.5], [4111111111111111], ['x'], ['a@b.de'],
      'new', 'Customer 123456', 'a@b.de', '+6834002', 'tel 078-05-1120'] AS v CREATE ({v: v})`,
  );
  const types = await db.run(
    "MATCH (n) WHERE n.v IS NOT NULL RETURN DISTINCT valueType(n.v) AS type",
  );
  for (const { type } of types) {
    const { text, params } = cypher`MATCH (n) WITH n.v AS v WHERE ${
      isInnocent(raw("v"), type, PATTERNS)
    }
RETURN v IS NULL OR coalesce(${isSuspect(raw("v"), PATTERNS)}, false) AS wrong`.compile();
    const rows = await db.run(text, params);
    assert.deepEqual(new Set(rows.map(({ wrong }) => wrong)), new Set([false]), type);
  }
});

// Mostly innocent values and plain emails, so that some buckets are counted and some read again.
const value = fc.oneof(
  { weight: 6, arbitrary: fc.constantFrom("new", "Customer 12", 7n, 0.5, true, [0.5, 1.5]) },
  { weight: 6, arbitrary: fc.constantFrom("ann@example.com", "b.c@d.co.uk") },
  { weight: 1, arbitrary: fc.oneof(address, padded, fc.array(padded, { maxLength: 2 })) },
  { weight: 1, arbitrary: fc.constantFrom(4111111111111111n, [5555555555554444n]) },
);
const properties = fc.dictionary(fc.constantFrom("a", "b", "c d", "email", "ssn"), value, {
  maxKeys: 3,
  noNullPrototype: true,
});
const batch = fc.record({
  pattern: fc.constantFrom("(x)", "(x:A)", "(x:A:B)", "()-[x:R]->()"),
  copies: fc.constantFrom(1n, 1n, 3n, 40n, 2500n),
  properties,
});
const tuning = fc.record({
  minSplit: fc.constantFrom(0, 1e9),
  minPilot: fc.constantFrom(0, 1e9),
  period: fc.constant(16),
}).map((it) => ({ ...TUNING, ...it }));

const answerOf = ({ measured, evidence }) => [
  measured.violations,
  evidence?.elements.length ?? 0,
  measured.findings,
];

async function plainAnswer(db) {
  const members = await db.run(`
    MATCH (x) RETURN 'node' AS kind, id(x) AS id, labels(x) AS populations, properties(x) AS stored
    UNION ALL
    MATCH ()-[x]->() RETURN 'rel' AS kind, id(x) AS id, [type(x)] AS populations, properties(x) AS stored`);
  const tally = new HolderTally(PATTERNS, 1);
  for (const it of members) tally.add({ ...it, values: Object.entries(it.stored) });
  const named = members.map((it) => ({
    ...it,
    count: 1,
    matches: Object.keys(it.stored).filter(personalNameId)
      .map((property) => ({ property, pattern: personalNameId(property) })),
  })).filter(({ matches }) => matches.length > 0);
  return [[named, "name-match"], [tally.groups, "value-match"]].map(([groups, confidence]) => {
    const violations = groups.reduce((sum, { count }) => sum + count, 0);
    const exposures = groups.flatMap((group) => group.matches.map((it) => ({ ...group, ...it })));
    return [violations, Math.min(violations, 100), piiFindings(exposures, confidence)];
  });
}

Deno.test("the PII rules give the plain answer on random graphs, however they read", async () => {
  await using db = await scratchNeo4j();
  const graphs = fc.array(batch, { minLength: 1, maxLength: 8 });
  const agrees = fc.asyncProperty(graphs, tuning, async (batches, tuning) => {
    await db.run("MATCH (n) DETACH DELETE n");
    for (const { pattern, ...params } of batches) {
      await db.run(`UNWIND range(1, $copies) AS i CREATE ${pattern} SET x = $properties`, params);
    }
    const checks = await runTuned(db, BOTH, tuning, { concurrency: 3, evidenceCap: 100 });
    assert.deepEqual(checks.map(answerOf), await plainAnswer(db));
  });
  await fc.assert(agrees, propertyRuns(12));
});

Deno.test("the PII rules find the members that are nearly as usual", async () => {
  await using db = await scratchNeo4j(
    "UNWIND range(1, 300) AS i CREATE (:A {n: i, day: date(), s: 'x'}), (:A {ssn: 'x'}), " +
      "(:B {n: i, to: 'a@b.de'})",
    `UNWIND [{n: 'a@b.de'}, {day: 'a@b.de'}, {s: 'a@b.de'}, {more: 'a@b.de'}, {n: null, more: 'a@b.de'},
      {s: null, ssn: 'x'}, {day: null, ssn: 'x'}] AS change
    CREATE (a:A {n: 1, day: date(), s: 'x'}), (b:B {n: 1, to: 'a@b.de'}) SET a += change, b += change`,
    "CREATE (:B {n: 1, to: 'nobody'}), (:B {n: 1, cc: 'a@b.de'}), (:A {ssn: 'a@b.de'})",
  );
  const checks = await runTuned(db, BOTH, { ...TUNING, minPilot: 0 }, { evidenceCap: 100 });
  assert.deepEqual(checks.map(answerOf), await plainAnswer(db));
});

Deno.test("pii_value_match lists every holder of a rare kind, even in one bucket", async () => {
  await using db = await scratchNeo4j(
    "UNWIND range(1, 5000) AS i CREATE (:A)",
    "MATCH (n) WITH id(n) % 1021 AS bucket, collect(n) AS ns ORDER BY size(ns) DESC LIMIT 1 " +
      "FOREACH (n IN ns[..4] | SET n.v = 'ann@example.com')",
  );
  const [, { measured }] = (await runSuite(db, BOTH)).checks;
  assert.deepEqual([measured.violations, measured.offenders.length], [4, 4]);
});

Deno.test("a plan shows the passes that the PII rules share", async () => {
  await using db = await scratchNeo4j("CREATE (:A {ssn: 'x'})-[:R]->()");
  const { plan } = await planRun(workspaceOn(db, [BOTH]), {});
  const byCheck = Map.groupBy(plan.rule_queries, ({ check }) => check);
  const [names, values] = [...byCheck.values()].map((all) => all.map(({ query }) => query));
  assert.equal(names.length, 2);
  assert.deepEqual(names, values);
});
