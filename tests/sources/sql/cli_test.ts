import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { stringify } from "yaml";
import { ROOT } from "../../../scripts/programs.ts";
import { outcomeOf, scratchProject } from "../../support/cli.ts";
import {
  ENDLESS,
  PROVIDERS,
  scratchSql,
  SERVERS,
  sqlProfiles,
  sqlTest,
  untilRunning,
} from "../../support/sql.ts";

function project(uris: Record<string, string>, checks: Record<string, object>) {
  const competency = Object.entries(checks).map(([id, check]) => ({
    id,
    question: "Is it?",
    ...check,
  }));
  return scratchProject({
    "profiles.yml": sqlProfiles(uris),
    "checks/sql.yml": stringify({ competency }, { aliasDuplicateObjects: false }),
  });
}

const none = (query: string, more = {}) => ({ query, expect: { empty: true }, ...more });

for (const provider of PROVIDERS) {
  sqlTest(provider, "runs competency checks, each with its own verdict", async () => {
    await using db = await scratchSql(
      provider,
      "CREATE TABLE t (id bigint, email varchar(40))",
      "INSERT INTO t VALUES (1, NULL), (9007199254740993, 'ann@example.com')",
    );
    await using app = await project({ crm: db.uri, unused: "postgres://127.0.0.1:1/never" }, {
      holds: {
        query: "SELECT id FROM t WHERE id < $n;",
        params: { n: 2 },
        expect: { equals: [1] },
      },
      broken: none("SELECT * FROM t WHERE id > 1"),
      writes: none("DELETE FROM t"),
      slow: none(ENDLESS[provider], { timeout: "300ms" }),
    });
    const { code, stdout, stderr } = await app.cli("run");
    const { run, checks } = await app.results();
    assert.deepEqual([code, run.status, run.target.edition], [1, "partial", provider]);
    assert.deepEqual(
      checks.map((it: { verdict: string; error?: { code: string } }) =>
        it.error?.code ?? it.verdict
      ),
      ["pass", "fail", `${provider}.write_rejected`, "engine.timeout"],
    );
    assert.match(stdout, /9007199254740993/);
    assert.doesNotMatch(stdout + stderr + JSON.stringify(checks), /ann@|pw-/);
    assert.deepEqual(await db.run("SELECT count(*) FROM t"), [["2"]]);
  });
}

for (const provider of SERVERS) {
  sqlTest(provider, "fails the run on a wrong password, and never shows it", async () => {
    await using db = await scratchSql(provider);
    await using app = await project({ crm: db.uri.replace("pw-", "pw-x") }, {
      a: none("SELECT 1"),
    });
    const { code, stdout, stderr } = await app.cli("run");
    const { run } = await app.results();
    assert.deepEqual([code, run.error.code], [3, `${provider}.auth_failed`]);
    assert.doesNotMatch(stdout + stderr + JSON.stringify(run), /pw-/);
  });

  sqlTest(provider, "stops its query on Ctrl-C and publishes a partial run", async () => {
    await using db = await scratchSql(provider);
    await using app = await project({ crm: db.uri }, { slow: none(ENDLESS[provider]) });
    const child = app.spawn("run");
    await child.stdin.close();
    await untilRunning(db, 1);
    child.kill("SIGINT");
    await outcomeOf(child);
    await untilRunning(db, 0);
    const { run, checks } = await app.results();
    assert.deepEqual([run.status, checks[0].skip_reason], ["partial", "not_run"]);
  });
}

sqlTest("sqlite", "leaves no query running when graphcheck is killed", async () => {
  await using db = await scratchSql("sqlite", "CREATE TABLE t (x)", "INSERT INTO t VALUES (1)");
  await using app = await project({ crm: db.uri }, { slow: none(`${ENDLESS.sqlite}, t`) });
  // A running query holds a lock on the file, which keeps a writer out.
  const writable = () => db.run("BEGIN EXCLUSIVE").then(() => db.run("COMMIT"), () => false);
  const until = async (wanted: boolean) => {
    for (let tries = 0, inRow = 0; inRow < 10; tries++) {
      assert.ok(tries < 1500, `the file never became ${wanted ? "free" : "locked"}`);
      inRow = Boolean(await writable()) === wanted ? inRow + 1 : 0;
      await sleep(20);
    }
  };
  const child = app.spawn("run");
  await child.stdin.close();
  await until(false);
  child.kill("SIGKILL");
  await outcomeOf(child);
  await until(true);
});

Deno.test("the SQLite example finds the lost book and the wrong price", async () => {
  await using app = await scratchProject();
  cpSync(join(ROOT, "examples/sqlite"), app.root, { recursive: true });
  const { code } = await app.cli("run");
  const { totals, checks } = await app.results();
  assert.deepEqual([code, totals.pass, totals.fail, totals.errored], [1, 21, 1, 0]);
  const [missing, different] = checks.find(({ id }) => id === "books-arrived").measured.offenders;
  assert.equal(missing.value.title, "Les Misérables");
  assert.deepEqual(different.value, { price: { expected: 14.99, actual: 14 } });
});
