import assert from "node:assert/strict";
import { rowsOf, sqlTest } from "../../support/sql.ts";
import { scratchTrino } from "../../support/trino.ts";

const WRITES = [
  "INSERT INTO t VALUES (2)",
  "/* SELECT */ create table u AS SELECT 1 n",
  "DROP TABLE t",
  "SELECT 1; DROP TABLE t",
  "SELECT 'a\\'; DROP TABLE t -- '",
  "SELECT 1 /* /* */; DROP TABLE t -- */",
  "EXECUTE IMMEDIATE 'DROP TABLE t'",
  "CALL system.runtime.kill_query('none')",
  "SET SESSION query_max_run_time = '1d'",
  "EXPLAIN ANALYZE INSERT INTO t VALUES (2)",
  "explain /* SELECT */ analyze verbose CREATE TABLE u AS SELECT 1 n",
  "EXPLAIN -- SELECT\r ANALYZE INSERT INTO t SELECT 2",
  "EXPLAIN ANALYZE EXECUTE IMMEDIATE 'INSERT INTO t VALUES (2)'",
  "EXPLAIN EXPLAIN ANALYZE INSERT INTO t VALUES (2)",
  "EXPLAIN (TYPE LOGICAL) INSERT INTO t VALUES (2)",
  "SELECT * FROM TABLE(crm.system.query(query => 'DELETE FROM t RETURNING 1'))",
  `SELECT * FROM t, table /* */ ( "system" . "native_query" ('x'))`,
  "SELECT (SELECT count(*) FROM TABLE(system.procedure('EXEC wipe')))",
  "SELECT * FROM TABLE(crm.system.sequence('x'))",
  "SELECT * FROM TABLE(exclude_columns(TABLE(SELECT * FROM TABLE(query('x'))), DESCRIPTOR(n)))",
  "EXPLAIN SELECT * FROM TABLE(system.raw_query('x'))",
  `WITH FUNCTION f() RETURNS int LANGUAGE PYTHON AS $$ # it's $$
   SELECT * FROM TABLE(system.query(query => chr(120))) -- '`,
  "WITH FUNCTION f() RETURNS int LANGUAGE PYTHON AS$$ -- $$ SELECT * FROM TABLE(query('x'))",
  "SHOW STATS FOR (SELECT * FROM TABLE(system.query('x')))",
];

const READS = [
  "SELECT '; TABLE(query(' /* ; DROP TABLE t */ FROM t -- ; delete",
  `SELECT '$$' AS "$$" -- $$`,
  "TABLE t;",
  "(VALUES 1)",
  "SHOW TABLES",
  "DESCRIBE t",
  "EXPLAIN ANALYZE SELECT * FROM t",
  "EXPLAIN (TYPE VALIDATE, FORMAT TEXT) (SELECT 1)",
  "SELECT * FROM TABLE(system.builtin.sequence(1, 1))",
  "SELECT * FROM TABLE(exclude_columns(TABLE(SELECT (1) a, 2 b), DESCRIPTOR(a)))",
  "WITH FUNCTION twice(x int) RETURNS int RETURN x * 2 SELECT twice(n) FROM t",
];

sqlTest(
  "trino",
  "refuses every hidden write, runs what only reads, and nothing changes",
  async () => {
    await using db = await scratchTrino("CREATE TABLE t AS SELECT 1 n");
    for (const write of WRITES) {
      await assert.rejects(rowsOf(db.source, write), { code: "trino.write_rejected" }, write);
    }
    for (const read of READS) assert.equal((await rowsOf(db.source, read)).length, 1, read);
    assert.deepEqual([await db.run("SHOW TABLES"), await db.run("TABLE t")], [[["t"]], [["1"]]]);
  },
);
