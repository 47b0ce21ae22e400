import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { verdictPages } from "../../lib/mcp/inspect/verdict_pages.ts";
import { scanGraph } from "../../mod.ts";
import { scratchProject } from "../support/cli.ts";
import { type Answer, type McpSession, mcpSession } from "../support/mcp.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { ADMIN, relayTo } from "../support/relay.ts";
import { scratchSql, sqlProfiles, sqlTest } from "../support/sql.ts";
import { asks, NAMED, SHOP, STATUS, suite } from "./shop.ts";

// Every page of an answer, none of which may reach the limit.
async function allPages(mcp: McpSession, tool: string, args = {}, limit = 20_000) {
  const texts = [await mcp.text(tool, args)];
  const { job, pages = 1 } = JSON.parse(texts[0]);
  for (let page = 2; page <= pages; page++) texts.push(await mcp.text("collect", { job, page }));
  for (const { length } of texts) assert.ok(length < limit, `${length} characters`);
  return texts.map((text): Answer => JSON.parse(text));
}

Deno.test("with --inspect, an agent reads much in small answers", async (test) => {
  await using db = await scratchNeo4j(
    ...SHOP,
    "UNWIND range(1, 2500) AS i CREATE (:Lead {id: i, email: 'lead' + i + '@example.com'})",
  );
  const many = Array.from({ length: 500 }, (_, i) => ({ ...STATUS, id: `Order.status${i}.in` }));
  const format = { label: "Lead", property: "email", regex: "x" };
  await using project = await scratchProject({
    "checks/many.yml": suite([NAMED, ...many]),
    "checks/leads.yml": suite([{ id: "leads", check: "property_format", with: format }]),
    "checks/draft.yml": suite([asks("drafted", "RETURN 1")], { generated: true }),
  }, db);
  await using mcp = await mcpSession(project);

  await test.step("run_checks names 500 failures on its first page, and details each once", async () => {
    const pages = await allPages(mcp, "run_checks");
    const [{ exit_code, totals, drafts, checks, others, run_id }] = pages;
    assert.deepEqual([exit_code, totals.fail, totals.pass, drafts], [1, 501, 1, 1]);
    const names = (checks: Answer[]) => checks.map(({ name }) => name);
    const failed = ["leads", ...many.map(({ id }) => id)].sort();
    assert.deepEqual([...names(checks), ...others.flatMap((it) => it.names)].sort(), failed);
    assert.deepEqual(names(pages.flatMap((it) => it.checks)).sort(), failed);
    assert.equal((await project.results()).run.id, run_id);
    assert.match(await mcp.error("collect", { job: pages[0].job, page: 999 }), /from 1 to/);
    assert.match(await mcp.error("run_checks", { suite: "mnay" }), /^run\.unknown_suite/);
    assert.equal((await mcp.call("run_checks", { suite: "draft" })).exit_code, 2);
  });

  await test.step("try_suite spends its first page on what did not pass", async () => {
    const passing = Array.from({ length: 300 }, (_, i) => ({ ...NAMED, id: `named${i}` }));
    const drift = [{ id: "odd", metric: "anomalies", target: {} }];
    const text = suite([...passing, STATUS], { drift });
    const pages = await allPages(mcp, "try_suite", { text });
    const [{ checks, truncated, checks_omitted, message }] = pages;
    assert.deepEqual(checks.map(({ name }) => name), ["status", "odd"]);
    assert.deepEqual([truncated, checks_omitted], [true, 300]);
    assert.match(message, /Keep it/);
    assert.equal(pages.flatMap((it) => it.checks).length, 302);
    const brief = await mcp.call("try_suite", { text, brief: true });
    assert.deepEqual([brief.totals.pass, brief.checks.length, brief.job], [300, 2, undefined]);
  });

  await test.step("list_offenders gives each offender once, masked", async () => {
    const first = await allPages(mcp, "list_offenders", { name: "leads" });
    const offset = first.at(-1).next_offset;
    const rest = await allPages(mcp, "list_offenders", { name: "leads", offset });
    assert.deepEqual([offset, rest[0].total], [2000, 2500]);
    const offenders = [...first, ...rest].flatMap((it) => it.offenders);
    assert.deepEqual([offenders.length, new Set(offenders.map(({ id }) => id)).size], [2500, 2500]);
    assert.doesNotMatch(JSON.stringify(offenders), /lead\d+@example/);
    const next = await mcp.call("list_offenders", { name: "leads", offset: first[0].next_offset });
    assert.deepEqual(next.offenders[0], first[1].offenders[0]);
    assert.equal(rest.at(-1).next_offset, undefined);
    assert.match(await mcp.error("list_offenders", { name: "drafted" }), /^run\.cannot_list/);
  });

  await test.step("run_query caps, masks and only reads", async () => {
    const query = "MATCH (l:Lead) RETURN l.id AS id, left(l.email, 5) AS start, l ORDER BY id";
    const answer = await mcp.call("run_query", { query, limit: 5000 });
    assert.deepEqual([answer.columns, answer.row_count, answer.more], [
      ["id", "start", "l"],
      100,
      true,
    ]);
    assert.deepEqual([answer.rows[6].id, answer.masked.includes("start")], [7, true]);
    assert.doesNotMatch(JSON.stringify(answer), /lead\d/);
    const none = await mcp.call("run_query", { query: "MATCH (l:Leed) RETURN l" });
    assert.deepEqual([none.rows, none.more], [[], false]);
    assert.match(none.notes[0], /did you mean "Lead"/);
    const turned = await mcp.call("run_query", {
      query: "MATCH (o:Order)-[:PLACED]->(:Customer) RETURN o",
    });
    assert.match(turned.notes[0], /looks reversed/);
    const absent = await mcp.call("run_query", {
      query: "MATCH (l:Lead) WHERE l.total < 0 RETURN l",
    });
    assert.match(absent.notes[0], /No Lead node has the property "total"/);
    const error = (query: string) => mcp.error("run_query", { query });
    assert.match(await error("MATCH (n) DETACH DELETE n"), /^neo4j\.write_rejected/);
    assert.match(await error("RETURN $x"), /Fix: Write the value/);
    assert.doesNotMatch(await error("MATCH (l:Lead) RETURN date(l.email)"), /lead\d/);
    assert.deepEqual(await db.run("RETURN COUNT { (:Lead) } AS n"), [{ n: 2500n }]);
  });
});

