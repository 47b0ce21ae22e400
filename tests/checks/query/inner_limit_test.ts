import assert from "node:assert/strict";
import { runSuites } from "../../../mod.ts";
import { scratchProject } from "../../support/cli.ts";
import { scratchNeo4j } from "../../support/neo4j.ts";
import { scratchSql, sqlProfiles } from "../../support/sql.ts";

// Orders 1 to 3 are bad, and order 1 is waived.
const GRAPH = `CREATE (c:Customer {id: 1}), (:Load {day: 1})
  WITH c UNWIND [1, 2, 3, 4] AS i CREATE (c)-[:PLACED]->(:Order {id: i, total: i - 4, shop: 1})`;
const BAD = "MATCH (o:Order) WHERE o.total < 0";
const FIRST = "MATCH (o:Order) WHERE o.total < -2";
const ID = "RETURN o.id AS id";
const WAIVED = { waive: [{ key: { id: 1 }, reason: "Known" }] };

const HIDING = [
  `${BAD} WITH o ORDER BY o.id LIMIT 1 ${ID}`,
  `${BAD} WITH o ORDER BY o.id LIMIT 2 - 1 ${ID}`,
  `CALL () { ${BAD} RETURN o ORDER BY o.id LIMIT 1 } ${ID}`,
  `${BAD} WITH o ORDER BY o.id LIMIT 1 MATCH (c)-[:PLACED]->(o) ${ID}, c`,
  `${BAD} WITH o ORDER BY o.id LIMIT 1 OPTIONAL MATCH (c)-->(o) WHERE c.id > 0 ${ID}, c`,
  `${BAD} WITH o ORDER BY o.id LIMIT 1 MATCH (c)-[:PLACED]->(o) WHERE c.id > 0 ${ID}`,
  `${BAD} WITH o LIMIT 2 RETURN DISTINCT o.shop AS id`,
  `${BAD} WITH o LIMIT 2 RETURN o.shop AS id, count(*) AS orders`,
  `${BAD} ${ID} ORDER BY id LIMIT 1 UNION MATCH (o:Order) WHERE o.total > 9 ${ID}`,
  `MATCH (c:Customer)
    CALL (c) { MATCH (c)-->(o:Order) WHERE o.total < 0 RETURN o ORDER BY o.id LIMIT 1 } ${ID}`,
];

const HARMLESS = [
  // The limit is not reached.
  `${FIRST} WITH o LIMIT 2 ${ID}`,
  // It picks what is examined.
  `MATCH (o:Order) WITH o ORDER BY o.id LIMIT 1 WHERE o.total < 0 ${ID}`,
  `MATCH (l:Load) WITH l LIMIT 1 MATCH (o:Order) WHERE o.id = l.day ${ID}`,
  `MATCH (o:Order) WITH o ORDER BY o.id LIMIT 1 MATCH (:Customer)-->(o) ${ID}`,
  `MATCH (c:Customer) CALL (c) { MATCH (c)-->(o:Order) RETURN o ORDER BY o.id LIMIT 1 }
    WITH o WHERE o.total < 0 ${ID}`,
  // It picks something to show, or is part of an expression.
  `${FIRST} CALL (o) { MATCH (c)-->(o) RETURN c LIMIT 1 } ${ID}, c`,
  `${FIRST} AND EXISTS { MATCH (c)-->(o) RETURN c LIMIT 1 } ${ID}`,
  `${FIRST} ${ID}, COLLECT { MATCH (c)-->(o) RETURN c.id LIMIT 1 } AS some`,
];

function suiteOf(queries: string[], keys: object = WAIVED): string {
  const competency = queries.map((query, at) => (
    { id: `q${at}`, question: "q", query, expect: { empty: true }, ...keys }
  ));
  return JSON.stringify({ competency });
}

async function outcomes(cwd: string, suite: string): Promise<string[]> {
  const { checks } = await runSuites({ cwd, suites: [suite] });
  return checks.map(({ verdict, error }) => /LIMIT/.test(error?.fix ?? "") ? "limit" : verdict);
}

Deno.test("excused rows that fill an inner LIMIT error the check", async () => {
  await using db = await scratchNeo4j(GRAPH);
  const tolerant = { params: { most: 2 }, tolerance: { max_count: 2 } };
  await using project = await scratchProject({
    "checks/hiding.yml": suiteOf(HIDING),
    "checks/harmless.yml": suiteOf(HARMLESS),
    "checks/allowed.yml": suiteOf([HIDING[0]], { ...WAIVED, allow_empty: true }),
    "checks/tolerant.yml": suiteOf([`${BAD} WITH o LIMIT $most ${ID}`], tolerant),
  }, db);
  const cwd = project.root;
  assert.deepEqual(await outcomes(cwd, "hiding"), HIDING.map(() => "limit"));
  assert.deepEqual(await outcomes(cwd, "harmless"), HARMLESS.map(() => "pass"));
  assert.deepEqual(await outcomes(cwd, "allowed"), ["pass"]);
  assert.deepEqual(await outcomes(cwd, "tolerant"), ["limit"]);
  const { code, stderr } = await project.cli("offenders", "tolerant/q0");
  assert.notEqual(code, 0);
  assert.match(stderr, /LIMIT.*there may be more/);
});

Deno.test("excused rows that fill the LIMIT of a SQL subquery error the check", async () => {
  await using db = await scratchSql(
    "sqlite",
    "CREATE TABLE orders (id integer, total integer)",
    "INSERT INTO orders VALUES (1, -3), (2, -2), (3, 5)",
  );
  const bad = "SELECT id FROM orders WHERE total < 0 ORDER BY id";
  const hiding = [
    `SELECT id FROM (${bad} LIMIT 1) AS bad`,
    `WITH bad AS (${bad} LIMIT 1) SELECT id FROM bad`,
    `${bad} LIMIT 1 OFFSET 0`,
    `${bad} LIMIT 0, 1`,
  ];
  const harmless = [
    "SELECT id FROM (SELECT * FROM orders ORDER BY id LIMIT 1) AS first WHERE total < 0",
    "SELECT id FROM orders WHERE total = (SELECT total FROM orders ORDER BY total LIMIT 1)",
    "SELECT id FROM orders WHERE total < -2 LIMIT 0, 5",
  ];
  await using project = await scratchProject({
    "profiles.yml": sqlProfiles({ shop: db.uri }),
    "checks/hiding.yml": suiteOf(hiding),
    "checks/harmless.yml": suiteOf(harmless),
  });
  assert.deepEqual(await outcomes(project.root, "hiding"), hiding.map(() => "limit"));
  assert.deepEqual(await outcomes(project.root, "harmless"), harmless.map(() => "pass"));
});
