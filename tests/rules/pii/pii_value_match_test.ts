import assert from "node:assert/strict";
import { scratchNeo4j } from "../../support/neo4j.ts";
import { ownRows, runCheck, runSuite, testRule } from "../../support/rules.ts";

const holding = (...values: string[]) => values.map((it) => `(:A {v: ${it}})`).join(", ");
const many = (count: number, node: string) => `UNWIND range(1, ${count}) AS i CREATE ${node}`;

testRule("pii_value_match", "{}", [
  {
    name: "finds each format",
    seed: holding(
      "'a@b.c'",
      "'+4915112345678'",
      "'S1234567D'",
      "'234123412346'",
      "'4111 1111-1111 1111'",
    ),
    bad: 5,
    values: ["email", "e164_phone", "nric", "aadhaar", "credit_card"].map((it) => [`${it} in v`]),
    verify: ({ estimate }) => assert.equal(estimate, false),
  },
  {
    name: "passes near misses",
    seed: holding(
      "'4111111111111112'",
      "'1111111111111117'",
      "'234123412345'",
      "'+0123'",
      "'ask @anna.lee'",
      "'react@18.2.0'",
      "4111111111111112",
      "[0.5, 0.25]",
      "[]",
    ),
    bad: 0,
    population: 9,
  },
  { name: "passes an empty graph", seed: [], bad: 0, population: 0 },
  {
    name: "reads lists, prose, relationships and nodes with no label",
    seed: "(:A {v: ['x', 'a@b.de', 'c@d.de']})-[:R {v: 'Write\\nto zoë@b.de.'}]->({v: '+4412345'})",
    bad: 3,
    population: 3,
    verify: ({ measured }) =>
      assert.deepEqual(measured.findings.map(({ location }: { location: object }) => location), [
        { labels: [], property: "v" },
        { labels: ["A"], property: "v" },
        { labels: [], rel_type: "R", property: "v" },
      ]),
  },
  {
    name: "keeps to the patterns, the label and the where",
    seed:
      "(:A {v: 'a@b.de', on: true}), (:A {v: 'a@b.de'}), (:A {v: '+4412345', on: true}), (:B {v: 'a@b.de'})",
    with: "{ label: A, patterns: [email] }",
    also: "where: n.on",
    bad: 1,
    population: 2,
  },
  {
    name: "samples only members that have the named properties",
    seed: [many(3000, "(:A {other: 'a@b.de'})"), "CREATE (:A {v: 'a@b.de', other: 'a@b.de'})"],
    with: "{ properties: [v], sample_size: 10 }",
    bad: 1,
    population: 1,
    values: [["email in v"]],
  },
  {
    name: "scales a sample up, even when the data repeats in strides",
    seed: [many(10_000, "(:A {v: CASE i % 10 WHEN 0 THEN 'a@b.de' ELSE 'x' END})")],
    with: "{ sample_size: 1000 }",
    ownRows: 1000,
    verdict: "fail",
    verify({ estimate, measured }) {
      assert.deepEqual([estimate.sample_size, estimate.population], [1000, 10_000]);
      assert.ok(Math.abs(measured.violations - 100) < 45);
      assert.equal(measured.findings[0].exposure_count, measured.violations * 10);
    },
  },
  {
    name: "calls a pass on a sample an estimate",
    seed: [many(200, "(:A {v: 'x'})")],
    with: "{ sample_size: 100 }",
    bad: 0,
    verify: ({ estimate }) =>
      assert.deepEqual(estimate.ci.map((it: number) => +it.toFixed(4)), [0, 0.037]),
  },
  {
    name: "survives long text that nearly matches",
    seed: [`UNWIND ['4 ', '4', 'a@', 'a.'] AS part CREATE (:A {
      v: replace(reduce(s = 'x', i IN range(1, 18) | s + s), 'x', part) + '!'})`],
    bad: 0,
  },
]);

Deno.test("pii_value_match shows no matched value, even as a key that was asked for", async () => {
  await using db = await scratchNeo4j(
    "CREATE (a:A {id: 'qx1@b.de'})-[:R {note: 'ask qx2@b.de'}]->(:B {name: 'qx3@b.de'})",
  );
  for (const keys of ["with: {}", "with: {}, show: [id, note]", "with: { rel_type: R }"]) {
    const check = await runCheck(db, `check: pii_value_match, ${keys}`, { reveal: true });
    assert.equal(check.verdict, "fail");
    assert.doesNotMatch(JSON.stringify(check), /qx\d/);
  }
});

Deno.test("pii_value_match fetches no embedding or harmless text, by a query that can be run", async () => {
  await using db = await scratchNeo4j(
    many(30, "(:A {v: [k IN range(1, 1536) | 0.5], text: 'Some prose'})-[:R]->(:B)"),
  );
  const rows = await ownRows(
    db,
    await runCheck(db, "check: pii_value_match, with: { sample_size: 9 }"),
  );
  assert.deepEqual(rows.map(({ suspects }) => suspects), Array(27).fill([]));
  await db.run("MATCH (n) DETACH DELETE n");
  assert.deepEqual(await ownRows(db, await runCheck(db, "check: pii_value_match, with: {}")), []);
});

Deno.test("pii_value_match draws the same sample after a comment is edited", async () => {
  await using db = await scratchNeo4j(many(500, "(:A {v: 'a@b.de'})"));
  const draw = async (comment: string, id: string) => {
    const text =
      `# ${comment}\nconformance: [{ id: ${id}, check: pii_value_match, with: { sample_size: 9 } }]`;
    return (await runSuite(db, text)).checks[0].evidence.elements;
  };
  assert.deepEqual(await draw("one", "a"), await draw("two", "a"));
  assert.notDeepEqual(await draw("one", "a"), await draw("one", "b"));
});

Deno.test("pii_value_match never misses a small label, nor lets it skew the estimate", async () => {
  await using db = await scratchNeo4j(
    many(5000, "(:Big {v: 'x'})"),
    many(20, "(:Big:Small {v: 'a@b.de'})"),
  );
  const { estimate, measured } = await runCheck(
    db,
    "check: pii_value_match, with: { sample_size: 500 }",
  );
  assert.deepEqual([measured.violations, measured.population], [20, 5020]);
  assert.ok(estimate.sample_size >= 500 && estimate.sample_size <= 520);
  assert.ok(estimate.ci[0] === 20 / 5020 && estimate.ci[1] < 0.02);
  assert.equal(measured.findings[0].exposure_count, 20);
});

Deno.test("pii_value_match draws the same members of a label, however many labels there are", async () => {
  await using db = await scratchNeo4j(
    many(600, "(:A {v: 'a@b.de'})"),
    many(3, "(:A:B {v: 'a@b.de'})"),
  );
  const forms = ["{ sample_size: 9 }", "{ sample_size: 9, properties: [v] }"];
  const draw = (form: string) => runCheck(db, `check: pii_value_match, with: ${form}`);
  const few = await Promise.all(forms.map(draw));
  const others = Array.from(
    { length: 40 },
    (_, i) => `(:K${i} {v: 'x'})-[:R${i} {v: 'x'}]->(:K${i} {v: 'x'})`,
  );
  await db.run(many(10, others.join(", ")));
  for (const [index, form] of forms.entries()) {
    const check = await draw(form);
    assert.deepEqual(check.evidence.elements, few[index].evidence.elements);
    assert.deepEqual(check.measured.findings, few[index].measured.findings);
    assert.equal(check.estimate.sample_size, few[index].estimate.sample_size + 80 * 9);
    assert.equal((await ownRows(db, check)).length, check.estimate.sample_size);
  }
});
