import assert from "node:assert/strict";
import { join } from "node:path";
import { callTool } from "../../lib/mcp/calls.ts";
import { GRAPHCHECK_SERVER } from "../../lib/mcp/graphcheck/server.ts";
import { openWorkspace } from "../../lib/run/workspace.ts";
import { Jobs } from "../../lib/work/jobs.ts";
import { scratchProject } from "../support/cli.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { NAMED, SHOP, suite } from "./shop.ts";

Deno.test("with the artifacts lock held, run_suite gives the id under which its run is kept", async () => {
  await using db = await scratchNeo4j(...SHOP);
  await using project = await scratchProject({ "checks/shop.yml": suite([NAMED]) }, db);
  await using jobs = new Jobs();
  const context = {
    workspace: () => openWorkspace({ cwd: project.root }),
    jobs,
    patienceMs: Infinity,
    signal: new AbortController().signal,
  };
  const call = (tool, args, more) =>
    callTool(GRAPHCHECK_SERVER, tool, args, { ...context, ...more });
  const first = (await call("run_suite", { suite: "shop" })).structuredContent;
  using lock = Deno.openSync(join(project.root, ".graphcheck/runs/.latest.lock"), { write: true });
  lock.lockSync(true);

  // A server would wait 30 seconds. Cancelling once the wait has begun ends it in the same way.
  const stop = new AbortController();
  const impatient = { signal: stop.signal, onNotice: () => stop.abort() };
  const { isError, content: [{ text }] } = await call("run_suite", { suite: "shop" }, impatient);
  assert.equal(isError, true);
  assert.match(text, /^mcp.artifact_write_failed: Another process holds the artifacts lock/);
  assert.ok(!text.includes(project.root), text);

  const [, id] = /\nFix: Call get_results with run_id (\S+)\.$/.exec(text);
  assert.notEqual(id, first.run.id);
  const kept = (await call("get_results", { run_id: id })).structuredContent;
  assert.deepEqual([kept.run.id, kept.totals], [id, first.totals]);
  assert.equal((await call("get_results", {})).structuredContent.run.id, first.run.id);
});
