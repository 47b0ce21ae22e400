import assert from "node:assert/strict";
import { globSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { runSuites } from "../../mod.ts";
import { scratchProject } from "../support/cli.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { MINUTE, receiver, SECRET, settings, until, watching } from "../support/watch.ts";

const GRAPH =
  `CREATE (:Book {id: 1, title: 'Emma'}), (:Invoice {id: 1, total: 5, email: 'a@b.org'})`;
const SUITE = `suite: shop
conformance:
  - { id: titled, check: completeness, with: { label: Book, property: title }, show: [id] }
  - id: paid
    owner: billing
    check: value_range
    with: { label: Invoice, property: total, min: 0 }
    show: [email]
  - { id: few, severity: warn, check: count, with: { label: Book, max: 1 } }
`;
const ROUND = 10 * MINUTE;

const notifying = (url: string, more = "") => ({
  "graphcheck.yml": settings(`${more}\nnotify:\n  - { url: "${url}" }`),
  "checks/shop.yml": SUITE,
});

Deno.test("each address gets one message a round, and only when there is news", async () => {
  await using db = await scratchNeo4j(GRAPH);
  await using all = receiver();
  await using billing = receiver();
  const notify = `notify:\n  - { url: "${all.url}" }\n  - { url_env: BILLING, owner: billing }`;
  await using project = await scratchProject({
    "graphcheck.yml": settings(notify),
    "checks/shop.yml": SUITE,
    ".env": `BILLING=${billing.url}`,
  }, db);
  await using watch = await watching(project, { envFile: ".env" });
  await watch.idle();
  assert.deepEqual([all.requests, (await watch.get("/checks")).status], [[], 200]);

  await db.run("CREATE (:Book {id: 2}), (:Invoice {id: 2, total: -1, email: 'ann@example.org'})");
  await watch.after(ROUND - 1);
  assert.deepEqual(all.requests, []);
  await watch.after(1);
  const [message, ...others] = all.take();
  assert.deepEqual(others, []);
  assert.deepEqual(message.alerts.map(({ check, count }) => [check, count]), [
    ["shop/paid", 1],
    ["shop/titled", 1],
  ]);
  assert.match(
    message.text,
    /^🔴 graphcheck, shop: 2 failing\n\n[^]*FAIL shop\/titled: 1 .*\n- id: 2$/,
  );
  assert.match(message.text, /Owner: billing/);
  assert.doesNotMatch(message.text, /ann/);
  assert.deepEqual(billing.told(), ["FAIL shop/paid"]);

  await db.run("CREATE (:Unrelated)");
  await watch.after(ROUND);
  assert.deepEqual([all.told(), billing.told()], [[], []]);

  // One is fixed and another broken, so the count stays the same.
  await db.run("MATCH (b:Book {id: 2}) SET b.title = 'Persuasion' CREATE (:Book {id: 3})");
  await watch.after(ROUND);
  assert.match(all.take()[0].text, /FAIL shop\/titled \(1 new offender\): .*\n- id: 3$/);

  await db.run("MATCH (n) WHERE n.id > 1 OR n:Book DELETE n");
  await watch.after(ROUND);
  assert.deepEqual(all.told(), ["ERROR shop/few, ERROR shop/titled, RECOVERED shop/paid"]);
  assert.deepEqual(billing.told(), ["RECOVERED shop/paid"]);
  await watch.after(ROUND);
  assert.deepEqual(all.told(), []);
});

Deno.test("a new offender past the evidence cap is news, also after a restart", async () => {
  await using db = await scratchNeo4j(GRAPH, "UNWIND range(10, 400) AS id CREATE (:Book {id: id})");
  await using hook = receiver();
  await using project = await scratchProject(
    notifying(hook.url, "engine: { evidence_cap: 5 }"),
    db,
  );
  {
    await using watch = await watching(project);
    await watch.idle();
    assert.deepEqual(hook.told(), ["FAIL shop/titled"]);
    // Others move up into the list, and none of them is new.
    await db.run("MATCH (b:Book) WHERE b.id < 200 SET b.title = 'x'");
    await watch.after(ROUND);
    assert.deepEqual(hook.told(), []);
  }
  await db.run("MATCH (b:Book) WHERE b.id < 300 SET b.title = 'x'");
  await db.run("CREATE (:Book {id: 999})");
  await using watch = await watching(project);
  await watch.idle();
  assert.match(hook.take()[0].text, /\(1 new offender\): 102 .*\n- id: 999$/);

  await db.run("MATCH (b:Book) SET b.title = CASE WHEN b.id = 10 THEN null ELSE 'x' END");
  await watch.after(ROUND);
  assert.match(hook.take()[0].text, /\(1 new offender\): 1 .*\n- id: 10$/);
});

Deno.test("a new finding of a failing anomalies check is news, and accepting it a recovery", async () => {
  await using db = await scratchNeo4j(
    "UNWIND range(1, 400) AS id CREATE (:Book {id: id, title: 'x'}), (:Invoice {id: id, total: 5})",
  );
  await using hook = receiver();
  await using project = await scratchProject({
    ...notifying(hook.url),
    "checks/shop.yml": "drift: [{ id: odd, metric: anomalies, target: {} }]",
  }, db);
  await project.cli("profile");
  await using watch = await watching(project);
  await watch.idle();
  // The first round adds to the history, which is an input of the second.
  await watch.after(ROUND);
  await watch.after(ROUND);
  assert.ok(await watch.metric("graphcheck_results_reused_total") > 0);

  await db.run("MATCH (b:Book) WHERE b.id > 100 REMOVE b.title");
  await watch.after(ROUND);
  assert.deepEqual(hook.told(), ["FAIL shop/odd"]);
  // The observation that it holds back is no input.
  const reused = await watch.metric("graphcheck_results_reused_total");
  await watch.after(ROUND);
  assert.equal(await watch.metric("graphcheck_results_reused_total"), reused + 1);
  await db.run("MATCH (b:Book) WHERE b.id > 50 REMOVE b.title");
  await watch.after(ROUND);
  assert.deepEqual(hook.told(), []);
  await db.run("MATCH (i:Invoice) WHERE i.id > 100 REMOVE i.total");
  await watch.after(ROUND);
  assert.match(hook.take()[0].text, /\(1 new anomaly\).*\n- .*Invoice.*$/);

  assert.equal((await project.cli("baseline", "set")).code, 0);
  await watch.after(ROUND);
  assert.deepEqual(hook.told(), ["RECOVERED shop/odd"]);
});

Deno.test("a dead webhook delays nothing, is retried after a restart, and stays secret", async () => {
  await using db = await scratchNeo4j(GRAPH, "CREATE (:Book {id: 2})");
  await using dead = receiver();
  await using live = receiver();
  dead.answer = "nothing";
  await using project = await scratchProject({
    "graphcheck.yml": settings(`notify: [{ url: "${dead.url}" }, { url: "${live.url}" }]`),
    "checks/shop.yml": SUITE,
  }, db);
  const first = await watching(project);
  await until(() => live.accepted.length === 1);
  await db.run("MATCH (b:Book) SET b.title = 'x'");
  first.clock.advance(ROUND);
  await until(() => live.accepted.length === 2);
  await first[Symbol.asyncDispose]();

  dead.answer = 503;
  await using watch = await watching(project);
  await watch.idle();
  assert.equal(await watch.metric("graphcheck_alerts_waiting"), 2);
  assert.match(watch.log.join("\n"), /did not reach address 1 of "notify": it answered 503/);
  dead.answer = 200;
  await watch.after(1000);
  assert.deepEqual(dead.accepted, []);
  await watch.after(MINUTE);
  assert.deepEqual(dead.told(), ["FAIL shop/titled", "RECOVERED shop/titled"]);
  assert.deepEqual(live.told(), ["FAIL shop/titled", "RECOVERED shop/titled"]);

  const stored = globSync(join(project.root, ".graphcheck/**")).filter((it) =>
    statSync(it).isFile()
  );
  assert.ok(stored.some((path) => path.endsWith("alerts.json")));
  const texts = stored.map((path) => readFileSync(path, "utf8"));
  assert.doesNotMatch([...texts, ...first.log, ...watch.log].join(), SECRET);
});

Deno.test("run --notify tells what has changed, and a plain run sends nothing", async () => {
  await using db = await scratchNeo4j(GRAPH, "CREATE (:Book {id: 2})");
  await using hook = receiver();
  await using project = await scratchProject(notifying(hook.url), db);
  const run = async (options = {}) => {
    await runSuites({ cwd: project.root, notify: true, ...options });
    return hook.told();
  };
  assert.deepEqual(await run({ notify: false }), []);

  hook.answer = 500;
  const { code, stdout, stderr } = await project.cli("run", "--notify");
  assert.deepEqual([code, hook.requests.length], [1, 3]);
  assert.match(stderr, /notify.not_delivered/);
  assert.doesNotMatch(stdout + stderr, SECRET);
  hook.answer = 200;
  assert.deepEqual(await run(), ["FAIL shop/titled"]);
  assert.deepEqual(await run({ checks: ["shop/paid"] }), []);

  await project.write("checks/shop.yml", "conformance: [");
  assert.deepEqual([await run(), await run()], [["ERROR run"], []]);
  await project.write("checks/shop.yml", SUITE);
  await db.run("MATCH (b:Book) SET b.title = 'x'");
  assert.deepEqual(await run(), ["RECOVERED run, RECOVERED shop/titled"]);

  await assert.rejects(run({ reveal: true }), { code: "run.configuration" });
  await project.write("graphcheck.yml", settings(""));
  await assert.rejects(run(), { code: "notify.address_invalid" });
});

Deno.test("the log names the checks that did not pass, worst first", async () => {
  await using db = await scratchNeo4j(GRAPH, "CREATE (:Book {id: 2})");
  await using project = await scratchProject({ "checks/shop.yml": SUITE }, db);
  await using watch = await watching(project);
  await watch.idle();
  assert.equal(watch.log.at(-1), "1 failed, 1 warned, 1 passed: shop/titled, shop/few");
});
