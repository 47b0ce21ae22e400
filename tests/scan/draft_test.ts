import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { renderScan } from "../../lib/report/scan.ts";
import { cypher, id } from "../../lib/graph/cypher.ts";
import { loadSuite, scanGraph } from "../../mod.ts";
import { scratchProject } from "../support/cli.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import {
  assertFailsAsFound,
  assertGuardsCountAsFound,
  brokenChecks,
  scanOf,
  summaries,
} from "./scanning.ts";

const idsOf = (checks) => checks.map(({ id }) => id);
const isRule = (id) => id !== "nothing-moves-oddly";
const read = ({ root }, file) => Deno.readTextFileSync(join(root, file));
const approve = (project, file) =>
  project.write(file, read(project, file).replace("\ngenerated: true\n", "\n"));

Deno.test("a draft holds for any name and value, and the terminal shows them as text", async () => {
  const names = ["Order Line", "客户", "C:\\users", "a`b", "\\u0060", "no", "010", "a\n::b\x1b[2J"];
  const values = ["NO", "on", "010", "12:30", "2024-01-01", "~", "it's: #1", "1e3", "a\u2028\x85b"];
  await using db = await scratchNeo4j();
  for (const name of names) {
    const it = id(name);
    const { text, params } = cypher`UNWIND range(0, 199) AS i
      CREATE (a:${it} {${it}: CASE WHEN i < 50 THEN ${values}[i % 9] ELSE 'Plain' END, __proto__: i})
      CREATE (a)-[:${it}]->(:End)`.compile();
    await db.run(text, params);
  }
  await using project = await scratchProject({}, db);
  const scan = await scanOf(project, "draft.yml");
  // deno-lint-ignore no-control-regex
  assert.doesNotMatch(renderScan(scan, false), /\x1b|^::/m);
  assertFailsAsFound(await brokenChecks(project, "draft.yml"), scan.findings);
});

