// Apart from the other databases' tests, so that those do not wait for a Trino.
import assert from "node:assert/strict";
import { sqlTest } from "../support/sql.ts";
import { queriesOf, runOnSql } from "../support/tables.ts";
import { scratchTrino } from "../support/trino.ts";
import { assertSameMeaning } from "./same_meaning.ts";

sqlTest("trino", "gives each rule the meaning that it has on a graph", async () => {
  await assertSameMeaning("trino", scratchTrino);
});

sqlTest("trino", "reads a large table whole only once", async () => {
  await using db = await scratchTrino(
    'CREATE TABLE orders AS SELECT orderkey AS id, orderstatus AS status FROM tpch."sf0.1".orders',
  );
  const [pass, ...others] = await queriesOf(db, [`conformance:
  - { id: known, check: value_in_set, with: { table: orders, property: status, values: [O] } }
  - { id: open, check: value_in_set, with: { table: orders, property: status, values: [F] } }
  - { id: positive, check: assert, with: { table: orders, condition: id > 0 } }`]);
  assert.match(pass, /^SELECT count/);
  assert.equal(others.length, 1);
  assert.match(others[0], / LIMIT \d{3}\) AS head/);
});

sqlTest(
  "trino",
  "lists common offenders, whether or not the head of the table has them",
  async () => {
    await using db = await scratchTrino();
    const table = "tpch.tiny.lineitem";
    // Wherever a split starts, its first thousands of rows have none of these.
    const isLate = "orderkey % 15000 > 12000";
    const checks = await runOnSql(
      db,
      `conformance:
  - { id: spread, check: value_range, with: { table: ${table}, property: linenumber, max: 5 } }
  - { id: late, check: assert, with: { table: ${table}, condition: "NOT ${isLate}" } }`,
    );
    const valuesOf = ({ measured }) => measured.offenders.map(({ value }) => value);
    assert.equal(valuesOf(checks.spread).filter((value) => value > 5).length, 50);
    assert.equal(
      valuesOf(checks.late).filter(({ orderkey }) => orderkey % 15000 > 12000).length,
      50,
    );
  },
);

sqlTest("trino", "finds a table by any spelling, and masks what a view renames", async () => {
  await using db = await scratchTrino(
    "CREATE TABLE users AS SELECT 1 AS id, 'hunter' AS password",
    "CREATE VIEW people AS SELECT id, password AS word FROM users",
  );
  const tables = ["People", `memory.${db.name}.people`, "peple", `memory.x.${db.name}.people`];
  const lines = tables.map((table, at) =>
    `  - { id: c${at}, check: assert, with: { table: ${table}, condition: "word = 'letmein'" } }`
  );
  const checks = await runOnSql(db, `conformance:\n${lines.join("\n")}`);
  assert.deepEqual(
    Object.values(checks).map((it) => it.error?.code ?? it.measured.violations),
    [1, 1, "trino.table_not_found", "trino.table_not_found"],
  );
  assert.doesNotMatch(JSON.stringify([checks.c0, checks.c1]), /hunter|letmein/);
});
