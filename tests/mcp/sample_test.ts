import assert from "node:assert/strict";
import { scratchProject } from "../support/cli.ts";
import { type Answer, mcpSession } from "../support/mcp.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { SHOP } from "./shop.ts";

Deno.test("sample_table gives 10 members by default and from 1 to 100 on request", async () => {
  await using db = await scratchNeo4j("UNWIND range(1, 150) AS n CREATE (:Item {n: n})");
  await using project = await scratchProject({}, db);
  await using mcp = await mcpSession(project);
  for (const [limit, count] of [[undefined, 10], [null, 10], [0, 1], [3, 3], [1000, 100]]) {
    const { rows, ...rest } = await mcp.call("sample_table", { table: "Item", limit });
    assert.deepEqual([rest, rows.length, Object.keys(rows[0])], [
      { table: "Item", row_count: count },
      count,
      ["n"],
    ]);
  }
  assert.match(await mcp.error("sample_table", { table: "item" }), /Replace it with "Item"/);
});

Deno.test("a sampled relationship names its ends, and a type is told from a label of its name", async () => {
  await using db = await scratchNeo4j(
    SHOP[0],
    "CREATE (:Customer {id: 1, bio: 'long'})-[:Order {via: 'web'}]->(:Order {number: 'O-1'})",
  );
  await using project = await scratchProject({}, db);
  await using mcp = await mcpSession(project);
  const rows = async (table: string) => (await mcp.call("sample_table", { table })).rows;
  assert.deepEqual(await rows("node.Order"), [{ number: "O-1" }]);
  assert.deepEqual(await rows("relationship.Order"), [{
    "(from)": { labels: ["Customer"], key: { id: 1 } },
    "(to)": { labels: ["Order"], key: { number: "O-1" } },
    via: "web",
  }]);
});

Deno.test("personal values are masked and listed, unless the server was started with --reveal", async () => {
  await using db = await scratchNeo4j(
    "CREATE (:User {email: 'a@b.io', note: 'to c@d.io', token: 'abc', n: 1})",
  );
  await using project = await scratchProject({}, db);
  await using mcp = await mcpSession(project);
  const { rows, masked } = await mcp.call("sample_table", { table: "User", reveal: true });
  assert.deepEqual(rows, [{ email: "x@x.xx", note: "xx x@x.xx", token: "xxx", n: 1 }]);
  assert.deepEqual(masked.sort(), ["email", "note", "token"]);
  await using revealing = await mcpSession(project, ["serve", "--inspect", "--reveal"]);
  const plain = await revealing.call("sample_table", { table: "User" });
  assert.deepEqual([plain.rows[0].email, plain.masked], ["a@b.io", undefined]);
});

Deno.test("vectors and long text give a small answer with the cuts marked", async () => {
  await using db = await scratchNeo4j();
  await db.run(
    "UNWIND range(1, 10) AS i CREATE (:Chunk {embedding: [k IN range(1, 1536) | rand()], text: $text})",
    { text: "\x1b[31m\n::error::".padEnd(100_000, "word ") },
  );
  await using project = await scratchProject({}, db);
  await using mcp = await mcpSession(project);
  const answer = await mcp.text("sample_table", { table: "Chunk" });
  assert.ok(answer.length < 4000, answer);
  const [{ embedding, text }] = JSON.parse(answer).rows;
  assert.equal(embedding, "<list of 1536 floats>");
  assert.match(text, /^\\u001b\[31m\\n::error::.*… \(100,000 characters\)$/);
});

Deno.test("an answer past 45,000 bytes loses rows, says so and stays JSON", async () => {
  await using db = await scratchNeo4j();
  const wide = Object.fromEntries(
    Array.from({ length: 40 }, (_, i) => [`p${i}`, "客".repeat(150)]),
  );
  await db.run("UNWIND range(1, 100) AS i CREATE (n:Wide) SET n = $wide", { wide });
  await using project = await scratchProject({}, db);
  await using mcp = await mcpSession(project);
  const answer = await mcp.text("sample_table", { table: "Wide", limit: 100 });
  assert.ok(new Blob([answer]).size <= 45_000);
  const { rows, row_count, rows_omitted, truncated } = JSON.parse(answer);
  assert.deepEqual([rows.length, row_count, rows_omitted, truncated], [2, 2, 98, true]);
});

Deno.test("odd labels are each described and sampled exactly", async () => {
  await using db = await scratchNeo4j(
    "CREATE (:`Order Line` {n: 0}), (:客户 {n: 1}), (:`C:\\u005Cusers` {n: 2}), (:`a``b` {n: 3}), (:`\\u005Cu0060` {n: 4})",
  );
  await using project = await scratchProject({}, db);
  await using mcp = await mcpSession(project);
  const labels = ["Order Line", "客户", "C:\\users", "a`b", "\\u0060"];
  const { tables } = await mcp.call("describe_schema");
  assert.deepEqual(tables.map(({ table }: Answer) => table), labels.toSorted());
  for (const [n, table] of labels.entries()) {
    assert.deepEqual((await mcp.call("sample_table", { table })).rows, [{ n }]);
  }
});
