import assert from "node:assert/strict";
import { outcomeOf, scratchProject } from "../support/cli.ts";
import { linkTo } from "../support/link.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { endless, untilRunning } from "../support/running.ts";

const QUICK = "  - { id: quick, question: q, query: RETURN 1, expect: { empty: false } }\n";
const files = (...checks) => ({ "checks/a.yml": `competency:\n${checks.join("")}` });

async function ending(project) {
  const { run, checks } = await project.results();
  return [
    run.status,
    run.exit_code,
    ...checks.map((it) => it.error?.code ?? it.skip_reason ?? it.verdict),
  ];
}

async function interrupted(project, db, disturb, ...args) {
  const child = project.spawn("run", "--concurrency=1", ...args);
  await untilRunning(db, 1);
  await disturb(child);
  await child.stdin.close();
  return await outcomeOf(child);
}

Deno.test("a check's timeout stops its query on the server, and the others go on", async () => {
  await using db = await scratchNeo4j();
  await using project = await scratchProject(files(endless("slow", "timeout: 1s"), QUICK), db);
  await project.cli("run", "--concurrency=1");
  assert.deepEqual(await ending(project), ["partial", 2, "engine.timeout", "pass"]);
  await untilRunning(db, 0);
});

Deno.test("--timeout errors the query in flight and skips the rest", async () => {
  await using db = await scratchNeo4j();
  await using project = await scratchProject(files(endless("slow"), QUICK), db);
  await project.cli("run", "--concurrency=1", "--timeout=4s");
  assert.deepEqual(await ending(project), ["partial", 2, "engine.timeout", "not_run"]);
  await untilRunning(db, 0);
});

Deno.test("a slow where times out alone", async () => {
  await using db = await scratchNeo4j("CREATE (:T {x: 100000})");
  const check = (id, also) =>
    `  - { id: ${id}, check: completeness, with: { label: T, property: x }, timeout: 3s, ${also} }\n`;
  const slow =
    "where: 'COUNT { UNWIND range(1, n.x) AS a UNWIND range(1, n.x) AS b RETURN a } <> 7'";
  await using project = await scratchProject({
    "checks/a.yml": `conformance:\n${check("slow", slow)}${check("quick", "")}`,
  }, db);
  await project.cli("run");
  assert.deepEqual(await ending(project), ["partial", 2, "engine.timeout", "pass"]);
});

for (const signal of ["SIGINT", "SIGTERM"]) {
  Deno.test(`${signal} stops the queries and publishes a partial run`, async () => {
    await using db = await scratchNeo4j();
    await using project = await scratchProject(
      files(QUICK, endless("slow"), endless("waiting")),
      db,
    );
    assert.equal((await interrupted(project, db, (child) => child.kill(signal))).code, 2);
    assert.deepEqual(await ending(project), ["partial", 2, "pass", "not_run", "not_run"]);
    await untilRunning(db, 0);
  });
}

Deno.test("an interrupt before the database has answered publishes a failed run", async () => {
  using silent = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  await using project = await scratchProject(files(QUICK), {
    uri: `bolt://127.0.0.1:${silent.addr.port}`,
    user: "u",
    password: "p",
  });
  const child = project.spawn("run");
  using _accepted = await silent.accept();
  child.kill("SIGINT");
  await child.stdin.close();
  assert.equal((await outcomeOf(child)).code, 3);
  assert.equal((await project.results()).run.error.code, "run.interrupted");
});

Deno.test("a link that freezes ends in errors, and the server stops the query itself", async () => {
  await using db = await scratchNeo4j();
  using link = await linkTo(db.uri);
  await using project = await scratchProject(
    files(endless("slow", "timeout: 3s"), endless("next"), QUICK),
    { ...db, uri: link.uri },
  );
  await interrupted(project, db, link.freeze);
  assert.deepEqual(await ending(project), [
    "partial",
    1,
    "engine.timeout",
    "neo4j.unreachable",
    "not_run",
  ]);
  await untilRunning(db, 0);
});

Deno.test("a connection that drops once is retried", async () => {
  await using db = await scratchNeo4j();
  using link = await linkTo(db.uri);
  await using project = await scratchProject(files(endless("slow", "timeout: 4s"), QUICK), {
    ...db,
    uri: link.uri,
  });
  await interrupted(project, db, link.cut);
  assert.deepEqual(await ending(project), ["partial", 2, "engine.timeout", "pass"]);
});
