// A few stray relationships must not cost a check its shortcuts, nor change its answer.
import assert from "node:assert/strict";
import { scratchNeo4j } from "../../support/neo4j.ts";
import { ownRows, runTuned } from "../../support/rules.ts";
import { sentDuring } from "./db_hits.ts";
import { offenderId } from "./dirty_graphs.ts";

const ORDERS = `UNWIND range(1, 60) AS i CREATE (:Order {id: i})-[:BY]->(:Customer {id: i})`;
const REVERSED = `CREATE (:Order {id: 61})<-[:BY]-(:Customer {id: 61})`;
const OTHER_STRAYS = [
  // By their stored degrees, order 1 would seem to offend, and order 62 and customer 62 not to.
  "MATCH (o:Order {id: 1}) CREATE (o)-[:BY]->(:Shop)",
  "CREATE (:Order {id: 62})-[:BY]->(), ()-[:BY]->(:Customer {id: 62})",
  "MATCH (o:Order {id: 2}), (c:Customer {id: 3}) CREATE (o)-[:BY]->(c), (o)-[:BY]->(o)",
];

const SUITE = `conformance:
  - { id: one, check: cardinality, with: { from_label: Order, rel_type: BY, to_label: Customer } }
  - { id: some, check: no_orphans, with: { label: Customer, rel_type: BY, to_label: Order, direction: in } }
  - { id: way, check: rel_direction, with: { from_label: Order, rel_type: BY, to_label: Customer } }
  - { id: ends, check: rel_endpoints, with: { rel_type: BY, allowed: [{ from: Order, to: Customer }] } }`;

const countsOf = (checks) => checks.map(({ measured }) => measured.violations);
const idsOf = (checks) =>
  checks.map(({ evidence }) => evidence.elements.map(({ id }) => id).sort());

async function ownIdsOf(db, checks) {
  const rows = await Promise.all(checks.map((check) => ownRows(db, check)));
  return rows.map((each) => each.map(offenderId).sort());
}

for (
  const [name, strays, counts] of [
    ["a reversed relationship", [REVERSED], [1, 1, 1, 1]],
    ["strays of every kind", [REVERSED, ...OTHER_STRAYS], [3, 2, 1, 5]],
  ]
) {
  Deno.test(`with ${name}, four checks share one search and follow no relationship`, async () => {
    await using db = await scratchNeo4j(ORDERS, ...strays);
    const { outcome, sent } = await sentDuring(() => runTuned(db, SUITE));
    assert.deepEqual(countsOf(outcome), counts);
    assert.deepEqual(idsOf(outcome), await ownIdsOf(db, outcome));
    assert.equal(sent.filter(({ text }) => text.includes("AS reversed")).length, 1);
    const scans = sent.filter(({ text }) => text.includes("AS flag"));
    assert.equal(scans.length, 2);
    for (const { text } of scans) assert.doesNotMatch(text, /-\(:|->\(:/);
  });
}

Deno.test("a stray that is mended between any two reads is counted as before or as after", async () => {
  await using db = await scratchNeo4j(ORDERS, REVERSED, ...OTHER_STRAYS);
  // Order 1 is good with its stray and without it, so a mix of two reads would miscount it.
  const mend = () => db.run("MATCH (:Order {id: 1})-[r:BY]->(s:Shop) DELETE r, s");
  const run = () => runTuned(db, SUITE, undefined, { concurrency: 1 });
  const { sent } = await sentDuring(run);
  for (const at of sent.keys()) {
    const { outcome } = await sentDuring(run, (place) => place === at && mend());
    const [one, some, way, ends] = countsOf(outcome);
    assert.deepEqual([one, some, way], [3, 2, 1], `mended before statement ${at}`);
    assert.ok(ends === 4 || ends === 5);
    assert.deepEqual(idsOf(outcome).slice(0, 3), await ownIdsOf(db, outcome.slice(0, 3)));
    await db.run(OTHER_STRAYS[0]);
  }
});

Deno.test("the first stray of a type, written between any two reads, passes for no good link", async () => {
  await using db = await scratchNeo4j(ORDERS, "CREATE (:Order {id: 0})");
  const stray = () => db.run("MATCH (o:Order {id: 0}) CREATE (o)-[:BY]->(:Shop)");
  const run = () => runTuned(db, SUITE, undefined, { concurrency: 1 });
  const { sent } = await sentDuring(run);
  for (const at of sent.keys()) {
    const { outcome } = await sentDuring(run, (place) => place === at && stray());
    assert.equal(outcome[0].measured.violations, 1, `written before statement ${at}`);
    await db.run("MATCH (s:Shop) DETACH DELETE s");
  }
});

const BOOKS =
  "UNWIND range(1, 3) AS i CREATE (:Book {id: i, pages: 'many'}), (:Film {id: i, year: true})";
const TYPES = `conformance:
  - { id: pages, check: property_type, with: { label: Book, property: pages, type: integer } }
  - { id: year, check: property_type, with: { label: Film, property: year, type: integer } }`;
const isNaming = ({ text }) => text.includes("elementId(");

Deno.test("the offenders of different checks are fetched by one query text", async () => {
  await using db = await scratchNeo4j(BOOKS);
  const { sent } = await sentDuring(() => runTuned(db, TYPES));
  const texts = sent.filter(isNaming).map(({ text }) => text);
  assert.deepEqual([texts.length, new Set(texts).size], [2, 1]);
});

Deno.test("an offender that is mended just before it is fetched is not shown", async () => {
  await using db = await scratchNeo4j(BOOKS);
  const run = () => runTuned(db, TYPES, undefined, { concurrency: 1 });
  const first = (await sentDuring(run)).sent.findIndex(isNaming);
  const mend = () => db.run("MATCH (n {id: 1}) SET n.pages = 1, n.year = 1");
  const { outcome } = await sentDuring(run, (place) => place === first && mend());
  assert.deepEqual(idsOf(outcome), await ownIdsOf(db, outcome));
  assert.deepEqual(idsOf(outcome).map((ids) => ids.length), [2, 2]);
});