Deno.test("the first page stays small however many checks fail, and counts what it leaves out", () => {
  const answers = Array.from({ length: 5000 }, (_, i) => ({
    suite: `suite-${i % 900}`,
    name: `Customer.property${i}.format`,
    status: i === 0 ? "pass" as const : "fail" as const,
    detail: "x".repeat(i % 4000),
    sample: [{ value: "客".repeat(i * 3) }],
  }));
  const { pages }: Answer = verdictPages({}, answers);
  assert.ok(pages.every((page) => JSON.stringify(page).length < 19_900));
  const [{ checks, others, others_omitted }] = pages;
  const named = others.flatMap(({ names }) => names).length;
  assert.ok(named > 100 && checks[0].status === "fail");
  assert.equal(checks.length + named + others_omitted, 4999);
  assert.equal(pages.flatMap(({ checks }) => checks).length, 5000);
});

Deno.test("run_query masks and only reads on a SQL profile too", async () => {
  await using project = await scratchProject({
    "crm.db": "",
    "profiles.yml": "default: crm\nprofiles: { crm: { uri: 'sqlite:crm.db' } }",
  });
  await using mcp = await mcpSession(project);
  const query = "SELECT 7 AS id, 'ann@example.com' AS email";
  const { rows, masked } = await mcp.call("run_query", { query, connection: "crm" });
  assert.deepEqual([rows[0].id, masked], [7, ["email"]]);
  assert.doesNotMatch(rows[0].email, /ann@example/);
  const write = { query: "CREATE TABLE t (a)", connection: "crm" };
  assert.match(await mcp.error("run_query", write), /write_rejected/);
  assert.match(await mcp.error("run_query", { query: "SELECT 1 AS a, 2 AS a" }), /"a" twice/);
});

sqlTest("postgres", "statistics do not show run_query a masked column's values", async () => {
  await using db = await scratchSql(
    "postgres",
    "CREATE TABLE users AS SELECT 'hunter' || least(i, 9) AS password FROM generate_series(1, 20) i",
    "ANALYZE users",
  );
  await using project = await scratchProject({ "profiles.yml": sqlProfiles({ crm: db.uri }) });
  await using mcp = await mcpSession(project);
  for (const columns of ["*", "most_common_vals::text AS a, histogram_bounds::text AS b"]) {
    const query = `SELECT ${columns} FROM pg_stats WHERE tablename = 'users'`;
    const text = await mcp.text("run_query", { query });
    assert.match(text, /xxxxxxx/);
    assert.doesNotMatch(text, /hunter/);
  }
});

Deno.test("run_query needs consent on an account that can write, and only --inspect has it", async () => {
  await using db = await scratchNeo4j();
  using relay = await relayTo(db.uri, { edition: "enterprise", privileges: ADMIN });
  await using project = await scratchProject({}, { ...db, uri: relay.uri });
  const args = { query: "RETURN 1 AS one" };
  await using refusing = await mcpSession(project);
  assert.match(await refusing.error("run_query", args), /^neo4j\.credential_not_read_only/);
  await using allowed = await mcpSession(project, ["serve", "--inspect", "--allow-write-access"]);
  assert.deepEqual((await allowed.call("run_query", args)).rows, [{ one: 1 }]);
  await using plain = await mcpSession(project, ["serve", "--allow-write-access"]);
  assert.match(await plain.error("run_query", args), /^mcp\.unknown_tool/);
});

