import assert from "node:assert/strict";
import { readsOnlyGraph } from "../../lib/watch/reuse/cypher.ts";
import { manualClock } from "../../scripts/manual_clock.ts";
import { scratchProject } from "../support/cli.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { READER, relayTo } from "../support/relay.ts";
import { scratchSql } from "../support/sql.ts";
import { MINUTE, watching } from "../support/watch.ts";

const ROUND = 10 * MINUTE;
const DAY = 24 * 60 * MINUTE;
const REUSED = "graphcheck_results_reused_total";

const query = (id: string, text: string, more = "expect: { rows: { min: 1 } }") =>
  `  - { id: ${id}, question: q, query: "${text}", ${more} }\n`;

Deno.test("Cypher counts as repeatable only if it reads nothing but the graph", () => {
  const repeatable = [
    "MATCH (n:Call)-[:USE]->(m) WHERE NOT (n.show OR n.rand > 1) RETURN count(*), toUpper(n.date)",
    "n.born < date('2020-01-01') AND datetime(n.seen) > datetime({year: 2000})",
    "MATCH (n) CALL (n) { RETURN 'rand()' AS x } RETURN x // datetime()",
  ];
  const volatile = [
    "n.at < datetime()",
    "n.at < DATE /* today */ ( )",
    "n.at < `timestamp`()",
    "n.at < d\\u0061te()",
    "n.at < date({timezone: 'UTC'})",
    "WITH {`TimeZone`: 'UTC'} AS m RETURN localdatetime(m)",
    "n.at < datetime.realtime('UTC')",
    "n.at < date.truncate('week')",
    "rand() < 0.5",
    "RETURN randomUUID()",
    'RETURN s"{timestamp()}"',
    "RETURN apoc.date.currentTimestamp()",
    "RETURN someFunctionOfTomorrow(1)",
    "CALL db.labels YIELD label RETURN label",
    "CALL db.index.fulltext.queryNodes('a', 'b') YIELD node RETURN node",
    "USE other MATCH (n) RETURN n",
    "SHOW INDEXES",
  ];
  assert.deepEqual([...repeatable, ...volatile].filter((it) => readsOnlyGraph(it)), repeatable);
  assert.equal(readsOnlyGraph("RETURN date($zone)", { zone: { timezone: "UTC" } }), false);
});

Deno.test("a round on an unchanged graph runs only the checks that could answer otherwise", async () => {
  await using db = await scratchNeo4j(
    "CREATE (:Book {id: 1, at: datetime()})",
    "CREATE INDEX FOR (b:Book) ON (b.id)",
  );
  await using sql = await scratchSql("sqlite", "create table t (id)", "insert into t values (1)");
  const ids = "MATCH (b:Book) RETURN b.id AS id";
  await using project = await scratchProject({
    "checks/steady.yml": `conformance:
  - { id: rule, check: completeness, with: { label: Book, property: id }, where: n.id > 0 }
competency:\n${query("query", ids)}`,
    "checks/volatile.yml": `conformance:
  - { id: fresh, check: freshness, with: { label: Book, property: at, max_age: 1h } }
  - { id: past, check: value_range, with: { label: Book, property: at, max: now } }
  - { id: where, check: completeness, with: { label: Book, property: id }, where: n.at < datetime() }
  - { id: assert, check: assert, with: { label: Book, condition: n.id < timestamp() } }
  - { id: indexed, check: indexed, with: { label: Book, property: id } }
competency:\n` + [
      query("clock", "RETURN datetime() AS at"),
      query("procedure", "CALL db.labels() YIELD label RETURN label"),
      query("broken", "RETURN 1 / 0 AS x"),
      query("sql", "select id from t", "profile: crm, expect: { equals: [1] }"),
      query("same", ids, "expect: { same_as: { profile: crm, query: select id from t } }"),
    ].join(""),
  }, db);
  const profiles = await Deno.readTextFile(`${project.root}/profiles.yml`);
  await project.write("profiles.yml", `${profiles}  crm: { uri: "${sql.uri}" }\n`);
  await using watch = await watching(project);
  const notPassing = async () =>
    Object.entries(await watch.statuses()).filter(([, it]) => it !== "pass").map(([name]) => name);
  await watch.idle();
  assert.deepEqual(await notPassing(), ["volatile/broken"]);

  await sql.run("update t set id = 2");
  await watch.after(DAY);
  assert.equal(await watch.metric(REUSED), 2);
  assert.deepEqual(
    await notPassing(),
    ["fresh", "broken", "sql", "same"].map((it) => `volatile/${it}`),
  );

  // The write changes no count and no name.
  await db.run("MATCH (b:Book) SET b.id = 2");
  await watch.after(ROUND);
  assert.equal(await watch.metric(REUSED), 2);
  await watch.after(ROUND);
  assert.equal(await watch.metric(REUSED), 4);
});

