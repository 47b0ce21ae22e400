import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import { profilesYaml } from "../../scripts/project.ts";
import { startNeo4j } from "../../scripts/servers/neo4j.ts";
import { scratchProject } from "../support/cli.ts";
import { linkTo } from "../support/link.ts";
import { mcpSession } from "../support/mcp.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { ENDLESS, untilRunning } from "../support/running.ts";
import { asks, NAMED, SHOP, STATUS, storedRuns, suite } from "./shop.ts";

const SLOW = suite([asks("slow", ENDLESS), NAMED]);

async function until(holds: () => boolean) {
  for (let tries = 0; !holds(); tries++) {
    assert.ok(tries < 1500, `It never became true that ${holds}`);
    await delay(20);
  }
}

Deno.test("the connection is kept, while suites, credentials and the catalog are read on each call", async () => {
  await using db = await scratchNeo4j(...SHOP);
  await using project = await scratchProject({ "checks/shop.yml": suite([NAMED]) }, db);
  await using mcp = await mcpSession(project, ["serve"]);
  const run = async () => (await mcp.call("run_suite", { suite: "shop" })).run;
  const connections = async () =>
    (await db.run("CALL dbms.listConnections() YIELD connectionId")).map((it) => it.connectionId);
  const own = await connections();
  assert.equal((await run()).exit_code, 0);
  const kept = (await connections()).filter((id) => !own.includes(id));
  assert.ok(kept.length > 0);

  await project.write("checks/shop.yml", suite([STATUS]));
  await db.run("CREATE (:Newcomer)");
  const second = await run();
  assert.deepEqual([second.exit_code, second.target.labels.includes("Newcomer")], [1, true]);
  const still = await connections();
  assert.ok(kept.every((id) => still.includes(id)));

  await project.write("profiles.yml", profilesYaml({ ...db, user: "nobody" }));
  assert.equal((await run()).error.code, "neo4j.auth_failed");
  await project.write("profiles.yml", profilesYaml(db));
  assert.equal((await run()).exit_code, 1);
});

Deno.test("a database that restarts between calls is used again, and one that dies is reported", async () => {
  await using server = await startNeo4j();
  const files = { "checks/one.yml": suite([asks("one", "RETURN 1", { equals: [1] })]) };
  await using project = await scratchProject(files, server);
  await using mcp = await mcpSession(project);
  const exitCode = async () => (await mcp.call("run_suite", { suite: "one" })).run.exit_code;
  assert.equal(await exitCode(), 0);
  await server.restart();
  // The first queries after a start are slow enough to run out a tool's time on a busy machine.
  await project.cli("debug");
  assert.equal(await exitCode(), 0);
  await server.kill();
  assert.equal((await mcp.call("check_connection")).ok, false);
});

Deno.test("overlapping calls each get their own answer and their own stored run", async () => {
  await using db = await scratchNeo4j(...SHOP);
  const files = { "checks/bad.yml": suite([STATUS]), "checks/good.yml": suite([NAMED]) };
  await using project = await scratchProject(files, db);
  await using mcp = await mcpSession(project);
  const suites = ["bad", "good", "bad", "good", "bad", "good"];
  const [sample, check, ...runs] = await Promise.all([
    mcp.call("sample_table", { table: "Customer" }),
    mcp.call("run_check", { name: "status" }),
    ...suites.map((suite) => mcp.call("run_suite", { suite })),
  ]);
  assert.deepEqual([sample.masked, check.masked, check.sample.length], [["email"], undefined, 4]);
  assert.deepEqual(runs.map(({ run }) => run.exit_code), [1, 0, 1, 0, 1, 0]);
  assert.deepEqual(storedRuns(project.root).sort(), runs.map(({ run }) => run.id).sort());
});

for (
  const [name, args, runs] of [
    ["run_suite", { suite: "slow" }, 1],
    ["explain_failure", { name: "slow" }, 0],
    ["try_suite", { text: SLOW }, 0],
  ] as const
) {
  Deno.test(`${name} reports progress during one long query, and cancelling stops the query`, async () => {
    await using db = await scratchNeo4j(...SHOP);
    await using project = await scratchProject({ "checks/slow.yml": SLOW }, db);
    await using mcp = await mcpSession(project, ["serve", "--inspect", "--answer-within", "1h"]);
    const [cancel, steps] = [new AbortController(), [] as number[]];
    const call = mcp.client.callTool({ name, arguments: args }, undefined, {
      signal: cancel.signal,
      onprogress: ({ progress }) => steps.push(progress),
    });
    await untilRunning(db, 1);
    const before = steps.length;
    await until(() => steps.length >= before + 2);
    assert.deepEqual(steps, [...new Set(steps)].sort((a, b) => a - b));
    assert.equal((await mcp.call("run_check", { name: "named" })).status, "pass");

    cancel.abort();
    await assert.rejects(call);
    await untilRunning(db, 0);
    await until(() => storedRuns(project.root).length === runs);
    if (runs === 0) return;
    const { run, checks } = await mcp.call("get_results", { run_id: storedRuns(project.root)[0] });
    assert.deepEqual([run.status, checks[1].skip_reason], ["partial", "not_run"]);
  });
}

Deno.test("a client that goes away leaves no query running", async () => {
  await using db = await scratchNeo4j(...SHOP);
  await using project = await scratchProject({}, db);
  const mcp = await mcpSession(project);
  const call = mcp.client.callTool({ name: "try_suite", arguments: { text: SLOW } }).catch(
    () => {},
  );
  await untilRunning(db, 1);
  await mcp.client.close();
  await call;
  await untilRunning(db, 0);
});

Deno.test("check_connection answers for a server that accepts and stays silent", async () => {
  await using db = await scratchNeo4j();
  using link = await linkTo(db.uri);
  await using project = await scratchProject({}, { ...db, uri: link.uri });
  await using warm = await mcpSession(project);
  await using cold = await mcpSession(project);
  const { elapsed_ms, ...answer } = await warm.call("check_connection");
  assert.deepEqual([answer, Number.isInteger(elapsed_ms)], [
    { connection: "local", ok: true },
    true,
  ]);
  link.freeze();
  for (
    const { ok, error } of await Promise.all([warm, cold].map((it) => it.call("check_connection")))
  ) {
    assert.equal(ok, false);
    assert.match(error, /^neo4j\.unreachable: .*did not answer within 8s/);
  }
  assert.match(await warm.error("check_connection", { connection: "other" }), /"local"/);
});
