import assert from "node:assert/strict";
import { GROUNDTRUTH_SERVER } from "../../lib/mcp/groundtruth/server.ts";
import { INSPECT_SERVER } from "../../lib/mcp/inspect/server.ts";
import * as library from "../../mod.ts";
import { ENTRIES } from "../../scripts/bench/sweep/entries.ts";
import { scratchProject } from "../support/cli.ts";

function assertSwept(names: string[], prefix = ""): void {
  assert.notEqual(names.length, 0);
  const isSwept = (it: string) => ENTRIES.some(({ name }) => name.match(`^${prefix}\`${it}[ \`]`));
  assert.deepEqual(names.filter((it) => !isSwept(it)), []);
}

Deno.test("the sweep has an entry for every command", async () => {
  await using project = await scratchProject();
  const { stdout } = await project.cli("--help");
  assertSwept(stdout.match(/(?<=^ {2})\w+/gm) ?? []);
});

Deno.test("the sweep has an entry for every MCP tool", () => {
  const tools = [...INSPECT_SERVER.tools, ...GROUNDTRUTH_SERVER.tools];
  assertSwept(tools.map(({ name }) => name), "MCP ");
});

Deno.test("the sweep has an entry for every function of the library", () => {
  assertSwept(Object.keys(library).filter((name) => name !== "GraphcheckError"));
});
