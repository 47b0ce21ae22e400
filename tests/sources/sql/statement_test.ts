import assert from "node:assert/strict";
import { valueKey } from "../../../lib/values/compare.ts";
import { limits, PROVIDERS, rowsOf, scratchSql, sqlTest } from "../../support/sql.ts";

const TABLE = [
  "CREATE TABLE t (n bigint, s varchar(40))",
  "INSERT INTO t VALUES (1, 'a'), (2, 'b'), (9007199254740992, 'c'), (9007199254740993, 'd')",
];

for (const provider of PROVIDERS) {
  sqlTest(provider, "accepts a trailing semicolon or comment", async () => {
    await using db = await scratchSql(provider);
    for (const end of [";", " ;; \n", " -- done", "; -- done", "; /* it's done; */"]) {
      assert.deepEqual(await rowsOf(db.source, `-- one\nSELECT 1${end}`), [[1n]], end);
    }
  });

  sqlTest(provider, "binds parameters by name, as data", async () => {
    await using db = await scratchSql(provider, ...TABLE);
    const select = async (tail: string, params: Parameters<typeof rowsOf>[2]) =>
      (await rowsOf(db.source, `SELECT s FROM t ${tail}`, params)).join("");
    assert.equal(await select("WHERE n = $n", { n: 9007199254740993n, spare: 1n }), "d");
    assert.equal(await select("WHERE n > $x AND n < $x + 1", { x: 1.5 }), "b");
    assert.equal(await select("ORDER BY n LIMIT $k", { k: 2n }), "ab");
    assert.equal(await select("WHERE s = $s", { s: "x' OR '1'='1" }), "");
    assert.equal(await select("WHERE s NOT IN ($list) ORDER BY s", { list: ["a", "c"] }), "bd");
    assert.equal(await select("WHERE $on AND n = coalesce($no, 1)", { on: true, no: null }), "a");
    const params = { text: "$text\\'?\u2028😀", n: -5n, x: 0.1 };
    const [row] = await rowsOf(db.source, "SELECT $text, $n, $x, '$a?' /* $b */ -- $c", params);
    assert.equal(valueKey(row), valueKey([...Object.values(params), "$a?"]));
  });

  sqlTest(provider, "names a parameter that has no value", async () => {
    await using db = await scratchSql(provider);
    const own = { postgres: ["$1"], mysql: ["?"], sqlite: ["?", ":id", "@id", "$1"] }[provider];
    for (const placeholder of ["$id", "$constructor", ...own]) {
      await assert.rejects(
        rowsOf(db.source, `SELECT ${placeholder}`),
        (error: Error & { code: string }) =>
          error.code === "engine.parameter_missing" && error.message.includes(placeholder),
      );
    }
  });

  sqlTest(provider, "gives the columns of an empty result", async () => {
    await using db = await scratchSql(provider, ...TABLE);
    const query = { text: "SELECT s, n AS s FROM t WHERE n < 0", params: {} };
    const { columns, finished } = await db.source.read(query, limits(), () => assert.fail());
    assert.deepEqual([columns, finished], [["s", "s"], true]);
  });

  sqlTest(provider, "names a no-break space that a query fails on", async () => {
    await using db = await scratchSql(provider, ...TABLE);
    for (const pasted of ["SELECT s FROM t WHERE n\u00a0IS\u00a0NULL", "SELECT\u00a0s FROM t"]) {
      await assert.rejects(rowsOf(db.source, pasted), { fix: /no-break space/ });
    }
  });

  sqlTest(provider, "passes on why a query failed, then goes on working", async () => {
    await using db = await scratchSql(provider, ...TABLE);
    const code = `${provider}.query_failed`;
    const misspelt = provider === "mysql" ? "`nope`" : '"nope"';
    await assert.rejects(rowsOf(db.source, `SELECT ${misspelt} FROM t`), { code, message: /nope/ });
    await assert.rejects(rowsOf(db.source, "MATCH (n) RETURN n"), { code, message: /MATCH/ });
    await assert.rejects(rowsOf(db.source, "-- nothing"), { code, message: /empty/ });
    const overflow = "SELECT abs(-9223372036854775806 - n) FROM t WHERE n < 3";
    await assert.rejects(rowsOf(db.source, overflow), { code });
    assert.ok((await rowsOf(db.source, "EXPLAIN SELECT * FROM t")).length > 0);
  });
}

sqlTest("postgres", "tells parameters from dollar quotes, casts and nested comments", async () => {
  await using db = await scratchSql("postgres", ...TABLE);
  const sql = `SELECT $q$ $no; $q$, $$'$$, E'\\'$no', n / $k, /* /* $no */ ; */ $k::text
    FROM t WHERE n = ANY($ids) GROUP BY n / $k`;
  assert.deepEqual(await rowsOf(db.source, sql, { k: 2n, ids: [2n, 3n] }), [
    [" $no; ", "'", "'$no", 1n, "2"],
  ]);
});
