import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { renderJunit } from "../../../lib/report/junit.ts";
import { offenderLines, offenderTable } from "../../../lib/report/offenders.ts";
import { assess } from "../../../lib/results/check_change.ts";
import { measuredOf } from "../../../lib/results/outcome/measured.ts";
import { redactResults } from "../../../lib/results/redact.ts";
import { setBaseline } from "../../../lib/run/baselines.ts";
import { evaluate } from "../../../lib/run/evaluate.ts";
import { takeBaseline } from "../../../lib/run/profile.ts";
import { openWorkspace } from "../../../lib/run/workspace.ts";
import { fixture, LIBRARY } from "../../support/baselines.ts";
import { type ScratchProject, scratchProject } from "../../support/cli.ts";
import { scratchNeo4j } from "../../support/neo4j.ts";

const suite = (...extras: object[]) => ({
  "checks/watch.yml": JSON.stringify({
    drift: extras.map((it, at) => ({ id: `c${at}`, metric: "anomalies", target: {}, ...it })),
  }),
});

const orders = (from: number, to: number, total = "i * 37 % 90 + 10.5") =>
  `MATCH (c:Customer) WITH collect(c) AS customers UNWIND range(${from}, ${to}) AS i
  WITH i, customers[i % 50] AS c
  CREATE (c)-[:PLACED]->(:Order:Record {id: i, status: ['paid', 'new', 'shipped'][i % 3],
    total: ${total}, at: datetime('2026-01-01T00:00[Europe/Paris]') + duration({minutes: i})})`;

const shop = (size: number) => [
  "CREATE CONSTRAINT order_id FOR (o:Order) REQUIRE o.id IS UNIQUE",
  "UNWIND range(1, 50) AS i CREATE (:Customer {id: i})",
  orders(1, size),
];

async function run({ root }: ScratchProject, trial = false) {
  return (await evaluate(await openWorkspace({ cwd: root }), { trial })).results;
}

const stored = ({ root }: ScratchProject) =>
  globSync(join(root, ".graphcheck/baselines/history/*/2*.json"));

const idsOf = (check) => measuredOf(check).anomalies!.map(({ id }) => id).sort();

Deno.test("a failure lasts until it is accepted, and only real runs of a changed graph teach", async () => {
  await using db = await scratchNeo4j(...shop(600));
  await using project = await scratchProject(suite({}), db);
  const cwd = project.root;
  assert.equal((await run(project)).checks[0].error?.code, "engine.baseline_missing");
  await takeBaseline({ cwd });
  assert.equal((await run(project, true)).checks[0].verdict, "pass");
  assert.equal(stored(project).length, 0);
  await Promise.all([run(project), run(project)]);
  assert.equal(stored(project).length, 1);
  await db.run(orders(601, 660));
  assert.equal((await run(project)).checks[0].verdict, "pass");
  assert.equal(stored(project).length, 2);

  await db.run("MATCH (o:Order {status: 'paid'}) SET o.status = 'new'");
  const first = await run(project);
  const [failed] = first.checks;
  assert.match(
    failed.evidence!.message,
    /^Order\.status: "paid" fell from 33% to 0%, .*run "graphcheck baseline set"$/,
  );
  assert.equal(measuredOf(failed).anomalies![0].chart?.kind, "mix");
  assert.match(offenderLines(failed, 3).join(), /^with it, Record\.status: /);
  assert.equal(offenderTable(failed).rows.length, 1);
  assert.match(renderJunit(first, null, "."), /Order\.status/);
  assert.doesNotMatch(JSON.stringify(redactResults(first)), /Order|paid/);

  // A baseline that nobody pinned accepts nothing.
  await takeBaseline({ cwd });
  const [again] = (await run(project)).checks;
  assert.deepEqual([again.verdict, assess({ before: failed, after: again }).kind], [
    "fail",
    undefined,
  ]);
  await db.run("DROP CONSTRAINT order_id");
  const [worse] = (await run(project)).checks;
  assert.deepEqual(idsOf(worse), ["Order.status", "constraint order_id"]);
  assert.equal(assess({ before: again, after: worse }).newOffenders, 1);

  const { code, stdout } = await project.cli("baseline", "set");
  assert.deepEqual([code, stdout.slice(0, 19)], [0, "Accepted the graph "]);
  const [accepted] = (await run(project)).checks;
  assert.equal(assess({ before: worse, after: accepted }).kind, "loosened");
  assert.equal(accepted.verdict, "pass");

  const [oldest] = globSync(join(cwd, ".graphcheck/baselines/2*.json")).sort();
  await setBaseline(oldest, { cwd });
  assert.deepEqual(idsOf((await run(project)).checks[0]), idsOf(worse));
});

