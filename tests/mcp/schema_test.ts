import assert from "node:assert/strict";
import { fitter } from "../../lib/mcp/fit.ts";
import { describeGraph } from "../../lib/graph/schema.ts";
import { withSession } from "../../lib/run/access.ts";
import { openWorkspace } from "../../lib/run/workspace.ts";
import { scratchProject } from "../support/cli.ts";
import { type Answer, mcpSession } from "../support/mcp.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { SHOP } from "./shop.ts";

const column = (name: string, type: string, nullable = false) => ({ name, type, nullable });

Deno.test("describe_schema lists every label and type with its types, and only patterns that occur", async () => {
  await using db = await scratchNeo4j(
    SHOP[0],
    `CREATE (:Order {number: 'a', total: 1.5}), (:Order {number: 'b', total: 2.5}),
       (:Customer)-[:HAS {since: date()}]->(:Order {number: 'c', total: 'N/A', tags: ['x']}),
       (:Shop)-[:HAS]->(:Rare), ()-[:LOOSE]->()`,
  );
  await using project = await scratchProject({}, db);
  await using mcp = await mcpSession(project);
  const { tables, patterns, constraints: [{ type, ...constraint }] } = await mcp.call(
    "describe_schema",
  );
  const bare = (schema: string, table: string) => ({ schema, table, count: 1, columns: [] });
  assert.deepEqual(tables, [
    bare("node", "Customer"),
    {
      schema: "node",
      table: "Order",
      count: 3,
      columns: [
        column("number", "STRING"),
        column("tags", "LIST<STRING>", true),
        column("total", "FLOAT | STRING"),
      ],
    },
    bare("node", "Rare"),
    bare("node", "Shop"),
    { schema: "relationship", table: "HAS", count: 2, columns: [column("since", "DATE", true)] },
    bare("relationship", "LOOSE"),
  ]);
  assert.deepEqual(patterns, [
    { from: "Customer", type: "HAS", to: "Order", count: 1 },
    { from: "Shop", type: "HAS", to: "Rare", count: 1 },
    { from: null, type: "LOOSE", to: null, count: 1 },
  ]);
  assert.deepEqual(constraint, { schema: "node", table: "Order", properties: ["number"] });
  assert.match(type, /UNIQUENESS/);
  for (const [schema, count] of [["node", 4], ["relationship", 2], ["other", 0]]) {
    assert.equal((await mcp.call("describe_schema", { schema })).tables.length, count);
  }
});

Deno.test("describe_schema needs only the NEO4J_ variables, and describes an empty graph", async () => {
  await using db = await scratchNeo4j();
  await using project = await scratchProject();
  await Deno.remove(`${project.root}/graphcheck.yml`);
  Object.assign(project.env, { NEO4J_URI: db.uri, NEO4J_PASSWORD: db.password });
  await using mcp = await mcpSession(project);
  assert.deepEqual(await mcp.call("describe_schema"), {
    connection: "environment",
    tables: [],
    constraints: [],
    patterns: [],
  });
});

Deno.test("what could not be read whole is marked as sampled, with its exact count", async () => {
  await using db = await scratchNeo4j(
    "UNWIND range(1, 20000) AS n CREATE (a:A {n: n})-[:T]->(:B)",
    "CREATE (:A {late: true})-[:T]->(:C), (:C)-[:T]->(:B)",
  );
  await using project = await scratchProject({}, db);
  const workspace = await openWorkspace({ cwd: project.root });
  const describe = (wholeMs: number) =>
    withSession(
      workspace,
      {},
      async (it) => describeGraph((await it.planner()).graph(), undefined, wholeMs),
    );
  const [hurried, patient] = [await describe(0), await describe(600_000)];
  const brief = ({ table, count, sampled }: Answer) => [table, count, sampled];
  assert.deepEqual(hurried.tables.map(brief), [["A", 20001, 5000], ["B", 20001, 5000], [
    "C",
    2,
    undefined,
  ], ["T", 20002, 5000]]);
  assert.ok(hurried.patterns.length > 0 && hurried.patterns.every((it) => it.sampled && !it.count));
  assert.deepEqual(patient.tables[0], {
    schema: "node",
    table: "A",
    count: 20001,
    columns: [column("late", "BOOLEAN", true), column("n", "INTEGER", true)],
  });
  assert.deepEqual(patient.patterns.map(({ count }) => count), [20000, 1, 1]);
});

Deno.test("an answer that is too large loses columns before it loses a table", () => {
  const columns = Array.from({ length: 50 }, (_, i) => column(`c${i}`, "text"));
  const tables = (length: number) =>
    Array.from({ length }, (_, i) => ({ table: `t${i}`, columns }));
  const [some, most]: Answer[] = [200, 5000].map((it) =>
    fitter(100_000)({ tables: tables(it) }, "columns", "tables")
  );
  assert.deepEqual([some.truncated, some.tables.length, some.tables_omitted], [
    true,
    200,
    undefined,
  ]);
  assert.ok(some.tables[0].columns.length > 5);
  assert.equal(some.tables[0].columns.length + some.tables[0].columns_omitted, 50);
  assert.equal(most.tables.length + most.tables_omitted, 5000);
  for (const answer of [some, most]) assert.ok(JSON.stringify(answer).length <= 100_000);
});

Deno.test("scan gives the findings of the command, and lists what it masked", async () => {
  await using db = await scratchNeo4j(
    ...SHOP,
    "MATCH (c:Customer {id: 3}) SET c.name = 'N/A', c.email = 'a@b.io '",
  );
  await using project = await scratchProject({}, db);
  await using mcp = await mcpSession(project);
  const { findings, masked } = await mcp.call("scan");
  const brief = ({ kind, property, count }: Answer) => `${kind} ${property} ${count}`;
  assert.ok(findings.map(brief).includes("placeholder name 1"));
  assert.deepEqual(
    findings.map(brief),
    JSON.parse((await project.cli("scan", "--json")).stdout).findings.map(brief),
  );
  assert.ok(masked.includes("email"));
});
