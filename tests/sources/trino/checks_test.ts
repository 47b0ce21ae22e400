import assert from "node:assert/strict";
import { stringify } from "yaml";
import { assertHidden, assertReadable, HARMLESS, SECRET } from "../../evidence/planted.ts";
import { outcomeOf, scratchProject } from "../../support/cli.ts";
import { hclProject, verdicts } from "../../support/hcl_project.ts";
import { mcpSession } from "../../support/mcp.ts";
import { ENDLESS, sqlProfiles, sqlTest } from "../../support/sql.ts";
import { queryMark, scratchTrino, trinoUri, untilQueryIs } from "../../support/trino.ts";

/** A project whose checks each expect no rows, unless they say otherwise. */
function projectOn(uri: string, checks: Record<string, object>, files = {}) {
  const competency = Object.entries(checks).map(([id, check]) => (
    { id, question: "Is it?", expect: { empty: true }, ...check }
  ));
  return scratchProject({
    "profiles.yml": sqlProfiles({ lake: uri }),
    "checks/lake.yml": stringify({ competency }, { aliasDuplicateObjects: false }),
    ...files,
  });
}

sqlTest("trino", "runs competency checks, and tells those that examined nothing", async () => {
  await using db = await scratchTrino(
    "CREATE TABLE orders AS SELECT 9007199254740993 id, 10.50 total",
    "CREATE TABLE refunds (id bigint, amount double)",
    "CREATE VIEW bad_orders AS SELECT * FROM orders WHERE total < 0",
    "CREATE VIEW bad_refunds AS SELECT * FROM refunds WHERE amount < 0",
  );
  // From another catalog, so that the names in a view do not lead anywhere by themselves.
  const place = `memory.${db.name}`;
  const orders = `SELECT id, total FROM ${place}.orders`;
  const cases: [verdict: string, check: object][] = [
    ["pass", { query: `${orders} WHERE id < $n`, params: { n: 4 } }],
    ["fail", { query: orders }],
    ["pass", { query: orders, expect: { same_as: { file: "orders.csv", key: ["id"] } } }],
    ["pass", {
      query: "SELECT CAST('a' AS char(3)) code, ARRAY[CAST('b' AS char(3))] codes",
      expect: { same_as: { profile: "lake", query: "SELECT 'a' code, ARRAY['b'] codes" } },
    }],
    ["pass", { query: `SELECT * FROM ${place}.Bad_Orders` }],
    ["pass", { query: "SELECT 1 FROM system.metadata.materialized_views WHERE name = ''" }],
    ["engine.nothing_examined", { query: `SELECT id FROM ${place}.refunds WHERE amount < 0` }],
    ["engine.nothing_examined", { query: `SELECT * FROM ${place}.bad_refunds` }],
    ["engine.nothing_examined", {
      query: `SELECT count_if(amount < 0) FROM ${place}.refunds`,
      expect: { equals: [0] },
    }],
    ["engine.nothing_examined", {
      query: `WITH FUNCTION bad(x double) RETURNS boolean RETURN (x < CAST(0 AS double))
        SELECT id FROM ${place}.refunds WHERE bad(amount)`,
    }],
    ["trino.query_failed", { query: "SELECT nope" }],
    ["engine.timeout", { query: ENDLESS.trino, timeout: "300ms" }],
  ];
  const checks = Object.fromEntries(cases.map(([, check], at) => [`c${at}`, check]));
  await using app = await projectOn(trinoUri("tpch/tiny"), checks, {
    "orders.csv": "id,total\n9007199254740993,10.5\n",
  });
  const { stdout } = await app.cli("run");
  const found = Object.values(verdicts(await app.results()));
  assert.deepEqual(found, cases.map(([verdict]) => verdict), stdout);
  assert.match(stdout, /9007199254740993/);
  assert.match(stdout, /Column 'nope' cannot be resolved/);
});

