import assert from "node:assert/strict";
import { scratchNeo4j } from "../../support/neo4j.ts";
import { runCheck, runSuite } from "../../support/rules.ts";

// `total` was renamed `amount` on Inv. Only Quote still has it, and `flag`, `gone` and `tags`.
const GRAPH = [
  `CREATE (c:Customer {name: 'Ada'}), (:Quote {total: 1, flag: true, gone: 1, tags: ['a']}),
    (c)-[:GOT {via: 'post'}]->(:Inv {id: 1, amount: 5, due: date('2020-01-01'), at: datetime()}),
    (c)-[:GOT]->(:Inv {id: 2, amount: 7.5, paid: true, code: 'x', sent: date('2020-01-02')}),
    (p:Person {name: 'Bo'})-[:REVIEWED {rating: 5}]->(:Movie {released: 1999}),
    (p)-[:KNOWS]->(:Person {name: 'Cy'})`,
  // Witnesses that are too late for a sample.
  "UNWIND range(1, 200) AS i CREATE (:Log {n: i, m: 'x'})-[:IN]->(:Day)",
  "CREATE (:Log {n: 'late', rare: 1})-[:IN {rare: 1}]->(:Week)",
  "UNWIND range(1, 20) AS i CREATE (:Log {n: i})",
];

