// A pilot changes no answer, so these look at the queries that a run sends.
import assert from "node:assert/strict";
import { TUNING } from "../../../lib/graph/plan/tuning.ts";
import { Client } from "../../../lib/sources/neo4j/client.ts";
import { linkTo } from "../../support/link.ts";
import { scratchNeo4j } from "../../support/neo4j.ts";
import { runTuned } from "../../support/rules.ts";

const items = (more = "") =>
  scratchNeo4j(`UNWIND range(1, 300) AS i
CREATE (:Item {id: i, name: 'n' + i, note: CASE WHEN i % 2 = 0 THEN 'text' END${more}})`);

const present = (property) => ({ check: "completeness", with: { label: "Item", property } });
const typed = (property, type) => ({
  check: "property_type",
  with: { label: "Item", property, type },
});

async function scansOf(db, checks, onQuery = () => {}, minPilot = 0) {
  const conformance = checks.map((check, i) => ({ id: `c${i}`, ...check }));
  const sent = [];
  const { rows } = Client.prototype;
  Client.prototype.rows = function (statement, ...rest) {
    sent.push(statement.text);
    onQuery(statement.text);
    return rows.call(this, statement, ...rest);
  };
  try {
    const checks = await runTuned(db, JSON.stringify({ conformance }), { ...TUNING, minPilot });
    return { checks, scans: sent.filter((it) => /^MATCH \S+\nWITH n\b/.test(it)) };
  } finally {
    Client.prototype.rows = rows;
  }
}

Deno.test("members are fetched whole if the checks read most of them", async () => {
  await using db = await items(", size: 1");
  const { scans } = await scansOf(db, [typed("id", "integer"), present("name"), present("size")]);
  assert.equal(scans.length, 1);
  assert.match(scans[0], /properties\(n\) AS v/);
});

Deno.test("an embedding is not fetched, even to see that it is there", async () => {
  await using db = await items(", embedding: [x IN range(1, 64) | sin(x)]");
  const { scans } = await scansOf(db, [
    typed("id", "integer"),
    present("name"),
    present("embedding"),
  ]);
  assert.equal(scans.length, 1);
  assert.match(scans[0], /n\{\.`id`, \.`name`\} AS v/);
});

Deno.test("a check that many fail is only counted, and still has its evidence", async () => {
  await using db = await items();
  const { checks, scans } = await scansOf(db, [typed("id", "integer"), present("note")]);
  assert.deepEqual(
    scans.map((it) => [it.includes("note"), it.includes("UNWIND")]).sort(),
    [[false, true], [true, false]],
  );
  assert.deepEqual([checks[1].measured.violations, checks[1].evidence.elements.length], [150, 50]);
});

Deno.test("a check that breaks the pilot errors alone", async () => {
  await using db = await items();
  const { checks } = await scansOf(db, [present("id"), {
    ...present("name"),
    where: "1 / (n.id - n.id) = 1",
  }]);
  assert.deepEqual(checks.map(({ verdict }) => verdict), ["pass", "errored"]);
});

for (const [late, isListed] of [[30, true], [150, false]] as const) {
  Deno.test(`${late} of 300 offenders that come late are ${isListed ? "listed" : "counted"}`, async () => {
    await using db = await items();
    // The last by id, which need not be the last that were made.
    await db.run(`MATCH (n:Item) WITH n ORDER BY id(n) DESC LIMIT ${late} REMOVE n.name`);
    const { checks: [check], scans } = await scansOf(db, [present("name")]);
    assert.deepEqual(scans.map((it) => it.includes("UNWIND")), [isListed]);
    assert.equal(check.measured.violations, late);
    assert.equal(check.evidence.elements.length, Math.min(late, 50));
  });
}

Deno.test("a connection that is lost during the pilot errors the checks", async () => {
  await using db = await items();
  using link = await linkTo(db.uri);
  const { checks } = await scansOf(
    { ...db, uri: link.uri },
    [present("name")],
    (text) => text.includes("the sample") && link[Symbol.dispose](),
  );
  assert.equal(checks[0].error.code, "neo4j.unreachable");
});

Deno.test("a scan starts before shorter work that was asked for first", async () => {
  await using db = await items();
  const sent = [];
  const unique = (property) => ({ check: "uniqueness", with: { label: "Item", property } });
  const checks = [unique("id"), unique("name"), typed("id", "integer"), typed("name", "string")];
  await scansOf(db, checks, (text) => sent.push(text), Infinity);
  assert.match(sent.find((it) => it.startsWith("MATCH")), /UNWIND/);
});