Deno.test("a large draft comes as several valid suites, and nothing is stored", async () => {
  const properties = Array.from({ length: 30 }, (_, p) => `a_property_LABEL_${p}: i * ${p + 1}`);
  const create = (label: number) =>
    `CREATE (:Kind${label} {${properties.join().replaceAll("LABEL", String(label))}})`;
  await using db = await scratchNeo4j(
    `UNWIND range(1, 40) AS i ${Array.from({ length: 20 }, (_, at) => create(at)).join(" ")}`,
  );
  await using project = await scratchProject({}, db);
  await using mcp = await mcpSession(project);
  const pages = await allPages(mcp, "scan", { draft: true }, 45_000);
  assert.ok(pages.length > 1);
  for (const { draft } of pages) {
    assert.match(draft, /^generated: true/m);
    assert.ok((await mcp.call("validate_suite", { text: draft })).ok);
  }
  const { drafts } = await scanGraph({ cwd: project.root, draft: true });
  assert.equal(pages.reduce((sum, it) => sum + it.draft_checks, 0), drafts![0].checks);
  assert.deepEqual(globSync(".graphcheck/*", { cwd: project.root }), []);
});

Deno.test("explain_failure says what moved since the last pass, and teaches the history nothing", async () => {
  await using db = await scratchNeo4j(...SHOP);
  await using project = await scratchProject({
    "checks/shop.yml": suite([NAMED], { drift: [{ id: "odd", metric: "anomalies", target: {} }] }),
  }, db);
  assert.equal((await project.cli("profile")).code, 0);
  await using mcp = await mcpSession(project);
  assert.equal((await mcp.call("run_checks")).exit_code, 0);
  const passedAt = (await project.results()).run.finished_at;
  await db.run("UNWIND range(21, 50) AS i CREATE (:Customer {id: i})");
  await mcp.call("run_checks");
  await mcp.call("run_checks");
  const stored = () => globSync(".graphcheck/**", { cwd: project.root }).sort();
  const before = stored();
  const { hint } = await mcp.call("explain_failure", { name: "named" });
  assert.ok(hint.includes(`It last passed at ${passedAt}`), hint);
  assert.match(hint, /It first failed at \S+, 2 runs ago, with the same count/);
  assert.match(hint, /What moved between \S+ and \S+: .*Customer.* went from 20 to 50\.$/);
  assert.deepEqual(stored(), before);
  assert.equal((await mcp.call("run_check", { name: "odd" })).status, "fail");
});

Deno.test("what moved starts with the check's own label, and not one that has its name inside", async () => {
  const others = ["CustomerCard", "Customer.Old"];
  const create = (label: string, count: number) =>
    `UNWIND range(21, ${20 + count}) AS i CREATE (:\`${label}\` {id: i})`;
  await using db = await scratchNeo4j(...SHOP, ...others.map((label) => create(label, 20)));
  await using project = await scratchProject({
    "checks/shop.yml": suite([NAMED], { drift: [{ id: "odd", metric: "anomalies", target: {} }] }),
  }, db);
  await project.cli("profile");
  await using mcp = await mcpSession(project);
  assert.equal((await mcp.call("run_checks")).exit_code, 0);
  await db.run(create("Customer", 30));
  for (const label of others) await db.run(create(label, 200));
  await mcp.call("run_checks");
  const { hint } = await mcp.call("explain_failure", { name: "named" });
  assert.match(hint, /What moved between \S+ and \S+: Customer(:|\.name)/);
});

Deno.test("an agent's run neither teaches an anomalies check nor offers a load to be accepted", async () => {
  await using db = await scratchNeo4j(...SHOP);
  await using project = await scratchProject({
    "checks/shop.yml": suite([NAMED], { drift: [{ id: "odd", metric: "anomalies", target: {} }] }),
  }, db);
  await project.cli("profile");
  await using mcp = await mcpSession(project);
  const stored = () => globSync(".graphcheck/baselines/**", { cwd: project.root }).sort();
  const before = stored();
  // The first load is too small to be an anomaly, and the second is one.
  for (const [count, failures] of [[1, 1], [30, 2]]) {
    await db.run(`UNWIND range(1, ${count}) AS i CREATE (:Customer {id: 100 * ${count} + i})`);
    const brief = await mcp.text("run_checks");
    const whole = await mcp.text("run_suite", { suite: "shop" });
    assert.equal(JSON.parse(brief).totals.fail, failures);
    assert.doesNotMatch(brief + whole, /baseline set/);
    assert.deepEqual(stored(), before);
  }
});

Deno.test("a server that is started in / needs --project, and says so", async () => {
  await using project = await scratchProject({ "checks/shop.yml": suite([NAMED]) });
  const atTop = { ...project, root: "/" };
  await using lost = await mcpSession(atTop, ["serve"]);
  assert.match(
    await lost.error("list_checks"),
    /^project\.missing: .*"\/".*\nFix: .*--project DIR/,
  );
  await using found = await mcpSession(atTop, ["serve", "--project", project.root]);
  assert.equal((await found.call("list_checks")).suites[0].suite, "shop");
});