Deno.test("a comment lists categories, but never people or periods", async () => {
  await using db = await scratchNeo4j(`UNWIND range(0, 99) AS i CREATE (:T {
    state: ['open', 'it\\'s: #1'][i % 2],
    reviewer: ['alee', 'bli'][i % 2], term: ['2024A', '2024B'][i % 2],
    driver: ['Ann Lee', 'Bo Li'][i % 2], reply_to: ['a@example.org', 'b@example.org'][i % 2]})`);
  await using project = await scratchProject({}, db);
  await scanOf(project, "draft.yml");
  const draft = Deno.readTextFileSync(join(project.root, "draft.yml"));
  assert.match(draft, /state: string\? # on all 100; so far only it's: #1, open\n/);
  assert.doesNotMatch(draft, /Ann Lee|alee|2024A|example\.org/);
});

Deno.test("a draft passes once a misspelt property, and one of placeholders, are removed", async () => {
  await using db = await scratchNeo4j(
    "UNWIND range(1, 20) AS i CREATE (:T {id: i, fax: 'NULL'})",
    "CREATE (:T {id: 21, Fax: 'NULL'})",
  );
  await using project = await scratchProject({}, db);
  await scanOf(project, "draft.yml");
  assert.equal((await brokenChecks(project, "draft.yml")).length, 1);
  await db.run("MATCH (n) REMOVE n.fax, n.Fax");
  assert.deepEqual(idsOf(await brokenChecks(project, "draft.yml")).filter(isRule), []);
});

Deno.test("a misspelt label can be waived, and its check passes once it is gone", async () => {
  await using db = await scratchNeo4j("CREATE (:Shop {id: 1}), (:Shop {id: 2}), (:shop {id: 3})");
  await using project = await scratchProject({}, db);
  const { findings } = await scanOf(project, "checks/draft.yml");
  assertFailsAsFound(await brokenChecks(project, "checks/draft.yml"), findings);
  await approve(project, "checks/draft.yml");
  assert.equal((await project.cli("waive", "--all", "--reason", "Known")).code, 0);
  assert.deepEqual(await brokenChecks(project, "checks/draft.yml"), []);
  await db.run("MATCH (n:shop) DELETE n");
  assert.deepEqual(idsOf(await brokenChecks(project, "checks/draft.yml")).filter(isRule), []);
});

Deno.test("a draft names no person, and requires nothing that good loads will break", async () => {
  await using db = await scratchNeo4j(
    `UNWIND range(1, 500) AS i CREATE (:Author {
      wiki: CASE WHEN i > 3 THEN i * 3 END, name: 'Writer ' + i,
      shelf: 'Shelf ' + i + CASE WHEN i < 9 THEN ' ' ELSE '' END})`,
    "CREATE (:Author {wiki: 1, name: 'Ann Lee', shelf: 'Shelf 0'})",
    "CREATE (:Author {wiki: 2, name: 'Ann-Lee', shelf: 'Shelf 501'})",
  );
  await using project = await scratchProject({}, db);
  const scan = await scanOf(project, "draft.yml");
  assert.deepEqual(summaries(scan.findings), [
    "missing Author.wiki 3",
    "spelling_variants Author.name 1",
    "whitespace Author.shelf 8",
  ]);
  assert.match(renderScan(scan, false), /No check fails on 3 findings: .* marked KNOWN/);
  assert.doesNotMatch(read(project, "draft.yml"), /Lee|FOUND: \d/);
});

Deno.test("a draft lets new members be written as the old ones are, and says how that is", async () => {
  const load = (first, last) =>
    `UNWIND range(${first}, ${last}) AS i CREATE (:Firm {
      id: i, added: toString(date('2020-01-01') + duration({days: i * 7 % 300})),
      scope: CASE WHEN i % 10 = 0 THEN 'N/A' ELSE 'Scope ' + i END,
      size: CASE WHEN i % 8 = 0 THEN 'N/A' WHEN i = 3 THEN true ELSE i % 50 END})`;
  await using db = await scratchNeo4j(load(1, 400));
  await using project = await scratchProject({}, db);
  const { findings } = await scanOf(project, "draft.yml");
  assert.deepEqual(summaries(findings), [
    "date_as_text Firm.added 400",
    "mixed_types Firm.size 1",
    "placeholder Firm.scope 40",
    "placeholder Firm.size 50",
  ]);
  assert.match(read(project, "draft.yml"), /added: string\? # on all 400; each is a date as text/);
  assert.match(read(project, "draft.yml"), /scope: .* # on all 400; a placeholder in 40/);
  await db.run(load(401, 420));
  assertFailsAsFound(await brokenChecks(project, "draft.yml"), findings);
  await db.run("MATCH (n:Firm {id: 3}) SET n.size = 3");
  assert.deepEqual(await brokenChecks(project, "draft.yml"), []);
  await db.run("MATCH (n:Firm) WHERE n.id < 100 SET n.scope = 'N/A'");
  assert.deepEqual(idsOf(await brokenChecks(project, "draft.yml")), ["nothing-moves-oddly"]);
});

Deno.test("a second type is tolerated as a source's habit, unless it only lacks converting", async () => {
  const sometimes = (other, usual) => `CASE WHEN i % 20 = 0 THEN ${other} ELSE ${usual} END`;
  const load = (first, last) =>
    `UNWIND range(${first}, ${last}) AS i CREATE (:Phone {id: i,
      launch: ${sometimes("'2016-10'", "date('2020-01-01') + duration({days: i % 90})")},
      recall: CASE i % 50 WHEN 1 THEN 'N/A' ELSE ${
      sometimes("'Not active'", "date('2021-01-01') + duration({days: i % 70})")
    } END,
      price: ${sometimes("'9.99'", "10.5 + i % 40")}})`;
  await using db = await scratchNeo4j(load(1, 400));
  await using project = await scratchProject({}, db);
  const { findings } = await scanOf(project, "draft.yml");
  assert.deepEqual(summaries(findings), [
    "mixed_types Phone.launch 20",
    "mixed_types Phone.price 20",
    "mixed_types Phone.recall 20",
    "placeholder Phone.recall 8",
  ]);
  assert.equal((await assertGuardsCountAsFound(project, "draft.yml")).length, 3);
  await db.run(load(401, 440));
  assert.deepEqual(idsOf(await brokenChecks(project, "draft.yml")), ["Phone.price.type"]);
  await db.run("MATCH (n:Phone) WHERE n.id < 40 SET n.launch = toString(n.launch)");
  assert.ok(idsOf(await brokenChecks(project, "draft.yml")).includes("phone-launch-type"));
});

Deno.test("a guard passes today where most values are placeholders of another type", async () => {
  await using db = await scratchNeo4j(
    `UNWIND range(1, 1000) AS i CREATE (:Firm {
      id: i,
      owner: CASE WHEN i > 300 THEN 0.0 / 0.0 WHEN i <= 15 THEN 'Owner ' + i + ' ' ELSE 'Owner ' + i END,
      staff: CASE WHEN i <= 700 THEN 'N/A' WHEN i > 985 THEN 9999 ELSE 1 + i * 7 % 40 END})`,
  );
  await using project = await scratchProject({}, db);
  await scanOf(project, "draft.yml");
  assert.deepEqual(await brokenChecks(project, "draft.yml"), []);
  assert.equal((await assertGuardsCountAsFound(project, "draft.yml")).length, 2);
});

// One shop in 200 has each lapse.
const shops = (first, last, every = 200) =>
  `UNWIND range(${first}, ${last}) AS i CREATE (:Shop {
    id: i, name: 'Shop ' + i + CASE i % ${every} WHEN 0 THEN ' ' ELSE '' END,
    staff: CASE i % ${every} WHEN 0 THEN 'N/A' ELSE 1 + i * 7 % 40 END,
    tags: CASE i % ${every} WHEN 0 THEN ['None'] ELSE ['open'] END})`;

Deno.test("a known lapse may come again, but not in bulk, and scans go on listing it", async () => {
  await using db = await scratchNeo4j(shops(1, 1000));
  await using project = await scratchProject({}, db);
  const file = "checks/draft.yml";
  const { findings } = await scanOf(project, file);
  assert.deepEqual(summaries(findings), [
    "list_items Shop.tags 5",
    "placeholder Shop.staff 5",
    "whitespace Shop.name 5",
  ]);
  const guards = await assertGuardsCountAsFound(project, file);
  assert.equal(guards.length, 3);
  assert.match(read(project, file), /^# A check marked KNOWN:/m);

  await approve(project, file);
  const again = await scanOf(project, "checks/again.yml");
  assert.deepEqual([summaries(again.findings), again.written!.paths], [summaries(findings), []]);

  await db.run(shops(1001, 1200, 100));
  assert.deepEqual(await brokenChecks(project, file), []);
  await db.run(shops(1201, 1240, 1));
  assert.deepEqual(idsOf(await brokenChecks(project, file)).filter(isRule).sort(), guards.sort());
  assert.equal((await scanOf(project)).covered, 3, "a guard that fails covers its lapse");
});

Deno.test("one case may be an accident, unless its label has another of that kind", async () => {
  await using db = await scratchNeo4j(
    customers(1000),
    "MATCH (c:Customer {id: 1})-->(o) SET c.city = 'Rome ', o.status = 'open '",
    "MATCH (c:Customer) SET c.street = 'Street ' + c.id + CASE c.id WHEN 2 THEN ' ' ELSE '' END",
  );
  await using project = await scratchProject({}, db);
  await scanOf(project, "draft.yml");
  assert.deepEqual(idsOf(await brokenChecks(project, "draft.yml")), ["Order.status.trimmed"]);
  assert.deepEqual(await assertGuardsCountAsFound(project, "draft.yml"), [
    "customer-city-trimmed",
    "customer-street-trimmed",
  ]);
});

Deno.test("among a few hundred, one stray space is a lapse, and one placeholder an accident", async () => {
  await using db = await scratchNeo4j(
    ...SHOP,
    "MATCH (c:Customer {id: 1})-->(o) SET c.city = 'N/A', o.status = 'open '",
  );
  await using project = await scratchProject({}, db);
  await scanOf(project, "draft.yml");
  assert.deepEqual(await assertGuardsCountAsFound(project, "draft.yml"), ["order-status-trimmed"]);
  await db.run("MATCH (o:Order {number: 7}) SET o.status = 'paid '");
  assert.deepEqual(idsOf(await brokenChecks(project, "draft.yml")), ["Customer.city.not_in"]);
});

Deno.test("a harmful defect keeps its check, however many have it, and beside a lapse", async () => {
  await using db = await scratchNeo4j(
    shops(1, 1000),
    "MATCH (n:Shop) WHERE n.id % 100 = 1 SET n.id = n.id + 1, n.staff = true",
  );
  await using project = await scratchProject({}, db);
  await scanOf(project, "draft.yml");
  const broken = await brokenChecks(project, "draft.yml");
  assert.deepEqual(
    broken.map(({ id, evidence }) => `${id} ${evidence!.total_count}`).sort(),
    ["Shop.key 20", "shop-staff-type 10"],
  );
});

const customers = (count) =>
  `UNWIND range(1, ${count}) AS i CREATE (:Customer {id: i, city: ['Oslo', 'Rome'][i % 2], age: 20 + i % 50})
    -[:PLACED]->(:Order {number: ${
    count + 1
  } - i, status: ['open', 'paid'][i % 2], total: i / 4.0})`;
const SHOP = [customers(300)];

Deno.test("a draft lets ordinary churn pass, and stops what a bad load brings", async () => {
  await using db = await scratchNeo4j(...SHOP);
  await using project = await scratchProject({}, db);
  await scanOf(project, "draft.yml");
  await db.run(
    "CREATE (:Customer {id: 301}), (:Order {number: 301, status: 'sent', total: 7}), (:Shop)",
  );
  assert.deepEqual(idsOf(await brokenChecks(project, "draft.yml")).filter(isRule), []);

  await db.run(`MATCH (c:Customer {id: 1}), (o:Order {number: 2}), (twin:Order {number: 3})
    SET c.city = 'NULL', o.total = '2.5', twin.number = 4 CREATE (o)-[:PLACED]->(c)`);
  assert.deepEqual(idsOf(await brokenChecks(project, "draft.yml")).filter(isRule).sort(), [
    "Customer.city.not_in",
    "Order.key",
    "Order.total.type",
    "PLACED.ends",
  ]);
});

Deno.test("what labels or types share is written once", async () => {
  const common = "id: i, made: date(), checked: true, rank: i % 7, score: i / 3.0";
  await using db = await scratchNeo4j(
    ...["A", "B", "C", "D"].map((it) =>
      `UNWIND range(1, 12) AS i CREATE (:${it} {${common}})
        -[:TO_${it} {since: date(), until: date(), seen: true, weight: i / 3.0}]->
        (:Item:Item${it} {sku: '${it}' + i, own${it}: i})`
    ),
  );
  await using project = await scratchProject({}, db);
  const { findings } = await scanOf(project, "draft.yml");
  const draft = read(project, "draft.yml");
  for (const name of ["made", "since", "sku"]) {
    assert.equal(draft.split(` ${name}: `).length, 2, name);
  }
  assertFailsAsFound(await brokenChecks(project, "draft.yml"), findings);

  await db.run("MATCH (n:C {id: 1})-[r]->(item) SET n.made = 1, r.since = 1, item.sku = 1");
  assert.deepEqual(
    idsOf(await brokenChecks(project, "draft.yml")).filter(isRule).sort(),
    ["C.made.type", "Item.sku.type", "TO_C.since.type"],
  );
});

Deno.test("in a project, only what is new is found and drafted", async () => {
  await using db = await scratchNeo4j(...SHOP, "MATCH (c:Customer {id: 1}) SET c.city = 'N/A'");
  await using project = await scratchProject({}, db);
  const first = await scanOf(project, "checks/draft.yml");
  assert.deepEqual(summaries(first.findings), ["placeholder Customer.city 1"]);
  assert.ok(first.written!.baseline);
  assert.equal((await scanOf(project)).covered, 0, "a draft covers nothing until it is approved");

  await approve(project, "checks/draft.yml");
  const again = await scanOf(project, "checks/again.yml");
  assert.deepEqual([again.findings, again.covered], [[], 1]);
  assert.deepEqual([again.written!.paths, again.written!.baseline], [[], undefined]);
  assert.match(
    renderScan(again, false),
    /1 finding that approved checks cover[^]*no file was written/,
  );

  await db.run("MATCH (c:Customer {id: 2}) SET c.city = 'Oslo '");
  await db.run("MATCH (c:Customer) SET c.vip = true");
  await db.run("MATCH (c:Customer {id: 3}) SET c.city = 7");
  const later = await scanOf(project, "checks/later/draft.yml");
  assert.deepEqual([summaries(later.findings), later.covered], [["whitespace Customer.city 1"], 2]);
  const { suite, checks } = loadSuite(later.drafts![0].text, { source: "draft.yml" });
  assert.deepEqual([suite, idsOf(checks)], ["draft-2", [
    "Customer.vip.type",
    "customer-city-trimmed",
  ]]);
  assertFailsAsFound(await brokenChecks(project, "checks/later/draft.yml"), later.findings);
});

Deno.test("a check written by hand covers a finding only if no offender escapes it", async () => {
  await using db = await scratchNeo4j(
    ...SHOP,
    "MATCH (c:Customer {id: 1})-->(o) SET c.city = 'NULL', o.status = 'NULL', o.number = 2",
  );
  await using project = await scratchProject({}, db);
  const foundWith = async (nodes: string) => {
    await project.write("checks/own.yml", `model: { nodes: { ${nodes} } }`);
    return summaries((await scanOf(project)).findings);
  };
  assert.deepEqual(
    await foundWith(`Customer: { properties: { city: { format: '[A-Z][a-z]+' } } },
      Order: { key: [number], properties: { status: { in: [open, paid] } } }`),
    [],
  );
  assert.deepEqual(
    await foundWith(`Customer: { properties: { city: { not_in: [N/A], format: '.+' } } },
      Order: { key: [number, total], properties: { status: { in: [open], where: n.number > 5 } } }`),
    ["duplicates Order.number 2", "placeholder Customer.city 1", "placeholder Order.status 1"],
  );
});

Deno.test("the library gives a draft's text, and stores nothing", async () => {
  await using db = await scratchNeo4j(...SHOP);
  await using project = await scratchProject({}, db);
  const { drafts } = await scanGraph({ cwd: project.root, draft: true });
  const { checks } = loadSuite(drafts![0].text);
  assert.deepEqual([checks.length, checks.every((it) => it.generated)], [drafts![0].checks, true]);
  assert.equal(existsSync(join(project.root, ".graphcheck")), false);
});
