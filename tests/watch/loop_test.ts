import assert from "node:assert/strict";
import { existsSync, globSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { storedRunIds } from "../../lib/results/layout.ts";
import { readResults } from "../../lib/results/read.ts";
import { RUNS_KEPT } from "../../lib/watch/history.ts";
import { runSuites } from "../../mod.ts";
import { manualClock } from "../../scripts/manual_clock.ts";
import { outcomeOf, scratchProject } from "../support/cli.ts";
import { linkTo } from "../support/link.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { ENDLESS, endless, untilRunning } from "../support/running.ts";
import { MINUTE, receiver, settings, stateFolderOf, until, watching } from "../support/watch.ts";

const ROUND = 10 * MINUTE;
const ROUNDS = "graphcheck_rounds_total";
const BOOK = "CREATE (:Book {id: 1, title: 'Emma'})";

const has = (property: string) =>
  `  - { id: ${property}, check: completeness, with: { label: Book, property: ${property} } }\n`;
const SUITE = `conformance:\n${has("id")}${has("title")}`;

const notifying = (url: string, suite = SUITE) => ({
  "graphcheck.yml": settings(`notify: [{ url: "${url}" }]`),
  "checks/a.yml": suite,
});

Deno.test("a suite runs on its own schedule, or the project's, and missed times give one run", async () => {
  await using db = await scratchNeo4j(BOOK);
  await using project = await scratchProject({
    "graphcheck.yml": settings("watch: { every: 1h }"),
    "checks/hourly.yml": SUITE,
    "checks/daily.yml": `every: "30 6 * * *"\n${SUITE}`,
  }, db);
  await using watch = await watching(project, {}, manualClock(Date.parse("2031-03-04T05:00:00Z")));
  await watch.idle();
  await db.run("CREATE (:Book {id: 2})");
  const titlesAfter = async (ms: number) => {
    await watch.after(ms);
    const statuses = await watch.statuses();
    return [statuses["hourly/title"], statuses["daily/title"], await watch.metric(ROUNDS)];
  };
  assert.deepEqual(await titlesAfter(59 * MINUTE), ["pass", "pass", 1]);
  assert.deepEqual(await titlesAfter(MINUTE), ["fail", "pass", 2]);
  assert.deepEqual(await titlesAfter(30 * MINUTE), ["fail", "fail", 3]);
  assert.deepEqual(await titlesAfter(5000 * MINUTE), ["fail", "fail", 4]);
  assert.deepEqual(await titlesAfter(1000), ["fail", "fail", 4]);
  // A clock that is set back does not put the checks to sleep.
  assert.deepEqual(await titlesAfter(-9000 * MINUTE), ["fail", "fail", 5]);
});

Deno.test("a slow check delays no other, never overlaps itself, and keeps to the one limit", async () => {
  await using db = await scratchNeo4j(BOOK, "CREATE (:Book {id: 2})");
  await using hook = receiver();
  const files = notifying(hook.url, `${SUITE}competency:\n${endless("slow")}`);
  await using project = await scratchProject(files, db);
  const running = async () =>
    (await db.run("SHOW TRANSACTIONS YIELD currentQuery WHERE currentQuery = $q", { q: ENDLESS }))
      .length;
  {
    await using watch = await watching(project);
    await untilRunning(db, 1);
    await until(async () => (await watch.statuses())["a/title"] === "fail");
    watch.clock.advance(30_000);
    await until(() => hook.accepted.length === 1);

    await db.run("MATCH (b:Book) SET b.title = 'x'");
    watch.clock.advance(ROUND);
    await until(() => hook.accepted.length === 2);
    assert.deepEqual(hook.told(), ["FAIL a/title", "RECOVERED a/title"]);
    assert.equal(await running(), 1);

    // These come in a round of their own, which alone could run both.
    await project.write("checks/b.yml", `competency:\n${endless("second")}${endless("third")}`);
    watch.clock.advance(1000);
    watch.clock.advance(1000);
    await untilRunning(db, 2);
    await delay(300);
    assert.equal(await running(), 2);
  }
  await untilRunning(db, 0);
  assert.deepEqual(hook.told(), []);
});

Deno.test("checks that were slow leave a slot for the others", async () => {
  await using db = await scratchNeo4j(BOOK);
  const suite = (also: string) =>
    `${SUITE}competency:\n${endless("first", also)}${endless("second", also)}`;
  await using project = await scratchProject({ "checks/a.yml": suite("timeout: 100ms") }, db);
  {
    await using watch = await watching(project);
    await watch.idle();
    await db.run("CREATE (:Book {id: 2})");
    await project.write("checks/a.yml", suite(""));
    watch.clock.advance(1000);
    watch.clock.advance(1000);
    await until(async () => (await watch.statuses())["a/title"] === "fail");
    await untilRunning(db, 1);
  }
  await untilRunning(db, 0);
});

function storedRun(project) {
  const [file] = globSync(`${project.root}/.graphcheck/watch/*/runs/latest/results.json`);
  return JSON.parse(Deno.readTextFileSync(file));
}

Deno.test("a check that times out makes the stored run incomplete, as it does in a run", async () => {
  await using db = await scratchNeo4j(BOOK);
  const suite = `${SUITE}competency:\n${endless("slow", "timeout: 100ms")}`;
  await using project = await scratchProject({ "checks/a.yml": suite }, db);
  await using watch = await watching(project);
  await watch.idle();
  assert.equal(storedRun(project).run.status, "partial");
});

Deno.test("one database of several that is down makes the stored run incomplete", async () => {
  await using db = await scratchNeo4j(BOOK);
  using link = await linkTo(db.uri);
  link.isDown = true;
  const asked = "{ id: q, question: q, profile: other, query: RETURN 1, expect: { empty: false } }";
  await using project = await scratchProject({
    "checks/a.yml": `${SUITE}competency: [${asked}]`,
  }, db);
  const profiles = await Deno.readTextFile(`${project.root}/profiles.yml`);
  const other = JSON.stringify({ uri: link.uri, user: db.user, password: db.password });
  await project.write("profiles.yml", `${profiles}  other: ${other}\n`);
  await using watch = await watching(project);
  await watch.idle();
  const stored = () => {
    const { run, totals } = storedRun(project);
    return [run.status, run.partial_reason, totals.pass];
  };
  assert.deepEqual(stored(), ["partial", "A database could not be reached", 2]);
  link.isDown = false;
  await watch.after(ROUND);
  assert.deepEqual(stored(), ["complete", null, 3]);
});

Deno.test("a database that goes away under its queries is blamed, and is soon tried again", async () => {
  await using db = await scratchNeo4j(BOOK);
  using link = await linkTo(db.uri);
  await using hook = receiver();
  const suite = `every: 1d\ncompetency:\n${endless("first")}${endless("second")}`;
  await using project = await scratchProject(notifying(hook.url, suite), { ...db, uri: link.uri });
  {
    await using watch = await watching(project);
    await untilRunning(db, 2);
    // A server that shuts down takes no new connection, and ends the queries that it has.
    link.isDown = true;
    await db.run(
      `SHOW TRANSACTIONS YIELD transactionId AS id, currentQuery WHERE currentQuery = $q
      TERMINATE TRANSACTIONS id YIELD message RETURN message`,
      { q: ENDLESS },
    );
    await watch.idle();
    assert.deepEqual(hook.told(), ['ERROR database "local"']);
    link.isDown = false;
    watch.clock.advance(MINUTE);
    await untilRunning(db, 2);
  }
  await untilRunning(db, 0);
});

Deno.test("a database that goes away gives one alert and one recovery", async () => {
  await using db = await scratchNeo4j(BOOK, "CREATE (:Book {id: 2})");
  using link = await linkTo(db.uri);
  await using hook = receiver();
  await using project = await scratchProject({
    ...notifying(hook.url),
    "checks/b.yml": `every: 3m\n${SUITE}`,
  }, { ...db, uri: link.uri });
  await using watch = await watching(project);
  await watch.idle();
  assert.deepEqual(hook.told(), ["FAIL a/title, FAIL b/title"]);
  const lastGood = () => watch.metric("graphcheck_last_good_round_timestamp_seconds");
  const before = watch.clock.now() / 1000;

  link.isDown = true;
  await watch.after(3 * MINUTE);
  await watch.after(ROUND);
  assert.deepEqual(hook.told(), ['ERROR database "local"']);
  assert.deepEqual(new Set(Object.values(await watch.statuses())), new Set(["error"]));
  assert.equal(await lastGood(), before);

  link.isDown = false;
  await watch.after(3 * MINUTE);
  await watch.after(ROUND);
  // The two that were failing still are, which is no news.
  assert.deepEqual(hook.told(), ['RECOVERED database "local"']);
  assert.equal(await lastGood(), watch.clock.now() / 1000);
});

Deno.test("/checks is not well before the first result, nor once rounds stop finishing", async () => {
  await using db = await scratchNeo4j(BOOK);
  using link = await linkTo(db.uri);
  await using project = await scratchProject({ "checks/a.yml": SUITE }, { ...db, uri: link.uri });
  const codes = (watch) =>
    Promise.all(
      ["/checks", "/checks/a/id", "/", "/healthz"].map(async (it) => (await watch.get(it)).status),
    );
  {
    await using watch = await watching(project);
    await watch.idle();
    link.freeze();
    watch.clock.advance(ROUND);
    assert.deepEqual(await codes(watch), [200, 200, 200, 200]);
    watch.clock.advance(3 * MINUTE);
    assert.deepEqual(await codes(watch), [503, 503, 200, 200]);
    assert.match((await watch.get("/checks")).body, /due for 3m, and has not finished/);
    assert.match((await watch.get("/")).body, /A result is awaited for 2 checks/);
    assert.equal(await watch.metric('groundtruth_check_up{check="a/id"}'), 0);
  }
  await using watch = await watching(project);
  assert.deepEqual(await codes(watch), [503, 503, 503, 200]);
});

Deno.test("an edit is picked up, and a broken one leaves the last good checks running", async () => {
  await using db = await scratchNeo4j(BOOK, "CREATE (:Book {id: 2})");
  await using hook = receiver();
  await using project = await scratchProject(notifying(hook.url, `conformance:\n${has("id")}`), db);
  await using watch = await watching(project);
  await watch.idle();
  await project.write("checks/a.yml", SUITE);
  await watch.afterEdit();
  assert.deepEqual(hook.told(), ["FAIL a/title"]);

  for (const broken of ["conformance: [", "", `every: "61 * * * *"\n${SUITE}`]) {
    await project.write("checks/a.yml", broken);
    await watch.afterEdit();
  }
  assert.match(watch.log.join("\n"), /last good checks keep running:\nchecks\/a.yml:1:1: "every"/);
  assert.equal(await watch.metric("graphcheck_files_valid"), 0);
  await db.run("MATCH (b:Book) SET b.title = 'x'");
  await watch.after(ROUND);
  assert.deepEqual(hook.told(), ["ERROR files", "RECOVERED a/title"]);

  await project.write("checks/a.yml", `conformance:\n${has("title")}`);
  await watch.afterEdit();
  assert.deepEqual([hook.told(), await watch.statuses()], [["RECOVERED files"], {
    "a/title": "pass",
  }]);
});

Deno.test("a watch keeps a bounded number of runs, apart from people's", async () => {
  await using db = await scratchNeo4j(BOOK);
  await using project = await scratchProject({ "checks/a.yml": `conformance:\n${has("id")}` }, db);
  const own = await runSuites({ cwd: project.root });
  await using watch = await watching(project);
  await watch.idle();
  await assert.rejects(watching(project), { code: "watch.already_running" });
  await watch.after(ROUND);
  const folder = stateFolderOf(project);
  assert.equal(storedRunIds(folder).length, 1);

  for (let round = 0; round < RUNS_KEPT + 1; round++) {
    await db.run("CREATE (:Book)");
    await watch.after(ROUND);
  }
  assert.equal(storedRunIds(folder).length, RUNS_KEPT);
  const { checks } = await readResults(join(folder, "runs/latest"));
  assert.equal(checks[0].evidence.total_count, RUNS_KEPT + 1);
  assert.deepEqual(storedRunIds(join(project.root, ".graphcheck")), [own.run.id]);
  assert.equal((await project.results()).run.id, own.run.id);
});

Deno.test("after SIGKILL no alert is lost, and SIGTERM stops it cleanly", async () => {
  await using db = await scratchNeo4j(BOOK, "CREATE (:Book {id: 2})");
  await using hook = receiver();
  await using project = await scratchProject(notifying(hook.url), db);
  hook.answer = "nothing";
  await using killed = project.spawn("watch", "--addr", "127.0.0.1:0");
  await until(() => hook.requests.length > 0);
  killed.kill("SIGKILL");
  await outcomeOf(killed);

  // The failure is over, so only what was stored can tell of it.
  await db.run("MATCH (b:Book) SET b.title = 'x'");
  hook.answer = 200;
  await using child = project.spawn("watch", "--addr", "127.0.0.1:0");
  await until(() => hook.accepted.length > 0);
  child.kill("SIGTERM");
  const { code, stdout, stderr } = await outcomeOf(child);
  assert.deepEqual([code, stdout], [0, ""]);
  assert.match(stderr, /Watching 2 checks of shop, every 10m. State is kept in .graphcheck.watch/);
  assert.deepEqual(hook.told(), ["FAIL a/title", "RECOVERED a/title"]);
  assert.ok(!existsSync(join(project.root, ".graphcheck/runs")));
});