Deno.test("faults in the newest 2% are found, within each check's target and ignore", async () => {
  await using db = await scratchNeo4j(...shop(6000));
  const checks = suite(
    {},
    { target: { label: "Customer" } },
    { target: { type: "PLACED" } },
    { ignore: ["Order", "Record"] },
    { target: { label: "Ordr" } },
  );
  await using project = await scratchProject(checks, db);
  await takeBaseline({ cwd: project.root });
  // The server may give new nodes the ids of deleted ones, so the last by id stand for a load.
  await db.run("MATCH (o:Order) WITH o ORDER BY id(o) DESC LIMIT 120 SET o.total = o.total * 100");
  await db.run(`MATCH (c:Customer {id: 1}) MATCH ()-[r:PLACED]->(o) WITH c, r, o LIMIT 900
    DELETE r CREATE (c)-[:PLACED]->(o)`);
  const { checks: [whole, label, type, ignoring, misspelt] } = await run(project);
  assert.deepEqual(idsOf(whole), ["Order.total", "[:PLACED]"]);
  assert.deepEqual([idsOf(label), idsOf(type), idsOf(ignoring)], [
    ["[:PLACED]"],
    ["[:PLACED]"],
    [],
  ]);
  assert.equal(misspelt.error?.code, "engine.schema_reference_missing");
});

Deno.test("a baseline of each version is a first observation, and says what it lacks", async () => {
  await using db = await scratchNeo4j(...LIBRARY);
  const versions = ["1.1", "2.0", "2.1"] as const;
  await using project = await scratchProject({
    ...suite(...versions.map((it) => ({ baseline: `baselines/${it}.json` }))),
    ...Object.fromEntries(versions.map((it) => [`baselines/${it}.json`, fixture(it)])),
  }, db);
  const { checks } = await run(project, true);
  assert.deepEqual(checks.map(({ verdict }) => verdict), ["pass", "pass", "pass"]);
  assert.deepEqual(checks.map((it) => "not_compared" in measuredOf(it)), [true, true, false]);
  await db.run("DROP INDEX author_name");
  for (const [index, check] of (await run(project)).checks.entries()) {
    assert.deepEqual(idsOf(check), ["index author_name"]);
    const rewrite = `"graphcheck profile --output baselines/${versions[index]}.json"`;
    assert.ok(check.evidence!.message.includes(rewrite), check.evidence!.message);
  }
  await setBaseline(undefined, { cwd: project.root });
  assert.equal((await run(project)).run.exit_code, 0);
});

Deno.test("a graph that was empty is no pass", async () => {
  await using db = await scratchNeo4j();
  await using project = await scratchProject(suite({}), db);
  await takeBaseline({ cwd: project.root });
  await db.run("CREATE (:Book)");
  assert.equal((await run(project)).checks[0].error?.code, "engine.nothing_examined");
});

Deno.test("a baseline keeps categories, and no personal or secret value", async () => {
  await using db = await scratchNeo4j(`UNWIND range(1, 60) AS i
    CREATE (:Person {plan: ['basic', 'gold'][i % 2], first_name: ['Zelda', 'Yorick'][i % 2],
      coach: ['Ada Quill', 'Quill, Ada', 'ada.quill'][i % 3], country: 'New Zealand', token: 't' + i,
      contact2: 'ann@example.com', password: 'hunter2', pin: 4711, phone: 491701234567,
      latitude: 48.13743, home: point({latitude: 48.1, longitude: 11.57549}),
      born: date('1984-05-17'), embedding: [0.123456, 0.654321]}),
      (:Setting {key: 'smtp_password', value: 'swordfish'}), (:SSN {number: 78051120})`);
  await using project = await scratchProject({}, db);
  const { path } = await takeBaseline({ cwd: project.root });
  const text = JSON.stringify(JSON.parse(readFileSync(path, "utf8")).samples);
  assert.match(text, /gold/);
  assert.match(text, /New Zealand/);
  assert.doesNotMatch(text, /quill|sketch/i);
  const birthday = Date.parse("1984-05-17") / 1000;
  const secrets = /Zelda|ann@|hunter|4711|4917|48\.1|11\.5|0\.1234|swordfish|7805/;
  assert.doesNotMatch(text, secrets);
  assert.ok(!text.includes(String(birthday)));
});

