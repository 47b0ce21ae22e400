import assert from "node:assert/strict";
import { valueKey } from "../../../lib/values/compare.ts";
import { Decimal, Opaque, TimeValue } from "../../../lib/values/value.ts";
import { rowsOf, scratchSql, sqlTest } from "../../support/sql.ts";

const JSON_TEXT = '{"a": [9007199254740993, 0.1, null], "b": "é"}';
const JSON_VALUE = { a: [9007199254740993n, 0.1, null], b: "é" };
const UUID = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11";

const POSTGRES = [
  ["9007199254740993", 9007199254740993n],
  ["7::smallint", 7n],
  ["2::float8", 2],
  ["0.1::float8 + 0.2", 0.30000000000000004],
  ["0.1::float4", 0.1],
  ["'NaN'::numeric", NaN],
  ["'-Infinity'::float8", -Infinity],
  ["123456789012345678901234567890.1230", new Decimal("123456789012345678901234567890.1230")],
  ["false", false],
  ["NULL::int", null],
  ["'\\x00ff'::bytea", new Uint8Array([0, 255])],
  [`'${UUID}'::uuid`, UUID],
  ["date '2024-01-02'", new TimeValue("date", "2024-01-02")],
  ["date '0044-03-15 BC'", new TimeValue("date", "-000043-03-15")],
  ["date '12345-01-01'", new TimeValue("date", "+012345-01-01")],
  ["date 'infinity'", new Opaque("date", "infinity")],
  [
    "timestamp '2024-01-02 03:04:05.678901'",
    new TimeValue("localdatetime", "2024-01-02T03:04:05.678901"),
  ],
  [
    "timestamptz '2024-01-02 03:04:05.000001Z'",
    new TimeValue("datetime", "2024-01-02T08:34:05.000001+05:30"),
  ],
  ["time '03:04:05.5'", new TimeValue("localtime", "03:04:05.5")],
  ["timetz '03:04:05-02'", new TimeValue("time", "03:04:05-02:00")],
  ["interval '14 months 1.5 seconds'", new TimeValue("duration", "P1Y2MT1.5S")],
  [`'${JSON_TEXT}'::jsonb`, JSON_VALUE],
  ["'0.12345678901234567890123'::json", new Decimal("0.12345678901234567890123")],
  ["ARRAY[[1, NULL], [3, 4]]", [[1n, null], [3n, 4n]]],
  [`ARRAY['a,b', 'NULL', 'c"\\', '']`, ["a,b", "NULL", 'c"\\', ""]],
  ["ARRAY['glad']::mood[]", ["glad"]],
  ["ARRAY[date '2024-01-02']", [new TimeValue("date", "2024-01-02")]],
] as const;

sqlTest("postgres", "loses nothing of a value, whatever the database's settings", async () => {
  await using db = await scratchSql("postgres", "CREATE TYPE mood AS ENUM ('glad')");
  const settings = [
    "TimeZone = 'Asia/Kolkata'",
    "DateStyle = German",
    "extra_float_digits = -5",
    "bytea_output = escape",
    "standard_conforming_strings = off",
  ];
  for (const setting of settings) await db.run(`ALTER DATABASE ${db.name} SET ${setting}`);
  for (const [sql, value] of POSTGRES) {
    assert.deepEqual(await rowsOf(db.source, `SELECT ${sql}`), [[value]], sql);
  }
});

const MYSQL = [
  ["bigint unsigned", "18446744073709551615", 18446744073709551615n],
  ["bigint", "-9007199254740993", -9007199254740993n],
  ["tinyint", "-7", -7n],
  ["bit(9)", "b'100000001'", 257n],
  ["double", "0.30000000000000004", 0.30000000000000004],
  ["float", "0.1", 0.1],
  ["float", "1234567", 1234567],
  [
    "decimal(34, 4)",
    "123456789012345678901234567890.123",
    new Decimal("123456789012345678901234567890.1230"),
  ],
  ["text CHARACTER SET utf8mb4", "'é😀'", "é😀"],
  ["blob", "x'00ff'", new Uint8Array([0, 255])],
  ["int", "NULL", null],
  ["date", "'2024-01-02'", new TimeValue("date", "2024-01-02")],
  ["date", "'0000-00-00'", "0000-00-00"],
  [
    "datetime(6)",
    "'2024-01-02 03:04:05.678901'",
    new TimeValue("localdatetime", "2024-01-02T03:04:05.678901"),
  ],
  [
    "timestamp(6)",
    "'2024-01-02 03:04:05.000001'",
    new TimeValue("datetime", "2024-01-02T01:04:05.000001Z"),
  ],
  ["time", "'03:04:05'", new TimeValue("localtime", "03:04:05")],
  ["time", "'-100:04:05'", new TimeValue("duration", "PT-100H-4M-5S")],
  ["json", `'${JSON_TEXT}'`, JSON_VALUE],
] as const;

sqlTest("mysql", "loses nothing of a value", async () => {
  await using db = await scratchSql(
    "mysql",
    "SET time_zone = '+02:00', sql_mode = ''",
    `CREATE TABLE t (${MYSQL.map(([type], at) => `c${at} ${type}`)})`,
    `INSERT INTO t VALUES (${MYSQL.map(([, sql]) => sql)})`,
  );
  assert.deepEqual(await rowsOf(db.source, "SELECT * FROM t"), [MYSQL.map(([, , value]) => value)]);
});

sqlTest("sqlite", "loses nothing of a value", async () => {
  await using db = await scratchSql("sqlite");
  const sql = "SELECT 9007199254740993, 2, 2.0, 1e999, x'00ff', NULL, 'é😀' || char(10, 0, 8232)";
  assert.deepEqual(await rowsOf(db.source, sql), [
    [9007199254740993n, 2n, 2, Infinity, new Uint8Array([0, 255]), null, "é😀\n\0\u2028"],
  ]);
});

for (const provider of ["postgres", "mysql"] as const) {
  sqlTest(provider, "binds dates and times as what they are", async () => {
    await using db = await scratchSql(provider);
    const params = {
      day: new TimeValue("date", "2024-01-02"),
      local: new TimeValue("localdatetime", "2024-01-02T03:04:05.000006"),
      zoned: new TimeValue("datetime", "2024-01-02T03:04:05+02:00[Europe/Athens]"),
    };
    const sql = provider === "postgres"
      ? "SELECT $day, $local, $zoned AT TIME ZONE 'UTC'"
      : "SELECT $day, CAST($local AS datetime(6)), CAST($zoned AS datetime(6))";
    const [row] = await rowsOf(db.source, sql, params);
    const utc = new TimeValue("localdatetime", "2024-01-02T01:04:05");
    assert.equal(valueKey(row), valueKey([params.day, params.local, utc]));
  });
}

sqlTest("sqlite", "keeps the order and the types of a query's rows", async () => {
  await using db = await scratchSql(
    "sqlite",
    "CREATE TABLE t (n integer, x real, s text)",
    "INSERT INTO t VALUES (1, 1, '1'), (3, 3, '3'), (2, 2, '2')",
  );
  const column = async (sql: string) => (await rowsOf(db.source, sql)).flat();
  assert.deepEqual(await column("SELECT n FROM t ORDER BY n DESC"), [3n, 2n, 1n]);
  const mixed = ["x", "n", "s"].map((name) => `SELECT ${name} FROM t WHERE n = 1`);
  assert.deepEqual(await column(mixed.join(" UNION ALL ")), [1, 1n, "1"]);
  assert.deepEqual(await column("PRAGMA integrity_check"), ["ok"]);
});
