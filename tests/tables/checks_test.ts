import assert from "node:assert/strict";
import { planRun } from "../../lib/run/plan.ts";
import { parseSuite } from "../../lib/project/suite/load.ts";
import { scratchSql, sqlTest } from "../support/sql.ts";
import { queriesOf, runOnSql, workspaceOnSql } from "../support/tables.ts";

const ORDERS = [
  "CREATE TABLE orders (id int PRIMARY KEY, code varchar(9), email varchar(40), total int)",
  `INSERT INTO orders VALUES (1, 'a', 'ann@example.com', 5), (2, 'b', 'bob at example', -1),
    (3, 'b', NULL, 0), (4, '7', 'dan@example.com', -2)`,
  "CREATE TABLE nothing_yet (id int)",
];

/** A suite of checks on `orders`, each given by its id and its other keys. */
function suiteOf(checks) {
  const lines = Object.entries(checks).map(([id, keys]) => `  - { id: ${id}, ${keys} }`);
  return `conformance:\n${lines.join("\n")}`.replace(
    /with: \{(?! table)/g,
    "with: { table: orders,",
  );
}

const POSITIVE = "check: value_range, with: { property: total, min: 0 }";
const asserting = (condition) => `check: assert, with: { condition: ${JSON.stringify(condition)} }`;
const outcomes = (checks) =>
  Object.values(checks).map((it) => [it.id, it.error?.code ?? it.measured.violations]);

for (const provider of ["postgres", "mysql", "sqlite"]) {
  sqlTest(
    provider,
    "reads a table once for all suites, and once more for all offenders",
    async () => {
      await using db = await scratchSql(provider, ...ORDERS);
      const model = "model: { tables: { orders: { key: id, properties: { email: string } } } }";
      const others = suiteOf({ a: POSITIVE, b: `${asserting("total <> 0")}, where: id > 1` });
      const queries = await queriesOf(db, [model, others]);
      assert.deepEqual(queries.map((text) => /count\(/.test(text)), [true, false]);
    },
  );

  sqlTest(
    provider,
    "errors a condition that is no filter, though a pass is sent first",
    async () => {
      await using db = await scratchSql(provider, ...ORDERS);
      const reference = "with: { property: total, to_table: orders, to_property: id }";
      const bad = {
        column: asserting("totl > 0"),
        aggregate: asserting("max(total) > 0"),
        window: `${POSITIVE}, where: "row_number() OVER () > 1"`,
        count: "check: count, with: { max: 9 }, where: totl > 1",
        key: "check: uniqueness, with: { property: id }, where: totl > 2",
        grouping: "check: uniqueness, with: { property: code }, where: totl > 3",
        reference: `check: reference, ${reference}, where: totl > 4`,
      };
      const checks = await runOnSql(db, suiteOf({ good: POSITIVE, ...bad }));
      assert.deepEqual(outcomes(checks), [
        ["good", 2],
        ...Object.keys(bad).map((id) => [id, `${provider}.query_failed`]),
      ]);
    },
  );

  sqlTest(provider, "errors a bad check on a table alone", async () => {
    await using db = await scratchSql(provider, ...ORDERS);
    const overflow = {
      postgres: "1 / total",
      mysql: "exp(total * 1e3)",
      sqlite: "abs(-9223372036854775803 - total)",
    }[provider];
    const checks = await runOnSql(
      db,
      suiteOf({
        good: POSITIVE,
        commented: `${POSITIVE}, where: "id > 2 -- the new ones"`,
        column: "check: completeness, with: { property: emial }",
        optional: "check: property_type, with: { property: gone, type: string, optional: true }",
        table: "check: count, with: { table: order, max: 0 }",
        empty: "check: completeness, with: { table: nothing_yet, property: id }",
        few: "check: count, with: { table: nothing_yet, max: 5 }",
        allowed:
          "check: completeness, with: { table: nothing_yet, property: id }, allow_empty: true",
        syntax: asserting("total >"),
        raising: asserting(`${overflow} > 0`),
        constant: asserting("1 = 1"),
        escaping: `${POSITIVE}, where: "id = 1) OR (1 = 1"`,
        open: `${POSITIVE}, where: "code = 'a"`,
        second: `${POSITIVE}, where: "id = 1; DELETE FROM orders"`,
        regex: "check: property_format, with: { property: code, regex: '(a)\\1' }",
        waiver: `${POSITIVE}, waive: [{ key: { number: 1 }, reason: known }]`,
      }),
    );
    assert.deepEqual(outcomes(checks), [
      ["good", 2],
      ["commented", 1],
      ["column", "engine.schema_reference_missing"],
      ["optional", "engine.schema_reference_missing"],
      ["table", `${provider}.table_not_found`],
      ["empty", "engine.nothing_examined"],
      ["few", "engine.nothing_examined"],
      ["allowed", 0],
      ["syntax", `${provider}.query_failed`],
      ["raising", `${provider}.query_failed`],
      ["constant", "engine.nothing_examined"],
      ["escaping", "engine.invalid_check"],
      ["open", "engine.invalid_check"],
      ["second", "engine.invalid_check"],
      ["regex", "engine.invalid_check"],
      ["waiver", "engine.schema_reference_missing"],
    ]);
    assert.match(checks.column.error.fix, /"email"/);
  });

  sqlTest(provider, "counts the commonest bad values exactly, and no secret setting", async () => {
    const rows = Array.from({ length: 90 }, (_, id) => {
      const [name, value] = id < 60 ? ["color", id < 40 ? "null" : "NULL"] : ["password", "hunter"];
      return `(${id}, '${name}', '${value}', '${id < 60 ? value : "none"}')`;
    });
    await using db = await scratchSql(
      provider,
      "CREATE TABLE orders (id int, optionname varchar(9), value varchar(9), note varchar(9))",
      `INSERT INTO orders VALUES ${rows}`,
    );
    const among = (column) => `check: value_in_set, with: { property: ${column}, values: [a] }`;
    const checks = await runOnSql(
      db,
      suiteOf({
        note: among("note"),
        all: among("value"),
        late: `${among("value")}, where: id > 59`,
      }),
    );
    assert.deepEqual(checks.note.measured.common_values, [
      { value: "null", count: 40 },
      { value: "none", count: 30 },
      { value: "NULL", count: 20 },
    ]);
    assert.doesNotMatch(JSON.stringify(checks), /hunter/);
  });

  sqlTest(provider, "masks the newest time of a view that renames a secret", async () => {
    await using db = await scratchSql(
      provider,
      "CREATE TABLE users (date_of_birth date)",
      "INSERT INTO users VALUES ('1987-06-05')",
      "CREATE VIEW people AS SELECT date_of_birth AS since FROM users",
    );
    const suite = suiteOf({
      fresh: "check: freshness, with: { table: people, property: since, max_age: 1d }",
    });
    const { fresh } = await runOnSql(db, suite, { concurrency: 1 });
    assert.equal(fresh.verdict, "fail");
    assert.doesNotMatch(JSON.stringify(fresh), /1987-06/);
    assert.match(JSON.stringify(await runOnSql(db, suite, { reveal: true })), /1987-06/);
  });

  sqlTest(provider, "masks a table's secrets, also where a view renames them", async () => {
    await using db = await scratchSql(
      provider,
      "CREATE TABLE users (id int, password varchar(20))",
      "INSERT INTO users VALUES (1, 'hunter'), (2, 'letmein')",
      "CREATE VIEW people AS SELECT id, password AS word FROM users",
    );
    const suite = suiteOf({
      a: "check: value_in_set, with: { table: users, property: password, values: [letmein] }",
      b: "check: value_in_set, with: { table: people, property: word, values: [letmein] }",
      c: `check: assert, with: { table: people, condition: "word = 'letmein'" }`,
    });
    const checks = await runOnSql(db, suite);
    assert.deepEqual(outcomes(checks), [["a", 1], ["b", 1], ["c", 1]]);
    assert.doesNotMatch(JSON.stringify(checks), /hunter|letmein/);
    const revealed = await runOnSql(db, suite, { reveal: true });
    assert.deepEqual(revealed.b.measured.offenders, [{
      id: "row:1",
      key: { id: 1 },
      value: "hunter",
    }]);
  });
}

sqlTest("postgres", "trusts only the constraints that hold of every row", async () => {
  const twins = (table) => `INSERT INTO ${table} VALUES (1), (1), (NULL)`;
  await using db = await scratchSql(
    "postgres",
    "CREATE TABLE partial (x int)",
    "CREATE UNIQUE INDEX ON partial (x) WHERE x > 1",
    twins("partial"),
    "CREATE TABLE parent (x int UNIQUE)",
    "CREATE TABLE child () INHERITS (parent)",
    twins("child"),
    "CREATE TABLE invalid (x int)",
    twins("invalid"),
    "CREATE TABLE wider (x int, y serial, UNIQUE (x, y))",
    twins("wider"),
    "CREATE TABLE sound (x int, y int, PRIMARY KEY (x) INCLUDE (y))",
    "INSERT INTO sound VALUES (2)",
    "ALTER TABLE partial ADD FOREIGN KEY (x) REFERENCES sound NOT VALID",
  );
  await assert.rejects(db.run("CREATE UNIQUE INDEX CONCURRENTLY ON invalid (x)"));
  const tables = ["partial", "parent", "invalid", "wider", "sound"];
  const suite = suiteOf({
    ...Object.fromEntries(
      tables.map((it) => [it, `check: key, with: { table: ${it}, properties: [x] }`]),
    ),
    foreign:
      "check: reference, with: { table: partial, property: x, to_table: sound, to_property: x }",
  });
  assert.deepEqual(outcomes(await runOnSql(db, suite)).map(([, it]) => it), [3, 3, 3, 3, 0, 2]);
  const { plan } = await planRun(workspaceOnSql(db, [suite]), {});
  assert.deepEqual(plan.settled, [{ check: "suite/sound", by: "constraint" }]);
  assert.deepEqual([plan.scans.length, plan.rule_queries.length, plan.errors], [5, 5, []]);
});

sqlTest(
  "postgres",
  "lets no text that goes on in another line add a column to a pass",
  async () => {
    await using db = await scratchSql("postgres", ...ORDERS);
    const [plain, commented] = ["\n", "/*\n*/"].map((gap) => `code <> E'a'${gap}'\\''`);
    const between = ") THEN FALSE END), count(*) FILTER (WHERE CASE WHEN (";
    for (const side of [plain, commented]) {
      const escaping = asserting(side + between + side);
      const suite = suiteOf({ escaping, good: POSITIVE, whole: asserting(plain) });
      assert.deepEqual(outcomes(await runOnSql(db, suite)), [
        ["escaping", "engine.invalid_check"],
        ["good", 2],
        ["whole", 0],
      ]);
    }
  },
);

sqlTest("mysql", "lets no two minus signs become a comment in a pass", async () => {
  await using db = await scratchSql("mysql", ...ORDERS);
  const suite = suiteOf({ minus: asserting("id > --/**/ 9 +\n 0"), good: POSITIVE });
  assert.deepEqual(outcomes(await runOnSql(db, suite)), [
    ["minus", "engine.invalid_check"],
    ["good", 2],
  ]);
});

sqlTest("mysql", "lets no quote that the server ends sooner add a column to a pass", async () => {
  await using db = await scratchSql("mysql", ...ORDERS);
  const [[mode]] = await db.run("SELECT @@GLOBAL.sql_mode");
  await using stack = new AsyncDisposableStack();
  stack.defer(() => db.run(`SET GLOBAL sql_mode = '${mode}'`));
  await db.run("SET GLOBAL sql_mode = 'NO_BACKSLASH_ESCAPES'");
  const between = ") THEN NULL END THEN 1 END), count(CASE WHEN CASE WHEN (";
  const escaping = asserting(`code <> '\\'${between}TRUE -- '\n OR TRUE`);
  const checks = await runOnSql(db, suiteOf({ escaping, good: POSITIVE }));
  assert.deepEqual(outcomes(checks), [["escaping", "mysql.query_failed"], ["good", 2]]);
});

sqlTest("postgres", "finds a table by its whole name, and takes no index for one", async () => {
  const longest = "t".repeat(63);
  await using db = await scratchSql("postgres", ...ORDERS, `CREATE TABLE ${longest} AS SELECT 1 n`);
  const found = ["orders", "public.orders", "Orders", longest];
  const missing = ["orders_pkey", `${longest}s`, "other.orders", ".orders", "a.public.orders"];
  const counts = [...found, ...missing]
    .map((table, at) => [`c${at}`, `check: count, with: { table: "${table}", min: 1 }`]);
  const checks = await runOnSql(db, suiteOf(Object.fromEntries(counts)));
  assert.deepEqual(
    Object.values(checks).map((it) => it.error?.code ?? it.measured.population),
    [4, 4, 4, 1, ...missing.map(() => "postgres.table_not_found")],
  );
});

sqlTest("postgres", "reads its own types, and refuses what it cannot compare", async () => {
  await using db = await scratchSql(
    "postgres",
    "CREATE TYPE mood AS ENUM ('ok', 'sad')",
    "CREATE DOMAIN price AS numeric(6, 2)",
    `CREATE TABLE orders ("Mood" mood, prices price[], amount numeric, doc json, day text, due text)`,
    `INSERT INTO orders VALUES ('sad', '{1.5,NULL,-1}', 1, '{}', 'a', 'b'), ('ok', '{}', 1.5, NULL, 'a', 'b')`,
  );
  const checks = await runOnSql(
    db,
    suiteOf({
      enum: "check: value_in_set, with: { property: mood, values: [ok, other] }",
      items: "check: value_range, with: { property: prices, min: 0, of_type: list<float> }",
      scale: "check: property_type, with: { property: amount, type: integer }",
      present: "check: completeness, with: { property: doc }",
      json: "check: value_not_in_set, with: { property: doc, values: ['{}'] }",
      text: "check: temporal_sanity, with: { start_property: day, end_property: due }",
      guard: asserting("set_config('work_mem', '1MB', true) > day"),
      slow: `${asserting("pg_sleep(60)::text <> day")}, timeout: 1s`,
    }),
  );
  assert.deepEqual(outcomes(checks).map(([, it]) => it), [
    ...[1, 1, 1, 1],
    ...[
      "engine.invalid_check",
      "engine.invalid_check",
      "postgres.write_rejected",
      "engine.timeout",
    ],
  ]);
});

sqlTest("postgres", "takes a month for no number of days", async () => {
  await using db = await scratchSql(
    "postgres",
    "CREATE TABLE orders (term interval, allowed interval)",
    "INSERT INTO orders VALUES ('1 month', '1 month'), ('30 days', NULL)",
  );
  const suite = suiteOf({
    unique: "check: uniqueness, with: { property: term }",
    known: "check: reference, with: { property: term, to_table: orders, to_property: allowed }",
  });
  assert.deepEqual(outcomes(await runOnSql(db, suite)), [["unique", 0], ["known", 1]]);
});

sqlTest("mysql", "takes a zero date for no date, and double quotes for no column", async () => {
  await using db = await scratchSql(
    "mysql",
    "SET sql_mode = ''",
    "CREATE TABLE orders (id int, day date NOT NULL, total int)",
    "INSERT INTO orders VALUES (1, '0000-00-00', 1), (2, '2024-00-05', 1), (3, '2024-01-31', 1)",
  );
  const checks = await runOnSql(
    db,
    suiteOf({
      type: "check: property_type, with: { property: day, type: date }",
      quoted: asserting('id > 0 AND "total" >= 0'),
    }),
  );
  assert.deepEqual(outcomes(checks), [["type", 2], ["quoted", "engine.nothing_examined"]]);
  assert.equal(checks.type.measured.offenders[0].type, "zero date");
});

sqlTest("sqlite", "reads times from text, and waives among many offenders", async () => {
  await using db = await scratchSql(
    "sqlite",
    "CREATE TABLE times (s TEXT, e TEXT, price DECIMAL(6, 2) DEFAULT 14.00)",
    `INSERT INTO times (s, e) VALUES ('2024-01-31', '2024-01-31 09:00'), ('2024-02-30', '2024-03-05'),
      ('2024-01-31T09:00:00+05:00', '2024-01-31 08:59:59'), ('2024-01-31', 'soon')`,
    `CREATE TABLE orders AS WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c LIMIT 1500)
      SELECT n AS id, -1 AS total FROM c`,
  );
  const checks = await runOnSql(
    db,
    suiteOf({
      type: "check: property_type, with: { table: times, property: s, type: date }",
      price: "check: property_type, with: { table: times, property: price, type: float }",
      order: "check: temporal_sanity, with: { table: times, start_property: s, end_property: e }",
      waived:
        `${POSITIVE}, waive: [{ key: { id: 1 }, reason: a }, { key: { id: 9000 }, reason: b }]`,
    }),
  );
  assert.deepEqual(outcomes(checks), [["type", 2], ["price", 0], ["order", 3], ["waived", 1499]]);
  const { offenders, waivers } = checks.waived.measured;
  assert.deepEqual([offenders.length, offenders[0].key], [50, { id: 2 }]);
  assert.deepEqual(waivers.map(({ status }) => status), ["used", "unused"]);
});

sqlTest("sqlite", "takes no loose text for a time, and heeds zones near a bound", async () => {
  await using db = await scratchSql(
    "sqlite",
    "CREATE TABLE orders (loose TEXT, at TEXT)",
    `INSERT INTO orders VALUES ('2024-01-31 09:00:00' || char(13), '2024-02-01T13:00:00.001+14:00'),
      ('2024-01-31 24:30', '2024-01-31T23:00:00.001Z'), ('2024-01-31 09:00Z ', '2024-01-31T11:00-12:00'),
      ('2024-01-31T09:00', '2024-01-31T23:00:00.000Z'), (NULL, '2024-01-20T23:00:00.000Z')`,
  );
  const suite = suiteOf({
    type: "check: property_type, with: { property: loose, type: datetime }",
    max: "check: value_range, with: { property: at, max: 2024-01-31T23:00:00Z }",
    min: "check: value_range, with: { property: at, min: 2024-01-31T23:00:00.001Z }",
  });
  assert.deepEqual(outcomes(await runOnSql(db, suite)), [["type", 3], ["max", 2], ["min", 3]]);
});

Deno.test("a model passes its profile only to tables, and Cypher only to the graph", () => {
  const { suite, problems } = parseSuite(
    `vars: { since: 2024-01-01 }
model:
  profile: crm
  where: n.live
  closed: true
  nodes: { Order: { count: 1 } }
  tables:
    public.orders:
      where: day > $since -- the new ones
      properties: { total: { type: number?, where: note <> 'C:\\' } }`,
    "shop.yml",
  );
  assert.deepEqual(problems, []);
  assert.deepEqual(suite.checks.map(({ id, profile, where }) => [id, profile, where]), [
    ["Order.count", undefined, "n.live"],
    ["public.orders.total.type", "crm", "(day > $since -- the new ones\n) AND (note <> 'C:\\'\n)"],
    ["Order.closed", undefined, "n.live"],
    ["public.orders.closed", "crm", "day > $since -- the new ones"],
    ["model.closed", undefined, undefined],
  ]);
});

Deno.test("what does not suit a table is a load error", () => {
  const mistakes = [
    ["{ id: a, check: count, profile: crm, with: { label: A, min: 1 } }", /only to a table/],
    ["{ id: a, check: count, with: { label: A, table: a, min: 1 } }", /exactly one of/],
    ["{ id: a, check: no_orphans, with: { label: A, table: a } }", /"table"/],
    [
      "{ id: a, check: reference, with: { table: a, property: x, to_label: B, to_property: y } }",
      /to_table/,
    ],
    ["{ id: a, check: assert, with: { table: a, condition: x > $y } }", /no variable/],
    [
      "id: a\n    check: count\n    with: { table: a, min: 1 }\n    where: x > 0 -- a\n      AND y > 0",
      /comment/,
    ],
  ];
  for (const [check, message] of mistakes) {
    assert.match(parseSuite(`conformance:\n  - ${check}`, "a.yml").problems[0].message, message);
  }
});