sqlTest("trino", "masks a secret however a query or a view renames it", async () => {
  await using db = await scratchTrino(
    `CREATE TABLE users AS SELECT '${HARMLESS}' id, '${SECRET}' password,
       MAP(ARRAY['password'], ARRAY['${SECRET}']) extras, ARRAY['${HARMLESS}'] tags,
       CAST(ROW('${SECRET}') AS ROW(password varchar)) login`,
    "CREATE VIEW renaming AS SELECT password AS v FROM users",
    "CREATE VIEW wrapping AS SELECT v AS w FROM renaming",
  );
  const users = `${db.name}.users`;
  const hidden = [
    `SELECT * FROM ${users}`,
    `SELECT login.password AS v, element_at(extras, 'password') AS w FROM ${users}`,
    `SELECT w FROM ${db.name}.wrapping`,
    `SELECT map_values(extras) AS v, map_entries(extras) AS w FROM ${users}`,
    `SELECT v FROM ${users} CROSS JOIN UNNEST(extras) AS t(k, v)`,
    `SELECT CAST(login AS ROW(a varchar)) AS v FROM ${users}`,
    `SELECT a FROM (SELECT u.login.* AS (a) FROM ${users} u)`,
    `SELECT json_format(CAST(login AS json)) AS v FROM ${users}`,
    `SELECT v FROM ${users} MATCH_RECOGNIZE (MEASURES a.password AS v PATTERN (a) DEFINE a AS true)`,
    `SELECT * FROM TABLE(exclude_columns(TABLE(SELECT id, password v FROM ${users}), DESCRIPTOR(id)))`,
    `WITH FUNCTION f(x varchar) RETURNS varchar RETURN x SELECT f(password) AS v FROM (TABLE ${users})`,
  ];
  const lake = { uri: trinoUri("memory") };
  await assertHidden({ lake }, [...hidden, `SELECT CAST(password AS integer) FROM ${users}`]);
  await assertReadable({ lake }, [
    [`SELECT tag FROM ${users} CROSS JOIN UNNEST(tags) WITH ORDINALITY t(tag, n)`],
    [`SELECT CAST(ROW(id) AS ROW(a varchar)) FROM ${users}`],
    [`SELECT * FROM ${users}`],
  ]);
});

sqlTest("trino", "stops its query on Ctrl-C", async () => {
  const mark = queryMark();
  await using app = await projectOn(trinoUri("tpch"), {
    slow: { query: ENDLESS.trino.replace(" ", mark) },
  });
  const child = app.spawn("run");
  await child.stdin.close();
  await untilQueryIs(mark, "RUNNING");
  child.kill("SIGINT");
  await outcomeOf(child);
  await untilQueryIs(mark, "USER_CANCELED");
});

sqlTest("trino", "serves config.hcl and its agent tools", async () => {
  await using db = await scratchTrino(
    "CREATE TABLE t (z bigint, a varchar(9))",
    "INSERT INTO t VALUES (1, 'x'), (2, NULL)",
    "CREATE VIEW v AS SELECT a FROM t WHERE z = 1",
  );
  await using app = await hclProject(`
connection "trino" "lake" { dsn = env("LAKE") }
check "enough" {
  query = "select count(*) as n from ${db.name}.t"
  fail  = row.n < 2
}
check "filled" {
  query = "select a from ${db.name}.t"
  validate {
    column "a" { not_null = true }
  }
}`);
  app.env.LAKE = trinoUri("memory").replace(/\?.*/, "?verify=false");
  await app.cli("run", "config.hcl");
  assert.deepEqual(verdicts(await app.results()), { enough: "pass", filled: "fail" });

  await using agent = await mcpSession(app, ["config.hcl"]);
  const { tables } = await agent.call("describe_schema", { schema: db.name });
  const text = { name: "a", type: "varchar(9)", nullable: true };
  assert.deepEqual(tables, [
    { schema: db.name, table: "t", columns: [{ name: "z", type: "bigint", nullable: true }, text] },
    { schema: db.name, table: "v", columns: [text] },
  ]);
  for (const table of [`${db.name}.V`, `memory.${db.name}.v`]) {
    assert.deepEqual((await agent.call("sample_table", { table })).rows, [{ a: "x" }]);
  }
  assert.match(await agent.error("sample_table", { table: "t; DROP TABLE t" }), /table_not_found/);
});
