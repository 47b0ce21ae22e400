import assert from "node:assert/strict";
import { freePort } from "../../scripts/servers/process.ts";
import { scratchProject } from "../support/cli.ts";
import { type Answer, mcpSession } from "../support/mcp.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { PROVIDERS, scratchSql, sqlProfiles, sqlTest } from "../support/sql.ts";
import { asks, SHOP, suite } from "./shop.ts";

const HCL = ["config.hcl"];

const LOANS = [
  "CREATE TABLE loans (id integer NOT NULL, branch text, late integer)",
  "INSERT INTO loans VALUES (1, 'north', 1), (2, 'north', 1), (3, 'north', 1), (4, 'south', 1), (5, NULL, 0)",
];

const config = (dsn: string) => `
connection "db" "library" { dsn = "${dsn}" }
connection "postgres" "unset" { dsn = env("GRAPHCHECK_TEST_UNSET") }
connection "postgres" "down" { dsn = "postgres://user:not-to-be-shown@127.0.0.1:${freePort()}/db" }

check "overdue" {
  for_each = ["north", "south", "east"]
  query    = "select id, branch from loans where late = 1 and branch = '\${each.value}' order by id"
  warn     = rows.count > 0
  fail {
    when   = rows.count > 2
    sample = 2
  }
}
check "branches" {
  on    = connection.db.library
  query = <<-SQL
    select id, branch from loans
  SQL
  validate {
    column "branch" { not_null = true }
  }
}
check "broken" { query = "select nope from loans" }
${
  ["unset", "down", "absent"].map((on) => `check "${on}" {\n on = "${on}"\n query = "select 1"\n}`)
    .join("\n")
}
`;

