import assert from "node:assert/strict";
import { scratchNeo4j } from "../../support/neo4j.ts";
import { runSuite } from "../../support/rules.ts";

const SEED = [
  "CREATE (:Retired)-[:FORMER]->()",
  "MATCH (n) DETACH DELETE n",
  "CREATE (:Book {isbn: '0-1', copies: 2})<-[:WROTE]-(a:Author {name: 'Ann', email: 'ann@example.com'})-[:WROTE]->(:Book {isbn: '0-2', copies: 1})",
];
const BOOKS = "MATCH (b:Book) RETURN b.isbn AS isbn, b.copies AS copies";
const upTo = (n) => `UNWIND range(1, ${n}) AS x RETURN x`;
const kinds = ({ evidence }) => evidence.elements.map(({ kind }) => kind);

// A case with `total` fails with that count, one with `error` errors, and the rest pass.
const cases = [
  {
    name: "a query with no columns",
    query: "MATCH (b:Book) FINISH",
    expect: "empty: true",
    error: "engine.invalid_check",
  },
  {
    name: "a secret under another name",
    query: "WITH 'hunter2' AS password RETURN password AS value, 4111111111111111 AS ref",
    expect: "empty: true",
    total: 1,
    verify: ({ measured }) =>
      assert.deepEqual(measured.offenders[0].value, { value: "xxxxxxx", ref: "x".repeat(16) }),
  },
  {
    name: "repeats among more rows than may be held",
    query: "UNWIND [1, 2] AS lap UNWIND range(1, 11) AS x RETURN x",
    expect: "unique: true",
    engine: { resultRowLimit: 10 },
    total: 20,
    verify: ({ estimate }) =>
      assert.deepEqual([estimate.sample_size, estimate.population], [20, 22]),
  },
  {
    name: "rows within bounds",
    query: BOOKS,
    expect: "rows: { min: 2, max: 2 }",
    verify: ({ measured }) =>
      assert.deepEqual(measured, { columns: ["isbn", "copies"], empty: false, rows: 2 }),
  },
  {
    name: "too few rows",
    query: BOOKS,
    expect: "rows: { min: 3 }",
    total: 1,
    message: /at least 3 rows, but got 2/,
  },
  { name: "no rows where some are wanted", query: upTo(0), expect: "empty: false", total: 1 },
  {
    name: "rows where none are wanted, counted to the end",
    query: upTo(5000),
    expect: "empty: true",
    total: 5000,
    engine: { resultRowLimit: 10 },
    verify: ({ evidence }) =>
      assert.deepEqual([evidence.elements.length, evidence.elements[0].id], [50, "row:1"]),
  },
  {
    name: "a pass that stops early",
    query: "UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b RETURN a",
    expect: "rows: { min: 1 }",
    verify: ({ measured }) =>
      assert.ok(measured.observed_rows_at_least > 0 && !("rows" in measured)),
  },
  { name: "columns of an empty result", query: `${upTo(0)}, 1 AS y`, expect: "columns: [x, y]" },
  {
    name: "columns in the wrong order",
    query: BOOKS,
    expect: "columns: [copies, isbn]",
    total: 1,
    message: /\["copies", "isbn"\], but got \["isbn", "copies"\]/,
  },
  {
    name: "repeated rows",
    query: "UNWIND [1, 2, 1.0, 3, 1] AS x RETURN x",
    expect: "unique: true",
    total: 3,
    verify: ({ evidence }) =>
      assert.deepEqual(evidence.elements.map(({ id }) => id), ["row:1", "row:3", "row:5"]),
  },
  { name: "a required repeat", query: upTo(3), expect: "unique: false", total: 1 },
  {
    name: "more distinct rows than may be held",
    query: upTo(11),
    expect: "unique: true",
    engine: { resultRowLimit: 10 },
    error: "engine.result_limit_exceeded",
  },
  { name: "a contained row", query: BOOKS, expect: "contains: [{ copies: 2.0, isbn: '0-1' }]" },
  {
    name: "a partial map",
    query: BOOKS,
    expect: "contains: [{ isbn: '0-1' }]",
    total: 1,
    message: /map of all its columns/,
  },
  {
    name: "a map for one column",
    query: upTo(1),
    expect: "equals: [{ x: 1 }]",
    total: 1,
    message: /bare value/,
  },
  {
    name: "equal multisets",
    query: "UNWIND [1, null, 1, [2, 3]] AS x RETURN x",
    expect: "equals: [[2, 3], null, 1, 1]",
  },
  {
    name: "only the unexpected rows as evidence",
    query: upTo(4),
    expect: "equals: [1, 3, 9]",
    total: 2,
    message: /Missing: 9/,
    verify: ({ measured }) =>
      assert.deepEqual(measured.offenders.map(({ value }) => value), [{ x: 2 }, { x: 4 }]),
  },
  {
    name: "a boolean against a number",
    query: "RETURN true AS x",
    expect: "equals: [1]",
    total: 1,
  },
  {
    name: "integers past 2^53",
    query: "RETURN 9007199254740993 AS v",
    expect: "equals: [9007199254740992]",
    total: 1,
    message: /9007199254740992, but got 9007199254740993/,
  },
  {
    name: "dates and instants",
    query:
      "RETURN date('2024-01-02') AS d, datetime('2024-01-02T03:00:00.000000001[Europe/Paris]') AS z, localdatetime('2024-01-02T03:00') AS l",
    expect:
      "equals: [{ d: 2024-01-02, z: 2024-01-02T02:00:00.000000001Z, l: 2024-01-02 03:00:00 }]",
  },
  {
    name: "text against a date",
    query: "RETURN date('2024-01-02') AS d",
    expect: "equals: ['2024-01-02']",
    total: 1,
  },
  {
    name: "an integer parameter",
    query: `${upTo(3)} LIMIT $k`,
    also: "params: { k: 2 }",
    expect: "rows: { exactly: 2 }",
  },
  {
    name: "typed parameters",
    query: "RETURN [valueType($f), valueType($d), toString($t), $s] AS x",
    also: "params: { f: 1.0, d: 2024-01-02, t: 2024-01-02T03:04:05.000000006-05:30, s: $text }",
    expect:
      "equals: [[FLOAT NOT NULL, DATE NOT NULL, '2024-01-02T03:04:05.000000006-05:30', $text]]",
    verify: ({ expected }) => assert.equal(expected.typed_params.d, "date('2024-01-02')"),
  },
  {
    name: "a missing parameter",
    query: "RETURN $k, '$other' // $third",
    expect: "empty: false",
    error: "engine.parameter_missing",
  },
  {
    name: "nodes and relationships as evidence",
    query: "MATCH p = (:Author)-[:WROTE]->(:Book {isbn: '0-1'}) RETURN p",
    expect: "empty: true",
    total: 1,
    verify(check) {
      assert.deepEqual(kinds(check), ["node", "rel", "node"]);
      assert.equal(check.measured.offenders[0].value.p[0].properties.email, "xxx@xxxxxxx.xxx");
    },
  },
  {
    name: "an element id column as evidence",
    query: "MATCH (b:Book) RETURN elementId(b) AS node_element_id",
    expect: "empty: true",
    total: 2,
    verify: (check) => assert.deepEqual(kinds(check), ["node", "node"]),
  },
  {
    name: "a masked value in the message",
    query: "MATCH (a:Author) RETURN a.email",
    expect: "equals: [x]",
    total: 1,
    message: /got "xxx@xxxxxxx.xxx"/,
  },
  ...[
    "MATCH (b:Boook) RETURN b",
    "MATCH (b:Book) WHERE b.copeis < 0 RETURN b",
    "MATCH (r:Retired) RETURN r",
    "MATCH (r IS Retired) RETURN r",
    "MATCH (r:$('Retired')) RETURN r",
    "MATCH (:Book)-[:FORMER]->(x) RETURN x",
    "MATCH (b:Book) WHERE b:Retired RETURN b",
  ].flatMap((query) => [
    {
      name: `a pass on the absent name in ${query}`,
      query,
      expect: "empty: true",
      error: "engine.schema_reference_missing",
    },
    { name: `allow_empty on ${query}`, query, also: "allow_empty: true", expect: "empty: true" },
  ]),
  {
    name: "a failure on an absent name",
    query: "MATCH (b:Boook) RETURN b",
    expect: "empty: false",
    total: 1,
    message: /did you mean "Book"/,
  },
  {
    name: "map keys that are no labels",
    query:
      "MATCH (b:Book) WITH b, {k: b, Retired: b} AS m RETURN b{.isbn, x: m}, [x IN [b] WHERE x:Book | x] AS l",
    expect: "empty: false",
  },
  ...["EXPLAIN MATCH (b:Book) RETURN b", "CYPHER runtime=slotted EXPLAIN MATCH (b:Book) RETURN b"]
    .map((query) => ({ name: query, query, expect: "empty: true", error: "engine.invalid_check" })),
  {
    name: "a syntax error",
    query: "MATCH (b RETURN b",
    expect: "empty: true",
    error: "neo4j.query_failed",
  },
  {
    name: "an error after some rows",
    query: "UNWIND [1, 0] AS x RETURN 1 / x",
    expect: "rows: { max: 5 }",
    error: "neo4j.query_failed",
  },
];

for (const { name, query, expect, also, total, message, error, engine, verify } of cases) {
  const verdict = error ? "errored" : total ? "fail" : "pass";
  Deno.test(`competency: ${name} is ${verdict}`, async () => {
    await using db = await scratchNeo4j(...SEED);
    const suite = `competency:\n  - { id: it, question: Is it so?, query: ${
      JSON.stringify(query)
    }, expect: { ${expect} }, ${also ?? ""} }`;
    const [check] = (await runSuite(db, suite, { engine })).checks;
    assert.deepEqual([check.verdict, check.error?.code, check.evidence?.total_count], [
      verdict,
      error,
      total,
    ], check.error?.message);
    assert.deepEqual([check.name, check.compiled_query], [
      "Is it so",
      query.replace("4111111111111111", "x".repeat(16)),
    ]);
    if (message) assert.match(check.evidence.message, message);
    verify?.(check);
  });
}
