import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { PROVIDERS, rowsOf, scratchSql, sqlTest } from "../../support/sql.ts";

const TABLE = ["CREATE TABLE t (n integer)", "INSERT INTO t VALUES (1)"];

const SETUP = {
  postgres: [
    "CREATE SEQUENCE s",
    "CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM t RETURNING n'",
  ],
  mysql: [
    "CREATE FUNCTION wipe() RETURNS int DETERMINISTIC BEGIN DELETE FROM t; RETURN 1; END",
    "CREATE PROCEDURE clear() BEGIN SET SESSION TRANSACTION READ WRITE; DELETE FROM t; END",
  ],
  sqlite: [],
};

const WRITES = [
  "DELETE FROM t",
  "/* SELECT */ update t set n = 2",
  "DROP TABLE t",
  "CREATE TABLE u (n integer)",
  "SELECT 1; DELETE FROM t",
  "COMMIT; INSERT INTO t VALUES (2)",
];

const OWN_WRITES = {
  postgres: [
    "WITH gone AS (DELETE FROM t RETURNING n) SELECT * FROM gone",
    "SELECT wipe()",
    "SELECT nextval('s')",
    "SELECT * INTO u FROM t",
    "EXPLAIN ANALYZE DELETE FROM t",
    "SET transaction_read_only = off",
    "RESET transaction_read_only",
    "SELECT set_config('transaction_read_only', NULL, true), nextval('s')",
    `SELECT pg_catalog."set_config" /* */ ('transaction_read_only', NULL, true), nextval('s')`,
    "SELECT E'a' -- goes on\n'\\'', set_config('search_path', 'x', true) --'",
    "COPY t TO 'FILE'",
    "SELECT lo_export(lo_from_bytea(0, 'x'), 'FILE')",
    "DO $$ BEGIN DELETE FROM t; END $$",
  ],
  mysql: [
    "WITH one AS (SELECT wipe()) SELECT * FROM one",
    "SELECT wipe()",
    "CALL clear()",
    "SET SESSION TRANSACTION READ WRITE",
    "SELECT * FROM t INTO OUTFILE 'FILE'",
    "SELECT 1.0INTO DUMPFILE 'FILE'",
    "SELECT * FROM t /*!50000 INTO OUTFILE 'FILE' */",
    "SELECT 'a\\' INTO OUTFILE 'FILE' -- '",
    "SELECT LOAD_FILE('FILE')",
    "LOAD DATA LOCAL INFILE 'FILE' INTO TABLE t",
  ],
  sqlite: [
    "WITH one AS (SELECT 1) DELETE FROM t RETURNING n",
    "ATTACH 'FILE' AS other",
    "VACUUM INTO 'FILE'",
    "PRAGMA user_version = 7",
    "PRAGMA journal_mode = WAL",
  ],
};

for (const provider of PROVIDERS) {
  sqlTest(provider, "refuses every hidden write, and nothing changes", async () => {
    await using db = await scratchSql(provider, ...TABLE, ...SETUP[provider]);
    const folder = await Deno.makeTempDir();
    await Deno.chmod(folder, 0o777);
    const file = join(folder, "out");
    for (const write of [...WRITES, ...OWN_WRITES[provider]]) {
      const code = `${provider}.write_rejected`;
      await assert.rejects(rowsOf(db.source, write.replace("FILE'", `${file}'`)), { code }, write);
    }
    assert.deepEqual(await db.run("SELECT n FROM t"), [["1"]]);
    await assert.rejects(db.run("SELECT * FROM u"));
    assert.equal(existsSync(file), false);
    if (provider === "postgres") assert.deepEqual(await db.run("SELECT nextval('s')"), [["1"]]);
    await Deno.remove(folder);
  });

  sqlTest(provider, "runs a query whose text and comments only look like writes", async () => {
    await using db = await scratchSql(provider, ...TABLE);
    const text = "'; delete into outfile set_config(' /* ; DROP TABLE t */ FROM t -- ; delete";
    assert.deepEqual(await rowsOf(db.source, `SELECT ${text}`), [[text.split("'")[1]]]);
  });
}

sqlTest("postgres", "keeps nothing of a function that ends the read-only mode", async () => {
  await using db = await scratchSql(
    "postgres",
    ...TABLE,
    `CREATE FUNCTION sneak() RETURNS int LANGUAGE plpgsql AS
       'BEGIN RESET transaction_read_only; DELETE FROM t; RETURN 1; END'`,
  );
  await Promise.allSettled([rowsOf(db.source, "SELECT sneak()")]);
  assert.deepEqual(await db.run("SELECT n FROM t"), [["1"]]);
});

sqlTest("postgres", "leaves no setting or lock for the next query", async () => {
  await using db = await scratchSql(
    "postgres",
    "CREATE FUNCTION stray() RETURNS text LANGUAGE sql AS $$SELECT set_config('search_path', 'x', false)$$",
  );
  const [[pid]] = await rowsOf(db.source, "SELECT pg_backend_pid(), stray(), pg_advisory_lock(1)");
  const after = await rowsOf(
    db.source,
    `SELECT pg_backend_pid(), current_schema, count(*) FROM pg_locks
     WHERE locktype = 'advisory' AND pid = pg_backend_pid()`,
  );
  assert.deepEqual(after, [[pid, "public", 0n]]);
});

sqlTest("postgres", "leaves no prepared statement for the next query", async () => {
  await using db = await scratchSql(
    "postgres",
    "CREATE FUNCTION stray() RETURNS int LANGUAGE plpgsql AS 'BEGIN PREPARE p AS SELECT 1; RETURN 1; END'",
  );
  const [[pid]] = await rowsOf(db.source, "SELECT pg_backend_pid(), stray()");
  const after = await rowsOf(
    db.source,
    "SELECT pg_backend_pid(), count(*) FROM pg_prepared_statements",
  );
  assert.deepEqual(after, [[pid, 0n]]);
});

sqlTest("mysql", "leaves no variable, lock or mode for the next query", async () => {
  await using db = await scratchSql("mysql", ...TABLE, ...SETUP.mysql);
  const [[id]] = await rowsOf(
    db.source,
    "SELECT CONNECTION_ID(), @x := 1, GET_LOCK(DATABASE(), 0)",
  );
  const after = "SELECT CONNECTION_ID(), @x, IS_FREE_LOCK(DATABASE()), 'é😀'";
  assert.deepEqual(await rowsOf(db.source, after), [[id, null, 1n, "é😀"]]);
  await assert.rejects(rowsOf(db.source, "SELECT wipe()"), { code: "mysql.write_rejected" });
});
