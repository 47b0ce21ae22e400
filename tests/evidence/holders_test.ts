import assert from "node:assert/strict";
import { join } from "node:path";
import { isHeldSecret } from "../../lib/evidence/holders.ts";
import { scratchProject } from "../support/cli.ts";
import { mcpSession } from "../support/mcp.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { scratchSql, sqlTest } from "../support/sql.ts";
import { runOnSql } from "../support/tables.ts";
import {
  answersOf,
  assertHidden,
  assertReadable,
  HARMLESS,
  LEAK,
  outputsOf,
  SECRET,
} from "./planted.ts";

const GRAPH = `CREATE (o:Order {number: '${HARMLESS}'})-[:BY]->(:SSN {number: '${SECRET}'}),
  (:ApiKey {id: '${HARMLESS}', value: '${SECRET}'}), (:ApiKey {id: 'two', value: '${SECRET}'}),
  (:Setting {key: 'smtp_password', value: '${SECRET}'}),
  (:Setting {key: 'theme', value: '${HARMLESS}'}), (:Address {id: '${HARMLESS}'})`;

Deno.test("a query's secret is masked if only its label or its key says what it is", async () => {
  await using graph = await scratchNeo4j(GRAPH);
  await assertHidden({ graph }, [
    "MATCH (s:SSN) RETURN s.number",
    "MATCH (s:SSN) RETURN s",
    "MATCH (s:SSN) RETURN properties(s) AS v",
    "MATCH (s:SSN) RETURN s {.number} AS v",
    "MATCH (s:SSN) RETURN s['number'] AS v",
    "MATCH (s:SSN) WITH s AS t RETURN collect(t.number) AS v",
    "MATCH (:Order)-->(ssn) RETURN ssn.number",
    "MATCH p = (:Order)-->() RETURN p",
    `MATCH (s:SSN {number: '${SECRET}'}) RETURN 1`,
    `MATCH (k:ApiKey) WHERE k.value = '${SECRET}' RETURN k.id`,
    "MATCH (s:Setting) RETURN s.key, s.value",
    "MATCH (s:Setting) RETURN s",
    "MATCH (s:Setting) RETURN s.key AS k, s.value AS v",
    "MATCH (s:Setting) RETURN s.key AS setting, s.value AS val",
  ]);
  await assertReadable({ graph }, [
    ["MATCH (o:Order)-->(s:SSN) RETURN o.number, s.number"],
    ["MATCH (k:ApiKey {id: 'rec-one'}) RETURN k"],
    ["MATCH (address:Address) RETURN address.id"],
    ["MATCH (s:Setting {key: 'theme'}) RETURN s.key, s.value"],
    ["MATCH (s:SSN) RETURN 'ssn' AS name, count(s) AS value", ":1"],
  ]);
});

Deno.test("rules, hints, samples and scan mask what a label says is secret", async () => {
  await using graph = await scratchNeo4j(GRAPH);
  const digits = (label, property) => ({
    check: "property_format",
    with: { label, property, regex: "\\d+" },
  });
  const conformance = [
    digits("SSN", "number"),
    digits("Setting", "value"),
    { check: "uniqueness", with: { label: "ApiKey", property: "value" } },
    { check: "completeness", with: { label: "ApiKey", property: "owner" } },
    { check: "value_not_in_set", with: { label: "SSN", property: "number", values: [SECRET] } },
    { ...digits("SSN", "number"), waive: [{ key: { number: SECRET }, reason: "Known" }] },
  ].map((check, at) => ({ id: `c${at}`, ...check }));
  const { checks, outputs } = await outputsOf({ graph }, { conformance });
  assert.deepEqual(checks.map((it) => it.verdict).sort(), [...Array(5).fill("fail"), "pass"]);
  outputs.tools = await answersOf({ graph }, { conformance }, 4);
  await using project = await scratchProject({}, graph);
  outputs.scan = (await project.cli("scan", "--write", "draft.yml")).stdout;
  outputs.draft = await Deno.readTextFile(join(project.root, "draft.yml"));
  await using agent = await mcpSession(project);
  for (const table of ["SSN", "Setting", "BY"]) {
    outputs[table] = await agent.text("sample_table", { table });
  }
  assert.deepEqual(Object.keys(outputs).filter((name) => LEAK.test(outputs[name])), []);
  assert.match(outputs.Setting, new RegExp(HARMLESS));
});

Deno.test("a SQL secret is masked if only its table says what it is", async () => {
  await using db = await scratchSql(
    "sqlite",
    `CREATE TABLE api_keys AS SELECT '${HARMLESS}' AS id, '${SECRET}' AS value`,
    `CREATE TABLE orders AS SELECT '${HARMLESS}' AS number`,
  );
  await assertHidden({ db }, [
    "SELECT * FROM api_keys",
    "SELECT upper(k.value) AS v FROM api_keys k",
    "SELECT value FROM (SELECT * FROM api_keys) t",
  ]);
  await assertReadable({ db }, [
    ["SELECT * FROM api_keys"],
    ["SELECT o.number FROM orders o JOIN api_keys k ON k.id = o.number"],
  ]);
});

sqlTest("mysql", "statistics do not show a masked column's values", async () => {
  await using db = await scratchSql(
    "mysql",
    "CREATE TABLE users (password int)",
    "INSERT INTO users VALUES (48151623), (48151623)",
  );
  const [[version]] = await db.run("SELECT version()");
  const [analysis, query] = /MariaDB/.test(version)
    ? ["PERSISTENT FOR ALL", "SELECT CAST(min_value AS CHAR) AS v FROM mysql.column_stats"]
    : ["UPDATE HISTOGRAM ON password", "SELECT * FROM information_schema.COLUMN_STATISTICS"];
  await db.run(`ANALYZE TABLE users ${analysis}`);
  const suite = JSON.stringify({
    competency: [{ id: "a", question: "Any?", query, expect: { empty: true } }],
  });
  assert.match(JSON.stringify(await runOnSql(db, suite, { reveal: true })), /48151623/);
  assert.doesNotMatch(JSON.stringify(await runOnSql(db, suite)), /48151623/);
});

Deno.test("SQLite's samples of an index count as secrets", () => {
  assert.ok(isHeldSecret(["sqlite_stat4"], "sample"));
  assert.ok(!isHeldSecret(["specimens"], "sample"));
});
