import assert from "node:assert/strict";
import { once } from "node:events";
import { answerCall, collectJob } from "../../lib/mcp/long_calls.ts";
import { openWorkspace } from "../../lib/run/workspace.ts";
import { Jobs } from "../../lib/work/jobs.ts";
import { scratchProject } from "../support/cli.ts";
import { type Answer, mcpSession } from "../support/mcp.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { ENDLESS, untilRunning } from "../support/running.ts";
import { asks, NAMED, SHOP, storedRuns, suite } from "./shop.ts";

const SLOW = suite([asks("slow", ENDLESS), NAMED]);
const TIMED_OUT = "McpError: MCP error -32001: Request timed out";

// Work that ends when the test says so, and the calls that ask for it.
function controlled(jobs: Jobs, cwd: string) {
  const started: { signal: AbortSignal; finish(answer: unknown): void }[] = [];
  const work = (signal: AbortSignal) =>
    new Promise((finish) => {
      started.push({ signal, finish });
      once(signal, "abort").then(() => finish("stopped"));
    });
  const context = (signal = new AbortController().signal, patienceMs = 3_600_000) => (
    { jobs, signal, patienceMs, workspace: () => openWorkspace({ cwd }) }
  );
  const call = (request: string, signal?: AbortSignal): Answer =>
    answerCall(request, work, false, context(signal));
  return { started, context, call };
}

Deno.test("a call that its host timed out goes on, and only the first repeat gets its answer", async () => {
  await using project = await scratchProject();
  await using jobs = new Jobs();
  const { started, call } = controlled(jobs, project.root);
  await call("a", AbortSignal.abort(TIMED_OUT));
  await call("a", AbortSignal.abort(TIMED_OUT));
  assert.deepEqual(started.map(({ signal }) => signal.aborted), [false]);
  started[0].finish({ found: 1 });
  assert.deepEqual(await call("a"), { found: 1 });
  assert.equal(await call("a", AbortSignal.abort("The user pressed Escape")), "stopped");
  assert.equal(started.length, 2);
});

Deno.test("a repeat after an edit does not get the answer for the old checks", async () => {
  await using project = await scratchProject({ "checks/shop.yml": suite([NAMED]) });
  await using jobs = new Jobs();
  const { started, call } = controlled(jobs, project.root);
  const { started_at } = await call("a", AbortSignal.abort(TIMED_OUT));
  const path = `${project.root}/checks/shop.yml`;
  while (Deno.statSync(path).ctime! <= new Date(started_at)) Deno.writeTextFileSync(path, SLOW);
  await call("a", AbortSignal.abort(TIMED_OUT));
  assert.equal(started.length, 2);
});

Deno.test("four jobs run on unattended and 16 answers are kept, and disposal stops all", async () => {
  await using project = await scratchProject();
  const jobs = new Jobs();
  const { started, call, context } = controlled(jobs, project.root);
  const left = [];
  for (const request of "abcdef") left.push(await call(request, AbortSignal.abort(TIMED_OUT)));
  assert.deepEqual(started.map(({ signal }) => Number(signal.aborted)), [1, 1, 0, 0, 0, 0]);
  assert.throws(() => collectJob(left[0].job, 1, context()), /There is no job/);

  const ended = Array.from({ length: 20 }, () => jobs.start("x", () => Promise.resolve({})));
  for (const job of ended) await job.ended.then(() => jobs.keep(job));
  assert.deepEqual(ended.filter(({ id }) => jobs.find(id)), ended.slice(4));
  await jobs[Symbol.asyncDispose]();
  assert.ok(started.every(({ signal }) => signal.aborted));
});

Deno.test("a long call answers with a job, which is joined, collected, stopped and ended at exit", async () => {
  await using db = await scratchNeo4j(...SHOP);
  const files = { "checks/slow.yml": SLOW };
  await using project = await scratchProject(files, db);
  await using mcp = await mcpSession(project, ["serve", "--inspect", "--answer-within", "1s"]);
  const { status, job } = await mcp.call("try_suite", { text: SLOW });
  assert.equal(status, "running");
  await untilRunning(db, 1);
  assert.equal((await mcp.call("try_suite", { text: SLOW })).job, job);
  assert.deepEqual(await mcp.call("collect", { job, stop: true }), { status: "stopped", job });
  await untilRunning(db, 0);
  assert.match(await mcp.error("collect", { job }), /^mcp\.unknown_job/);

  // This run ends only when the test ends its query.
  let answer = await mcp.call("run_checks", { suite: "slow" });
  await untilRunning(db, 1);
  const [{ id }] = await db.run(
    "SHOW TRANSACTIONS YIELD transactionId AS id, currentQuery WHERE NOT currentQuery STARTS WITH 'SHOW' RETURN id",
  );
  await db.run("TERMINATE TRANSACTION $id", { id });
  while (answer.status === "running") answer = await mcp.call("collect", { job: answer.job });
  assert.deepEqual([answer.totals.errored, storedRuns(project.root)], [1, [answer.run_id]]);
  assert.ok(Date.parse(answer.started_at) <= Date.now());

  // run_suite never answers early, so the client's own limit ends the call, and not the run.
  const slowRun = { name: "run_suite", arguments: { suite: "slow" } };
  await assert.rejects(mcp.client.callTool(slowRun, undefined, { timeout: 1500 }), /timed out/);
  await assert.rejects(mcp.client.callTool(slowRun, undefined, { timeout: 500 }), /timed out/);
  await untilRunning(db, 1);
  await mcp.client.close();
  await untilRunning(db, 0);
});
