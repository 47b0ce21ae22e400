import assert from "node:assert/strict";
import { freePort } from "../../scripts/servers/process.ts";
import { scratchProject } from "../support/cli.ts";
import { initialize, rawSession, toolCall } from "../support/mcp.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { asks, NAMED, suite } from "./shop.ts";

for (const args of [["serve"], ["config.hcl"]]) {
  Deno.test(`mcp ${args} lets a client fall back from server/discover, and agrees on a version`, async () => {
    await using project = await scratchProject({ "config.hcl": "" });
    const _meta = { "io.modelcontextprotocol/protocolVersion": "2026-07-28" };
    const versions = ["2024-11-05", "2025-06-18", "2025-11-25"];
    const { code, answers: [discovered, ...opened] } = await rawSession(project, args, [
      { method: "server/discover", params: { _meta } },
      ...[...versions, "2026-07-28"].map(initialize),
    ]);
    assert.equal(discovered.error.code, -32601);
    assert.deepEqual(opened.map((it) => it.result.protocolVersion), [...versions, "2025-11-25"]);
    assert.deepEqual(opened[0].result.capabilities, { tools: {} });
    assert.equal(code, 0);
  });
}

Deno.test("stdout holds only JSON-RPC with the database down and a broken suite", async () => {
  const down = {
    uri: `bolt://127.0.0.1:${freePort()}`,
    user: "neo4j",
    password: "not-to-be-shown",
  };
  const files = { "checks/good.yml": suite([NAMED]), "checks/broken.yml": "conformance: [{ id: 1" };
  await using project = await scratchProject(files, down);
  const { code, lines, answers } = await rawSession(project, ["serve", "--inspect"], [
    initialize(),
    "this is not JSON",
    toolCall("list_checks"),
    toolCall("run_suite", { suite: "good" }),
    toolCall("run_suite", { suite: "broken" }),
    toolCall("check_connection"),
    toolCall("explain_failure", { name: "named" }),
    toolCall("describe_schema"),
    toolCall("sample_table", { table: "Order" }),
    toolCall("scan"),
    { method: "ping" },
  ]);
  assert.deepEqual(
    answers.map(({ jsonrpc, id }) => `${jsonrpc} ${id}`),
    answers.map((_, i) => `2.0 ${i + 1}`),
  );
  assert.deepEqual(
    answers.slice(1).map(({ result }) => result.isError),
    [false, false, false, false, false, true, true, true, undefined],
  );
  assert.doesNotMatch(lines.join(), /not-to-be-shown/);
  assert.equal(code, 0);
});

Deno.test("64-bit integers and whole floats reach the client digit for digit", async () => {
  await using db = await scratchNeo4j("CREATE (:Big {v: 9007199254740993, f: 2.0})");
  const text = suite([asks("big", "MATCH (b:Big) RETURN b.f AS f, b.v AS v")]);
  await using project = await scratchProject({ "checks/big.yml": text }, db);
  const { lines: [, ...lines] } = await rawSession(project, ["serve", "--inspect"], [
    initialize(),
    toolCall("run_suite", { suite: "big" }),
    toolCall("get_results"),
    toolCall("run_check", { name: "big" }),
    toolCall("try_suite", { text }),
    toolCall("sample_table", { table: "Big" }),
  ]);
  for (const line of lines) {
    assert.match(line, /^(?=.*\\"v\\":9007199254740993\b)(?=.*\\"f\\":2\.0\b)/);
  }
  for (const line of lines.slice(0, 2)) assert.match(line, /"f":2\.0,"v":9007199254740993\b/);
});

Deno.test("mcp refuses to start with nothing to serve, or with --inspect on a file", async () => {
  await using project = await scratchProject({ "config.hcl": "" });
  for (const args of [[], ["config.hcl", "--inspect"]]) {
    const { code, stdout } = await project.cli("mcp", ...args);
    assert.deepEqual([code, stdout], [2, ""]);
  }
});