const NO_TOTAL = /No Inv node has the property "total"/;
const REVERSED = /no \(:Movie\)-\[:REVIEWED\]->\(:Person\), but it has \(:Person\)-\[:REV/;
const NO_DATE = /"released" of each Movie node is compared with a date .* INTEGER/;
const INV = "MATCH (o:Inv)";
const BACKWARDS = "MATCH (m:Movie)-[r:REVIEWED]->(p:Person)";
const FRIEND = "(p:Person)-[:KNOWS]->(q:Person)";

// A query, what its error says, and keys of the check other than `expect: { empty: true }`.
const VACUOUS = [
  ...[
    "o.total < 0",
    "0 > o.`total`",
    "o['total'] < -.5",
    "NOT o.total >= 0",
    "NOT (0 <= o.total <= 1.5e+3)",
    "o.total IS NOT NULL AND o.total < 0",
    "o.amount < 0 OR o.total < 0",
    "abs(o.total - o.amount) > 0.01",
    "coalesce(o.total, 0) < 0",
    "o.total IN [1, 2]",
    "NOT o.total IS :: INTEGER | FLOAT",
    "toString(o.total) STARTS WITH '-'",
    "properties(o).total < 0",
    "any(x IN [o] WHERE x.total < 0)",
    "CASE WHEN o.total < 0 THEN true ELSE false END",
  ].map((where) => [`${INV} WHERE ${where} RETURN o`, NO_TOTAL]),
  ...[
    "MATCH (o:Inv {total: -1}) RETURN o",
    "MATCH (o:Inv WHERE o.total < 0) RETURN o;",
    "MATCH (o) WHERE o:Inv AND o.total < 0 RETURN o",
    `${INV} WITH o AS x ORDER BY x.id DESC LIMIT 9 WHERE x.total < 0 RETURN x`,
    `${INV} WITH o.total AS t WHERE t < 0 RETURN t`,
    `${INV} WITH o {.id, .total} AS m WHERE m.total < 0 RETURN m`,
    `${INV} WITH collect(o) AS os UNWIND os AS x WITH x WHERE x.total < 0 RETURN x`,
    `${INV} WITH sum(o.total) AS s WHERE s < 0 RETURN s`,
    `${INV} WITH o.id AS id, count(DISTINCT o.total) AS n WHERE n > 1 RETURN id`,
    `CALL { ${INV} RETURN o } WITH o WHERE o.total < 0 RETURN o`,
    `${INV} WHERE o.amount < 0 RETURN o UNION ${INV} WHERE o.total < 0 RETURN o`,
    "MATCH (c:Customer) WHERE EXISTS { (c)-[:GOT]->(o:Inv) WHERE o.total < 0 } RETURN c",
    "MATCH (c:Customer) WHERE COUNT { MATCH (c)-->(o:Inv) WHERE o.total < 0 } > 0 RETURN c",
    "MATCH (c:Customer) WHERE size([(c)-->(o:Inv) WHERE o.total < 0 | o]) > 0 RETURN c",
    "MATCH (c:Customer) OPTIONAL MATCH (c)-->(o:Inv) WITH c, o WHERE o.total < 0 RETURN c",
  ].map((query) => [query, NO_TOTAL]),
  ...[
    [`${INV} WHERE o.total < 0 RETURN count(*)`, { equals: [0] }],
    [`${INV} WHERE o.total < 0 RETURN count(*) = 0 AS ok`, { contains: [true] }],
    [`${INV} RETURN sum(CASE WHEN o.total < 0 THEN 1 ELSE 0 END)`, { equals: [0] }],
    [`RETURN NOT EXISTS { ${INV} WHERE o.total < 0 }`, { equals: [true] }],
    [`${INV} WHERE o.total < 0 WITH count(*) AS n WHERE n = 0 RETURN n`, { empty: false }],
    [`${INV} WHERE o.total < 0 RETURN o`, { rows: { max: 3 } }],
    ["RETURN 0 AS n", {
      same_as: { profile: "test", query: `${INV} WHERE o.total < 0 RETURN count(*) AS n` },
    }],
  ].map(([query, expect]) => [query, NO_TOTAL, { expect }]),
  ["MATCH (:Customer)-[:GOT]->(o) WHERE o.total < 0 RETURN o", /No node at the end of GOT/],
  ["MATCH ()-[r:GOT]->() WHERE r.rating > 5 RETURN r", /No GOT relationship has/],
  ["MATCH p = ()-[:GOT*]->() WHERE any(r IN relationships(p) WHERE r.id < 0) RETURN p", /No GOT/],
  [`${INV} WHERE o.flag RETURN o`, /"flag"/],
  [`${INV} WHERE 'a' IN o.tags RETURN o`, /"tags"/],
  [`${INV} WHERE o.code = null RETURN o`, /with null is never true/],
  [`${BACKWARDS} WHERE r.rating > 100 RETURN r`, REVERSED],
  [`${BACKWARDS} WHERE r.rating IS NULL RETURN r`, REVERSED],
  [`${BACKWARDS} WITH m, count(*) AS n WHERE n > 9 RETURN m`, REVERSED],
  [`${BACKWARDS} WHERE r.rating > 100 RETURN count(*)`, REVERSED, { expect: { equals: [0] } }],
  ["MATCH (:Person)<-[:REVIEWED {rating: 0}]-(m:Movie) RETURN m", REVERSED],
  ["MATCH (m:Movie) WHERE COUNT { (m)-[:REVIEWED]->(:Person) } > 9 RETURN m", REVERSED],
  [`OPTIONAL ${BACKWARDS} WITH m, count(p) AS n WHERE n > 9 RETURN m`, REVERSED],
  ...[
    `MATCH (m:Movie)-[:REVIEWED]->${FRIEND} RETURN q`,
    "MATCH (q)<-[:KNOWS]-(:Person)<-[:REVIEWED]-(:Movie) RETURN q",
    `MATCH ${FRIEND}, (m:Movie)-[:REVIEWED]->(p) RETURN q`,
    `MATCH ${FRIEND} WITH p MATCH (m:Movie)-[:REVIEWED]->(p) RETURN m`,
    `${BACKWARDS} MATCH ${FRIEND} RETURN q`,
    `MATCH (q:Person) WHERE EXISTS { (:Movie)-[:REVIEWED]->${FRIEND} } RETURN q`,
    "MATCH (a:Person)-[:REVIEWED]->(:Movie)-[:REVIEWED]->(b:Person) RETURN a, b",
    "MATCH (a:Person)-[:REVIEWED]->(:Movie)-[:REVIEWED]->(b:Person) WHERE a <> b RETURN a",
    `MATCH ${FRIEND} CALL (p) { MATCH (m:Movie)-[:REVIEWED]->(p) RETURN m } RETURN m`,
    "MATCH (a:Person)-[:KNOWS]->(:Person)-[:KNOWS]->(m:Movie)-[:REVIEWED]->(a) RETURN a",
  ].map((query) => [query, REVERSED]),
  [`MATCH (:Movie)-[:REVIEWED]->${FRIEND} RETURN count(*)`, REVERSED, { expect: { equals: [0] } }],
  ["MATCH (:Customer)-[r:REVIEWED]-(:Movie) WHERE r.rating > 9 RETURN r", /but it has \(:Person\)/],
  ["MATCH (m:Movie) WHERE m.released > date() RETURN m", NO_DATE],
  ["MATCH (m:Movie) WHERE m.released < 1 OR m.released > date() RETURN m", NO_DATE],
  ["MATCH (m:Movie) WITH date() - duration('P1D') AS d, m WHERE d < m.released RETURN m", NO_DATE],
  ["MATCH (m:Movie) WHERE m.released > $y RETURN m", /text value/, { params: { y: "2030" } }],
  ["MATCH (m:Movie) WHERE m.released IN ['1', '2'] RETURN m", /text value/],
  ["MATCH (m:Movie) WHERE NOT m.released =~ '[0-9]+' RETURN m", /text value/],
  [`${INV} WHERE o.due > datetime() RETURN o`, /datetime value.* DATE/],
  [`${INV} WHERE o.due > o.at RETURN o`, /holds DATE and .* holds ZONED DATETIME/],
  [`${INV} WHERE date(o.at) > '2099-01-01' RETURN o`, /date value is compared with a text/],
];

const RIGHT = [
  ...[
    "o.amount < 0",
    "o.gone IS NOT NULL",
    "NOT o.gone IS NULL",
    "o.gone IS NOT NULL OR o.amount < 0",
    "o.gone IS NOT NULL AND o.amount > 0",
    "o.gone IS NOT NULL AND o.gone <> ''",
    "size(o.tags) > 0",
    "o.gone IS NULL AND o.amount < 0",
    "(o.flag IS NULL OR o.flag = false) AND o.amount < 0",
    "NOT coalesce(o.flag, false) AND o.amount < 0",
    "coalesce(o.flag, false) = false AND o.amount < 0",
    "coalesce(o.flag, false)",
    "coalesce(o.total, o.amount) < 0",
    "o.amount - coalesce(o.total, 0) < 0",
    "CASE WHEN o.total > 0 THEN o.total ELSE o.amount END < 0",
    "o.paid = false OR o.paid = 'false'",
    "o.amount < 0 OR o.amount = 'N/A'",
    "o.amount = ''",
    "o.amount = toString(o.amount)",
    "o.amount IS :: STRING AND o.amount STARTS WITH '-'",
    "o.amount IN [0, 'none']",
    "o.amount <> 'x' AND o.id < 0.5",
    "o.sent < o.due",
    "o.due.year > 2999",
    "date(o.at) > date() + duration('P9D')",
    "o.code = 'never'",
    "NOT EXISTS { (o)<--(c:Customer) WHERE c.flag = true } AND o.amount < 0",
    "(o)-[:GOT]->(:Customer)",
    "o.amount > 0 AND EXISTS { (o)-[:GOT]->() }",
    "COUNT { (o)-[:GOT]->() } > 0",
    "NOT (o)<-[:GOT]-(:Customer)",
  ].map((where) => [`${INV} WHERE ${where} RETURN o`]),
  [`${INV} WHERE o.amount < 0 RETURN o.id, o.total, o {.gone}`],
  [`${INV} WHERE o.total < 0 RETURN o`, { allow_empty: true }],
  [`${INV} WHERE o.total > 0 OR o.amount > 0 RETURN o`, { expect: { empty: false } }],
  [`${INV} WHERE ($s IS NULL OR o.due > $s) AND o.id < 0 RETURN o`, { params: { s: null } }],
  [`${INV} RETURN count(o.gone)`, { expect: { equals: [0] } }],
  [`${INV} RETURN count(o.gone) = 0`, { expect: { equals: [true] } }],
  ["MATCH (o:Inv {id: 1}) RETURN o.gone", { expect: { equals: [null] } }],
  [`${INV} WITH {total: o.amount} AS o WHERE o.total < 0 RETURN o`],
  [`${INV} WITH o.id AS id MATCH (o:Quote) WHERE o.total < 0 RETURN o`],
  [`${INV} WHERE o.id < 0 RETURN o UNION MATCH (o:Quote) WHERE o.total < 0 RETURN o`],
  [`${INV} WHERE any(o IN [{total: 1}] WHERE o.total < 0) RETURN o`],
  ["MATCH (o:Inv|Quote) WHERE o.total < 0 RETURN o"],
  ["MATCH (o:!Inv) WHERE o.total < 0 RETURN o"],
  ["MATCH (o) WHERE o.total < 0 RETURN o"],
  [`${BACKWARDS} RETURN r.rating`],
  [`${BACKWARDS} RETURN count(*)`, { expect: { equals: [0] } }],
  [`${BACKWARDS} WITH count(*) AS n WHERE n > 0 RETURN n`],
  [`OPTIONAL ${BACKWARDS} WITH m, p WHERE p IS NOT NULL RETURN m`],
  [`${INV} OPTIONAL MATCH (o)-[r:GOT]->() WITH o, r WHERE r IS NULL AND o.id < 0 RETURN o`],
  [`MATCH (m:Movie)-[:REVIEWED]->${FRIEND} RETURN q`, { allow_empty: true }],
  ...[
    // Each step occurs, or one occurs in neither direction.
    `MATCH ${FRIEND}-[:REVIEWED]->(:Movie) RETURN q`,
    `MATCH (c:Customer)-[:REVIEWED]->${FRIEND} RETURN c`,
    // One forbidden step, with what is known of it or beside another.
    `${BACKWARDS} OPTIONAL MATCH ${FRIEND} RETURN m, q`,
    `${BACKWARDS} RETURN m UNION MATCH (m:Inv)-[:GOT]->(p:Customer) RETURN m`,
    "MATCH (m:Movie)-[:REVIEWED*]->(:Person) RETURN m",
    // Nothing lies deeper, and there is no cycle.
    "MATCH (l:Log)-[:IN]->(:Day)-[:IN]->() RETURN l",
    "MATCH (l:Log)-[:IN]->(:Day)-[:IN]->(l) RETURN l",
    "MATCH (l:Log)-[:IN]->(d:Day) MATCH (d)-[:IN]->(l) RETURN l",
    "MATCH (l:Log)-[:IN]->(:Day)-[:IN]->(:Week)-[:IN]->(l) RETURN l",
    // Both directions are asked for.
    `MATCH ${FRIEND}-[:REVIEWED]->(:Movie) RETURN q
      UNION MATCH ${FRIEND}<-[:REVIEWED]-(:Movie) RETURN q`,
  ].map((query) => [query]),
  ["MATCH (a:Movie)-[:REVIEWED]->(b:Movie) WHERE a <> b RETURN a"],
  ["MATCH (m:Movie)-[:REVIEWED]->(x) WHERE NOT x:Person RETURN m"],
  ["MATCH (m:Movie)-[r:REVIEWED]-(:Person) WHERE r.rating > 100 RETURN r"],
  ["MATCH (m:Movie)-[:REVIEWED*0..]->(x) WHERE x.released < 0 RETURN m"],
  ["MATCH (a:Person)-[:KNOWS*]->(a) RETURN a"],
  ["MATCH (:Person) ((a)-[:KNOWS]->(b)){1,3} (x) WHERE x.name = 'none' RETURN x"],
  ["MATCH p = shortestPath((a:Person)-[*]-(m:Movie)) WHERE length(p) > 9 RETURN p"],
  ["MATCH (l:Log) WHERE l.rare > 1 OR l.n STARTS WITH 'x' OR l.n = l.m RETURN l"],
  ["MATCH (:Log)-[r:IN]->(:Week) WHERE r.rare > 1 RETURN r"],
  ["CALL db.labels() YIELD label AS o WHERE o = 'x' RETURN o"],
  ["SHOW CONSTRAINTS YIELD name WHERE name = 'x'"],
];

async function judge(db, cases) {
  const competency = cases.map(([query, keys], i) => (
    { id: `q${i}`, question: "q", query, expect: { empty: true }, ...keys }
  ));
  return (await runSuite(db, JSON.stringify({ competency }))).checks;
}

Deno.test("a query that could not have failed errors, and says why", async () => {
  await using db = await scratchNeo4j(...GRAPH);
  const checks = await judge(db, VACUOUS.map(([query, , keys]) => [query, keys]));
  const wrong = VACUOUS.map(([query, said], i) => ({ query, said, error: checks[i].error }))
    .filter(({ said, error }) =>
      error?.code !== "engine.nothing_examined" || !said.test(error.message)
    );
  assert.deepEqual(wrong, []);
});

Deno.test("a query that could have failed, or that asserts an absence, passes", async () => {
  await using db = await scratchNeo4j(...GRAPH);
  const checks = await judge(db, RIGHT);
  const wrong = RIGHT.map(([query], i) => [query, checks[i].error?.message ?? checks[i].verdict])
    .filter(([, outcome]) => outcome !== "pass");
  assert.deepEqual(wrong, []);
});

Deno.test("a where that could not have matched errors", async () => {
  await using db = await scratchNeo4j(...GRAPH);
  const outcome = async (keys) => {
    const check = await runCheck(db, keys);
    return check.error?.message ?? check.verdict;
  };
  const none = "check: count, with: { label: Inv, max: 0 }";
  const complete = "check: completeness, with: { label: Inv, property: id }";
  const some = "check: count, with: { label: Inv, min: 1 }";
  assert.match(await outcome(`${none}, where: n.total < 0`), NO_TOTAL);
  assert.match(await outcome(`${none}, where: n.amount = '0'`), /text value/);
  assert.match(await outcome(`${complete}, where: n.total > 0`), NO_TOTAL);
  assert.match(await outcome(`${complete}, where: n.total > 0 OR n.id = 1`), NO_TOTAL);
  assert.equal(await outcome(`${none}, where: n.total < 0, allow_empty: true`), "pass");
  assert.equal(await outcome(`${none}, where: n.total IS NOT NULL`), "pass");
  assert.equal(await outcome(`${none}, where: n.amount < 0`), "pass");
  assert.equal(await outcome(`${some}, where: n.total > 0 OR n.id = 1`), "pass");
  assert.equal(await outcome(`${some}, where: n.total > 0`), "fail");
});

Deno.test("a misspelt property errors whether or not the server warns of it", async () => {
  await using db = await scratchNeo4j(...GRAPH);
  const checks = await judge(db, [
    [`${INV} WHERE o.amuont < 0 RETURN o`],
    [`${INV} WHERE o.amuont IS NOT NULL RETURN o`],
    [`${INV} WITH collect(o) AS os WHERE any(x IN os WHERE x.amuont IS NOT NULL) RETURN os`],
  ]);
  for (const { error } of checks) assert.match(error.message, /"amuont" \(did you mean "amount"/);
});