Deno.test("a config.hcl is served as groundtruth: six tools, answered in sorted, indented text", async () => {
  await using project = await scratchProject({ "config.hcl": config("sqlite:absent.db") });
  await using mcp = await mcpSession(project, HCL);
  assert.deepEqual(mcp.client.getServerVersion(), { name: "groundtruth", version: "0.2.0" });
  const { tools } = await mcp.client.listTools();
  assert.deepEqual(
    tools.map((
      it,
    ) => [
      it.name,
      Object.keys(it.inputSchema.properties!),
      it.inputSchema.required,
      it.outputSchema,
    ]),
    [
      ["check_connection", ["connection"], undefined, undefined],
      ["describe_schema", ["connection", "schema"], undefined, undefined],
      ["explain_failure", ["name"], ["name"], undefined],
      ["list_checks", [], undefined, undefined],
      ["run_check", ["name"], ["name"], undefined],
      ["sample_table", ["table", "connection", "limit"], ["table"], undefined],
    ],
  );
  assert.equal((await mcp.client.callTool({ name: "list_checks" })).structuredContent, undefined);
  assert.match(await mcp.text("list_checks"), /^\[\n {2}\{\n {4}"conditions": \[\n/);
  const checks = await mcp.call("list_checks");
  assert.deepEqual([checks[0], checks[3], checks.at(-1).on], [
    {
      name: "overdue[north]",
      on: "(default)",
      query: "select id, branch from loans where late = 1 and branch = 'north' order by id",
      conditions: ["warn", "fail"],
    },
    { name: "branches", on: "library", query: "select id, branch from loans\n", conditions: [] },
    "absent",
  ]);
});

Deno.test("an unknown tool and a missing or mistyped argument are JSON-RPC error -32602", async () => {
  await using project = await scratchProject({ "config.hcl": "" });
  await using mcp = await mcpSession(project, HCL);
  const calls: [string, Answer][] = [["run_suite", {}], ["run_check", {}], ["run_check", {
    name: null,
  }], [
    "run_check",
    { name: 1 },
  ], ...[-1, "5", 1.5].map((limit): [string, Answer] => ["sample_table", { table: "t", limit }])];
  for (const [name, args] of calls) await assert.rejects(mcp.call(name, args), { code: -32602 });
});

Deno.test("an unreadable file exits 1, and the file is read only at the start", async () => {
  await using project = await scratchProject({ "gt.conf": 'check "a" { query = "select 1" }' });
  const { code, stdout, stderr } = await project.cli("mcp", "absent.hcl");
  assert.deepEqual([code, stdout], [1, ""]);
  assert.match(stderr, /absent\.hcl/);
  await using mcp = await mcpSession(project, ["gt.conf"]);
  await project.write("gt.conf", 'check "b" { query = "select 2" }');
  assert.equal((await mcp.call("list_checks"))[0].name, "a");
  assert.match(await mcp.error("run_check", { name: "a" }), /no connection/);
});

Deno.test("bad syntax breaks every tool, and an invalid check only the three on checks", async () => {
  await using db = await scratchSql("sqlite", ...LOANS);
  await using project = await scratchProject({
    "syntax.hcl": `${config(db.uri)}\ncheck "x" {`,
    "invalid.hcl": `${config(db.uri)}\ncheck "x" { qurey = "select 1" }`,
  });
  const args = { name: "branches", table: "loans" };
  const [onChecks, onData] = [["list_checks", "run_check", "explain_failure"], [
    "check_connection",
    "describe_schema",
    "sample_table",
  ]];
  await using syntax = await mcpSession(project, ["syntax.hcl"]);
  for (const tool of [...onChecks, ...onData]) {
    assert.match(await syntax.error(tool, args), /syntax\.hcl:\d+:\d+/);
  }
  await using invalid = await mcpSession(project, ["invalid.hcl"]);
  for (const tool of onChecks) {
    assert.match(await invalid.error(tool, args), /invalid\.hcl:\d+:\d+.*qurey/);
  }
  for (const tool of onData) assert.ok(await invalid.call(tool, args));
});

Deno.test("a bad connection affects only what uses it", async () => {
  await using db = await scratchSql("sqlite", ...LOANS);
  await using project = await scratchProject({ "config.hcl": config(db.uri) });
  await using mcp = await mcpSession(project, HCL);
  assert.match(
    await mcp.error("run_check", { name: "overdue" }),
    /"overdue\[north\]", "overdue\[south\]"/,
  );
  assert.match(await mcp.error("run_check", { name: "absent" }), /"library", "unset", "down"/);
  assert.match(await mcp.error("describe_schema", { connection: "absent" }), /"library"/);
  assert.match(
    await mcp.error("check_connection", { connection: "unset" }),
    /GRAPHCHECK_TEST_UNSET/,
  );
  for (const name of ["unset", "down"]) {
    assert.equal((await mcp.call("explain_failure", { name })).status, "error");
  }
  const down = await mcp.call("check_connection", { connection: "down" });
  assert.deepEqual([Object.keys(down), down.ok], [
    ["connection", "elapsed_ms", "error", "ok"],
    false,
  ]);
  assert.doesNotMatch(down.error, /not-to-be-shown/);
});

for (const provider of PROVIDERS) {
  sqlTest(provider, "checks of a config.hcl answer in groundtruth's shapes", async () => {
    await using db = await scratchSql(provider, ...LOANS);
    await using project = await scratchProject({ "config.hcl": config(db.uri) });
    await using mcp = await mcpSession(project, HCL);
    const both = (name: string) =>
      Promise.all(["run_check", "explain_failure"].map((it) => mcp.call(it, { name })));

    const [failed, { query, hint, ...explained }] = await both("overdue[north]");
    const sample = [{ id: 1, branch: "north" }, { id: 2, branch: "north" }];
    assert.deepEqual(failed, {
      name: "overdue[north]",
      status: "fail",
      detail: "3 row(s)",
      sample,
    });
    assert.deepEqual([explained, query.endsWith("'north' order by id")], [failed, true]);
    assert.match(hint, /^The fail condition rows\.count > 2 is true.*3 row\(s\).*branch: "north"/);

    const [warned, warning] = await both("overdue[south]");
    assert.deepEqual([warned.status, warned.sample], ["warn", []]);
    assert.match(warning.hint, /^The warn condition/);

    const [passed, pass] = await both("overdue[east]");
    assert.deepEqual([passed.status, passed.detail], ["pass", "0 row(s)"]);
    assert.deepEqual(Object.keys(pass), ["detail", "message", "name", "status"]);

    const [invalid, why] = await both("branches");
    assert.deepEqual([invalid.status, invalid.sample], ["fail", [{ id: 5, branch: null }]]);
    assert.match(why.hint, /^A validate rule/);

    const [errored, error] = await both("broken");
    assert.deepEqual([errored.status, errored.sample], ["error", []]);
    assert.match(errored.detail, /nope/);
    assert.deepEqual(Object.keys(error), ["detail", "hint", "name", "query", "sample", "status"]);
  });

  sqlTest(provider, "is inspected alike through a config.hcl and through a profile", async () => {
    await using db = await scratchSql(provider, ...LOANS);
    await using project = await scratchProject({
      "config.hcl": config(db.uri),
      "profiles.yml": sqlProfiles({ library: db.uri }),
    });
    for (const args of [HCL, undefined]) {
      await using mcp = await mcpSession(project, args);
      const { elapsed_ms: _, ...connected } = await mcp.call("check_connection", {
        connection: null,
        unknown: 1,
      });
      assert.deepEqual(connected, { connection: "library", ok: true });
      const schema = { postgres: "public", mysql: db.name, sqlite: "main" }[provider];
      const { connection, tables: [table, ...others] } = await mcp.call("describe_schema", {
        schema,
      });
      assert.deepEqual([connection, table.schema, table.table, others], [
        "library",
        schema,
        "loans",
        [],
      ]);
      assert.deepEqual(table.columns.map(({ name, nullable }: Answer) => [name, nullable]), [
        ["id", false],
        ["branch", true],
        ["late", true],
      ]);
      assert.deepEqual((await mcp.call("describe_schema", { schema: "absent" })).tables, []);
      assert.deepEqual(await mcp.call("sample_table", { table: `${schema}.loans`, limit: 0 }), {
        table: `${schema}.loans`,
        row_count: 1,
        rows: [{ id: 1, branch: "north", late: 1 }],
      });
      await mcp.error("sample_table", { table: "loans; DROP TABLE loans" });
    }
    await using mcp = await mcpSession(project);
    const { checks } = await mcp.call("try_suite", {
      text: suite([asks("on-time", "SELECT id FROM loans WHERE late = 0")]),
    });
    assert.deepEqual([checks[0].status, checks[0].sample], ["fail", [{ id: 5 }]]);
    assert.match(await mcp.error("scan"), /needs a graph/);
  });
}

Deno.test("a config.hcl may check and describe a graph", async () => {
  await using db = await scratchNeo4j(...SHOP);
  const dsn = db.uri.replace("//", `//${db.user}:${db.password}@`);
  await using project = await scratchProject({
    "config.hcl": `connection "neo4j" "graph" { dsn = "${dsn}" }
check "buyers" {
  query = "MATCH (o:Order)-[:PLACED]->(c:Customer) RETURN c.id"
  fail  = rows.count == 0
}`,
  });
  await using mcp = await mcpSession(project, HCL);
  assert.match(
    (await mcp.call("explain_failure", { name: "buyers" })).hint,
    /direction looks reversed/,
  );
  assert.deepEqual((await mcp.call("describe_schema")).tables.map(({ table }: Answer) => table), [
    "Customer",
    "Order",
    "PLACED",
  ]);
});
