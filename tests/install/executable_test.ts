import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { scratchProject } from "../support/cli.ts";
import { installedExecutable } from "../support/executable.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { assertChecksGraph, BOOKS, FILES } from "./graph.ts";
import { assertChecksSqlite } from "./offline.ts";

Deno.test("the executable checks Neo4j and SQLite with an empty HOME and no Deno", async () => {
  await using installed = await installedExecutable();
  await assertChecksGraph({ command: [installed.path], env: installed.env });
  await assertChecksSqlite({ command: [installed.path], env: installed.env });
});

Deno.test("the executable serves an MCP client from its very first start", async () => {
  await using installed = await installedExecutable();
  await using db = await scratchNeo4j(BOOKS);
  await using project = await scratchProject(FILES, db);
  const { path: command, env } = installed;
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({ command, args: ["mcp", "serve"], env, cwd: project.root }),
  );
  try {
    const answer = await client.callTool({ name: "run_suite", arguments: { suite: "books" } });
    assert.ok(!answer.isError, JSON.stringify(answer));
    assert.equal((await project.results()).checks[0].evidence.total_count, 2);
  } finally {
    await client.close();
  }
});
