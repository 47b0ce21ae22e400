// These need a server that may be killed, and that gives a transaction little memory.
import assert from "node:assert/strict";
import { startNeo4j } from "../../scripts/servers/neo4j.ts";
import { connect } from "../../scripts/servers/neo4j_client.ts";
import { outcomeOf, scratchProject } from "../support/cli.ts";
import { runCheck, runSuite } from "../support/rules.ts";
import { endless, untilRunning } from "../support/running.ts";

const SIZE = 120_000;

Deno.test("a server with little memory, which then dies", async (t) => {
  await using server = await startNeo4j({ settings: { "db.memory.transaction.max": "4m" } });
  await using db = { ...server, ...connect(server) };
  await db.run(`UNWIND range(1, ${SIZE}) AS i CALL (i) {
    CREATE (:T {id: i, email: 'user' + (i % 100000) + '@example.com', n: [i % 119000, toFloat(i % 119000)][i / 119000], same: 1})
  } IN TRANSACTIONS OF 1000 ROWS`);

  await t.step("a grouping that does not fit is split, and stays exact", async () => {
    await assert.rejects(db.run("MATCH (t:T) RETURN count(DISTINCT t.email)"), /memory/);
    for (const [property, bad] of [["email", 40_000], ["n", 2000], ["id", 0], ["same", SIZE]]) {
      const { measured, error } = await runCheck(
        db,
        `check: uniqueness, with: { label: T, property: ${property} }`,
      );
      assert.deepEqual([error, measured?.violations, measured?.offenders?.length ?? 0], [
        null,
        bad,
        Math.min(bad, 50),
      ]);
    }
  });

  await t.step("checks that every node fails hold only their evidence", async () => {
    const { checks } = await runSuite(
      db,
      `
      conformance: [{ id: a, check: completeness, with: { label: T, property: gone } }]
      competency: [{ id: b, question: q, query: 'MATCH (t:T) RETURN t.id', expect: { empty: true } }]`,
    );
    assert.deepEqual(
      checks.map(({ evidence }) => [evidence.total_count, evidence.elements.length]),
      [[SIZE, 50], [SIZE, 50]],
    );
  });

  await using project = await scratchProject({
    "checks/a.yml": `competency:\n${endless("flying")}${endless("waiting")}`,
  }, server);
  for (const how of ["restart", "kill"]) {
    await t.step(`a ${how} errors the check in flight and skips the rest`, async () => {
      const child = project.spawn("run", "--concurrency=1");
      await child.stdin.close();
      await using watcher = connect(server);
      await untilRunning(watcher, 1);
      await server[how]();
      assert.equal((await outcomeOf(child)).code, 1);
      const { run, checks } = await project.results();
      assert.deepEqual([run.status, checks[0].error.code, checks[1].skip_reason], [
        "partial",
        "neo4j.unreachable",
        "not_run",
      ]);
    });
  }
});