Deno.test("a drift check whose where reads the clock is run every time", async () => {
  await using db = await scratchNeo4j("CREATE (:Book {id: 1})");
  const counted = "metric: node_count, target: { label: Book }, tolerance: { max_delta: 0 }";
  await using project = await scratchProject({
    "checks/a.yml": `drift:
  - { id: steady, ${counted}, where: n.id > 0 }
  - { id: clock, ${counted}, where: n.id < timestamp() }`,
  }, db);
  await project.cli("profile");
  await using watch = await watching(project);
  await watch.idle();
  await watch.after(ROUND);
  assert.deepEqual([await watch.metric(REUSED), (await watch.get("/checks")).status], [1, 200]);
});

Deno.test("a result is used again only where the server shows that the graph is the same", async () => {
  await using db = await scratchNeo4j("CREATE (:Book {id: 1})");
  using relay = await relayTo(db.uri);
  await using project = await scratchProject({
    "checks/a.yml":
      "conformance: [{ id: a, check: completeness, with: { label: Book, property: id } }]",
  }, { ...db, uri: relay.uri });
  await using watch = await watching(project, { allowHiddenData: true });
  await watch.idle();
  const readsBooks = async () => {
    relay.statements.length = 0;
    await watch.after(ROUND);
    return relay.statements.some(({ query }) => query.includes("Book"));
  };
  assert.equal(await readsBooks(), false);
  relay.faults.push({
    query: /^SHOW DATABASES/,
    code: "Neo.ClientError.Security.Forbidden",
    times: 2,
  });
  assert.deepEqual([await readsBooks(), await readsBooks()], [true, true]);
  assert.deepEqual([await readsBooks(), await readsBooks()], [true, false]);
  relay.faults.push({ query: /queryJmx/, code: "Neo.ClientError.Security.Forbidden" });
  assert.deepEqual([await readsBooks(), await readsBooks(), await readsBooks()], [
    true,
    true,
    false,
  ]);
  relay.edition = "enterprise";
  relay.privileges = [...READER, "DENIED read property(secret) * NODE(*)"];
  assert.deepEqual([await readsBooks(), await readsBooks()], [true, true]);
});

Deno.test("an unchanged graph is checked again when any other input changes", async (t) => {
  await using db = await scratchNeo4j("CREATE (:Book {id: 1, title: 'Emma'}), (:Book {id: 2})");
  const titled = "check: completeness, with: { label: Book, property: title }, show: [id]";
  const limited = (max: number) =>
    `vars: { most: ${max} }\nconformance:
  - { id: count, check: count, with: { label: Book, max: { var: most } } }`;
  await using project = await scratchProject({
    "checks/a.yml": `conformance:
  - { id: waived, ${titled}, waive: [{ key: { id: 2 }, reason: r, until: 2031-01-01 }] }
  - { id: recorded, ${titled} }
competency:
${query("csv", "MATCH (b:Book) RETURN b.id AS id", "expect: { same_as: { file: ids.csv } }")}
drift:
  - { id: named, metric: node_count, target: { label: Book }, baseline: ./b.json, tolerance: { max_delta: 0 } }
  - { id: latest, metric: node_count, target: { label: Book }, tolerance: { max_delta: 0 } }`,
    "checks/b.yml": limited(2),
    "graphcheck.waivers": '[a/recorded]\nreason: r\nuntil: 2031-01-02\n{"id":2}\n',
    "ids.csv": "id\n1\n2\n",
    "b.json": '{"node_count": 2}',
    ".graphcheck/baselines/20300101T000000.json": '{"node_count": 2}',
    ".graphcheck/baselines/20290101T000000.json": '{"node_count": 2}',
  }, db);
  await using watch = await watching(project, {}, manualClock(Date.parse("2031-01-01T00:00:00Z")));
  await watch.idle();
  await watch.after(ROUND);
  assert.deepEqual([await watch.metric(REUSED), (await watch.get("/checks")).status], [6, 200]);

  const turns = (status: string, name: string, cause: string, change: () => Promise<unknown>) =>
    t.step(cause, async () => {
      const before = await watch.statuses();
      assert.notEqual(before[name], status);
      await change();
      await watch.afterEdit();
      await watch.after(ROUND);
      assert.deepEqual(await watch.statuses(), { ...before, [name]: status });
    });
  const write = (path: string, text: string) => () => project.write(path, text);
  await turns("fail", "a/csv", "a same_as file", write("ids.csv", "id\n1\n3\n"));
  await turns("fail", "a/named", "a named baseline", write("b.json", '{"node_count": 3}'));
  const newer = write(".graphcheck/baselines/20300202T000000.json", '{"node_count": 3}');
  await turns("fail", "a/latest", "a newer baseline", newer);
  const pin = write(".graphcheck/current-baseline.json", '{"baseline": "20290101T000000.json"}');
  await turns("pass", "a/latest", "a pin", pin);
  await turns("fail", "b/count", "a variable", write("checks/b.yml", limited(1)));
  await turns("fail", "a/waived", "a waiver's expiry", () => watch.after(DAY));
  await turns("fail", "a/recorded", "a recorded waiver's expiry", () => watch.after(DAY));
  const waivers = write("graphcheck.waivers", '[a/recorded]\nreason: r\n{"id":2}\n');
  await turns("pass", "a/recorded", "the waiver file", waivers);
});
