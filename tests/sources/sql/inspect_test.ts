import assert from "node:assert/strict";
import { limits, PROVIDERS, scratchSql, sqlTest } from "../../support/sql.ts";

const TYPES = {
  postgres: ["integer", "character varying"],
  mysql: ["int", "varchar"],
  sqlite: ["INTEGER", "varchar(9)"],
};

sqlTest("postgres", "lists a materialized view as it lists the same table", async () => {
  await using db = await scratchSql(
    "postgres",
    "CREATE DOMAIN price AS numeric(9, 2)",
    "CREATE TYPE mood AS ENUM ('ok')",
    "CREATE TABLE t (z bigint, a varchar(9), p price, m mood, tags text[], at timestamptz)",
    "CREATE MATERIALIZED VIEW v AS SELECT * FROM t",
  );
  const [table, view] = await db.source.tables("public", limits());
  assert.equal(table.columns.length, 6);
  assert.deepEqual(view, { ...table, table: "v" });
});

for (const provider of PROVIDERS) {
  const odd = provider === "mysql" ? "`Order ``Line`" : '"Order `Line"';
  const seed = [
    "CREATE TABLE t (z integer PRIMARY KEY, a varchar(9))",
    "INSERT INTO t VALUES (1, 'x'), (2, NULL), (3, 'y')",
    `CREATE VIEW ${odd} AS SELECT a FROM t WHERE z = 1`,
  ];
  const schemaOf = (name: string) =>
    ({ postgres: "public", mysql: name, sqlite: "main" })[provider];

  sqlTest(provider, "lists tables and views with their columns in order", async () => {
    await using db = await scratchSql(provider, ...seed);
    const schema = schemaOf(db.name);
    const [z, a] = TYPES[provider];
    const text = { name: "a", type: a, nullable: true };
    const tables = [
      { schema, table: "Order `Line", columns: [text] },
      { schema, table: "t", columns: [{ name: "z", type: z, nullable: false }, text] },
    ];
    assert.deepEqual(await db.source.tables(schema, limits()), tables);
    const all = await db.source.tables(undefined, limits());
    assert.deepEqual(all.filter((it) => it.schema === schema || !/^test/.test(it.schema)), tables);
    assert.deepEqual(await db.source.tables(schema.toUpperCase(), limits()), []);
    await assert.rejects(db.source.tables("a'; --", limits()), { message: /not a valid schema/ });
  });

  sqlTest(provider, "samples a table by any name that it has", async () => {
    await using db = await scratchSql(provider, ...seed);
    const sample = (table: string) => db.source.sample(table, 2, limits());
    assert.deepEqual(await sample("Order `Line"), [{ a: "x" }]);
    assert.equal((await sample(`${schemaOf(db.name).toUpperCase()}.T`)).length, 2);
    const code = `${provider}.table_not_found`;
    await assert.rejects(sample("t; DROP TABLE t"), { code });
    await assert.rejects(sample("Order Line"), { code, fix: /Order `Line/ });
  });

  sqlTest(provider, "describes itself as a target with no graph in it", async () => {
    await using db = await scratchSql(provider);
    const { identity, target } = await db.source.probe(limits());
    const port = provider === "sqlite" ? null : Number(new URL(db.uri).port);
    assert.deepEqual([identity.database, identity.port], [db.name, port]);
    assert.match(target.server_version, /^\d+\.\d+/);
    assert.deepEqual(
      [target.edition, target.nodes, target.labels, target.capabilities],
      [provider, null, [], { apoc: false, count_store: false }],
    );
  });
}