Deno.test("garbling in the middle of long texts is found", async () => {
  const note = (word: string) =>
    `left('${"=".repeat(90)}', 60 + n.id % 30) + '\n${word}${".".repeat(60)}'`;
  await using db = await scratchNeo4j(
    "UNWIND range(1, 300) AS i CREATE (:Review {id: i})",
    `MATCH (n:Review) SET n.body = ${note("Zürich")}`,
  );
  await using project = await scratchProject(suite({}), db);
  await takeBaseline({ cwd: project.root });
  await db.run(`MATCH (n:Review) WHERE n.id % 10 = 0 SET n.body = ${note("ZÃ¼rich")}`);
  const [{ evidence }] = (await run(project)).checks;
  assert.match(evidence!.message, /^Review\.body: 10% are garbled, against 0% before/);
});

Deno.test("garbling is found in other scripts and encodings, in short and in long texts", async () => {
  const misread = (text: string, encoding: string) =>
    new TextDecoder(encoding).decode(new TextEncoder().encode(text));
  const cases = [
    ["french", "Émile", "windows-1252"],
    ["german", "Österreich", "windows-1252"],
    ["polish", "Wrocław", "windows-1252"],
    ["greek", "Αθήνα", "windows-1252"],
    ["arabic", "دمشق", "windows-1252"],
    ["romanian", "Iași", "windows-1252"],
    ["hungarian", "Győr", "windows-1252"],
    ["hebrew", "חיפה", "windows-1252"],
    ["hindi", "दिल्ली", "windows-1252"],
    ["japanese", "さくら", "windows-1252"],
    ["russian", "Пермь", "windows-1252"],
    ["quoted", "it’s", "macintosh"],
  ];
  const texts = (word: (text: string, encoding: string) => string) =>
    cases.flatMap(([key, text, encoding]) => [
      `n.${key} = '${word(text, encoding)} ' + n.id`,
      `n.${key}_long = n.id + '${"=".repeat(60)}${word(text, encoding)}${".".repeat(60)}'`,
    ]).join(", ");
  await using db = await scratchNeo4j(
    "UNWIND range(1, 300) AS i CREATE (:Review {id: i})",
    `MATCH (n:Review) SET ${texts((text) => text)}`,
  );
  await using project = await scratchProject(suite({}), db);
  await takeBaseline({ cwd: project.root });
  await db.run(`MATCH (n:Review) WHERE n.id % 10 = 0 SET ${texts(misread)}`);
  const [check] = (await run(project)).checks;
  const ids = cases.flatMap(([key]) => [`Review.${key}`, `Review.${key}_long`]);
  assert.deepEqual(idsOf(check), ids.sort());
  for (const { text } of measuredOf(check).anomalies!) assert.match(text, /10% are garbled/);
});

// Each node of `label` has one relationship, and every `nth` has a second.
const linking = (label: string, from: number, to: number, nth: number, far: string) =>
  `UNWIND range(${from}, ${to}) AS i CREATE (n:${label} {id: i})
  WITH n, i UNWIND range(0, CASE i % ${nth} WHEN 0 THEN 1 ELSE 0 END) AS k ${far}`;

Deno.test("new nodes may not all lose their second relationship", async () => {
  const books = (from: number, to: number, nth: number) =>
    linking(
      "Book",
      from,
      to,
      nth,
      "MERGE (a:Author:Person {id: (i + k) % 97}) CREATE (n)-[:BY]->(a)",
    );
  await using db = await scratchNeo4j(
    books(1, 1200, 3),
    "UNWIND range(2001, 2120) AS i CREATE (:Book {id: i})",
  );
  await using project = await scratchProject(suite({}), db);
  await takeBaseline({ cwd: project.root });
  await db.run(books(1201, 1320, 5));
  assert.equal((await run(project)).checks[0].verdict, "pass");
  await db.run(
    "MATCH (b:Book) WHERE NOT (b)--() MATCH (a:Author {id: b.id % 97}) CREATE (b)-[:BY]->(a)",
  );
  assert.equal((await run(project)).checks[0].verdict, "pass");
  await db.run(books(1321, 1440, 9999));
  assert.match(
    (await run(project)).checks[0].evidence!.message,
    /^\(:Book\)-\[:BY\]->\(\): the 120 nodes that were added seem to have one each, though about 3\d%/,
  );
});

Deno.test("new customers may have one order each", async () => {
  const customers = (from: number, to: number, nth: number) =>
    linking("Customer", from, to, nth, "CREATE (n)-[:PLACED]->(:Order)");
  await using db = await scratchNeo4j(
    customers(1, 1200, 3),
    "MATCH (c)-[:PLACED]->(o) WITH c, o LIMIT 1 CREATE (c)-[:PLACED]->(o)",
  );
  await using project = await scratchProject(suite({}), db);
  await takeBaseline({ cwd: project.root });
  await db.run(customers(1201, 1320, 9999));
  assert.equal((await run(project)).checks[0].verdict, "pass");
});
