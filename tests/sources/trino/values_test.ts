import assert from "node:assert/strict";
import { valueKey } from "../../../lib/values/compare.ts";
import { Decimal, type TimeType, TimeValue, type Value } from "../../../lib/values/value.ts";
import { openSql, rowsOf, sqlTest } from "../../support/sql.ts";
import { trinoUri } from "../../support/trino.ts";

const time = (type: TimeType, text: string) => new TimeValue(type, text);

const VALUES: [sql: string, value: Value][] = [
  ["true", true],
  ["CAST(NULL AS bigint)", null],
  ["NULL", null],
  ["TINYINT '-128'", -128n],
  ["9223372036854775807", 9223372036854775807n],
  ["-9007199254740993", -9007199254740993n],
  ["REAL '0.1'", 0.1],
  ["1e0", 1],
  ["-0e0", -0],
  ["1.7976931348623157e308", Number.MAX_VALUE],
  ["ARRAY[nan(), -infinity()]", [NaN, -Infinity]],
  [`DECIMAL '${"9".repeat(28)}.0123456780'`, new Decimal(`${"9".repeat(28)}.0123456780`)],
  ["DECIMAL '0.00000001'", new Decimal("0.00000001")],
  ["'é😀 [12345678901234567890]'", "é😀 [12345678901234567890]"],
  ["CAST('a' AS char(3))", "a  "],
  ["X'00ff10'", new Uint8Array([0, 255, 16])],
  ["UUID '12151fd2-7586-11e9-8f9e-2a86e4085a59'", "12151fd2-7586-11e9-8f9e-2a86e4085a59"],
  ["IPADDRESS '10.0.0.1'", "10.0.0.1"],
  [`JSON '{"n": 9007199254740993, "a": [null]}'`, { n: 9007199254740993n, a: [null] }],
  ["DATE '2024-02-29'", time("date", "2024-02-29")],
  ["DATE '-0001-01-02'", time("date", "-000001-01-02")],
  ["DATE '12345-01-02'", time("date", "+012345-01-02")],
  ["TIME '01:02:03.123456789012'", time("localtime", "01:02:03.123456789012")],
  ["TIME '01:02:03.5-05:30'", time("time", "01:02:03.5-05:30")],
  [
    "TIMESTAMP '2024-01-02 03:04:05.123456789012'",
    time("localdatetime", "2024-01-02T03:04:05.123456789012"),
  ],
  ["TIMESTAMP '2024-01-02 03:04:05 UTC'", time("datetime", "2024-01-02T03:04:05Z")],
  ["TIMESTAMP '2024-01-02 03:04:05 -08:00'", time("datetime", "2024-01-02T03:04:05-08:00")],
  [
    "TIMESTAMP '2024-07-02 03:04:05.000000000001 Europe/Paris'",
    time("datetime", "2024-07-02T03:04:05.000000000001+02:00[Europe/Paris]"),
  ],
  ["INTERVAL '-14' MONTH", time("duration", "P-1Y-2M")],
  ["INTERVAL '2 03:04:05.678' DAY TO SECOND", time("duration", "P2DT3H4M5.678S")],
  ["INTERVAL '-0.5' SECOND", time("duration", "P0DT0H0M-0.5S")],
  ["ARRAY[ARRAY[9007199254740993, NULL], NULL]", [[9007199254740993n, null], null]],
  ["MAP(ARRAY[9007199254740993], ARRAY[X'01'])", { "9007199254740993": new Uint8Array([1]) }],
  ["MAP(ARRAY['__proto__'], ARRAY[1])", Object.fromEntries([["__proto__", 1n]])],
  ["ROW(1, 'a')", [1n, "a"]],
  [
    `CAST(ROW(1.5, ARRAY[ROW(DATE '2024-01-02')]) AS ROW("a, b" decimal(3, 2), c array(ROW(d date))))`,
    { "a, b": new Decimal("1.50"), c: [{ d: time("date", "2024-01-02") }] },
  ],
  ["CAST(ROW(1, 2, 3) AS ROW(a int, a int, int))", { a: 1n, a_1: 2n, field2: 3n }],
];

sqlTest("trino", "loses nothing of a value of any type", async () => {
  await using source = openSql(trinoUri("tpch"));
  const [row] = await rowsOf(source, `SELECT ${VALUES.map(([sql]) => sql)}`);
  for (const [at, [sql, value]] of VALUES.entries()) assert.deepEqual(row[at], value, sql);
  // Without a long integer beside them, they take the faster way through JSON.
  const short = VALUES.filter(([sql]) => !/\d{16}/.test(sql));
  const [fast] = await rowsOf(source, `SELECT ${short.map(([sql]) => sql)}`);
  assert.deepEqual(fast, short.map(([, value]) => value));
});

Deno.test("times are equal in any zone, and differ by a picosecond", () => {
  const key = (text: string) => valueKey(time("datetime", text));
  const paris = key("2024-07-02T03:04:05.000000000010+02:00[Europe/Paris]");
  assert.equal(paris, key("2024-07-02T01:04:05.00000000001Z"));
  assert.notEqual(paris, key("2024-07-02T03:04:05.000000000011+02:00"));
});

sqlTest("trino", "does not guess which of two instants a zoned time is", async () => {
  await using source = openSql(trinoUri("tpch"));
  const twice = "TIMESTAMP '2024-10-27 01:30:00 UTC' AT TIME ZONE 'Europe/Paris'";
  const refusal = { code: "trino.query_failed", fix: /AT TIME ZONE 'UTC'/ };
  await assert.rejects(rowsOf(source, `SELECT ${twice}`), refusal);
});

sqlTest("trino", "gives back each parameter as it was given", async () => {
  await using source = openSql(trinoUri("tpch/tiny"));
  const given: Value[] = [
    ...[null, true, -1n, -(2n ** 63n), 2n ** 70n, 0.1, -2, 1e300, 1e-300, NaN, -Infinity],
    ...["", "it's ? $p0 \\'; DROP TABLE t --\n😀", new Uint8Array([0, 39]), [1n, null], []],
    new Decimal("-12.5"),
    time("date", "2024-02-29"),
    time("localdatetime", "2024-01-02T03:04:05.123456789"),
    time("datetime", "2024-10-27T02:30:00+01:00[Europe/Paris]"),
    time("localtime", "03:04"),
    time("time", "03:04:05+01:00"),
    time("duration", "P1Y2M"),
    time("duration", "P2DT3H0.5S"),
    time("duration", "PT-90M"),
  ];
  const params = Object.fromEntries(given.map((value, at) => [`p${at}`, value]));
  const [row] = await rowsOf(source, `SELECT ${Object.keys(params).map((it) => `$${it}`)}`, params);
  assert.deepEqual(row.map(valueKey), given.map(valueKey));

  const text = `WITH near AS (
      SELECT * FROM (VALUES ('a', 1, 1), ('b', 2, 5), ('c', 3, 1), ('d', 4, 0)) t(name, id, region)
      WHERE region IN ($regions))
    SELECT name, '$n?', $map FROM near WHERE id > $n ORDER BY 1 LIMIT $n -- $none`;
  assert.deepEqual(await rowsOf(source, text, { regions: [0n, 1n], n: 1n, map: { a: 1n } }), [
    ["c", "$n?", '{"a":1}'],
  ]);
  await assert.rejects(rowsOf(source, "SELECT ?"), { code: "engine.parameter_missing" });
});
