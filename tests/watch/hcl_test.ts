import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { runSuites } from "../../mod.ts";
import { hclProject } from "../support/hcl_project.ts";
import { linkTo } from "../support/link.ts";
import { scratchSql, sqlTest } from "../support/sql.ts";
import { MINUTE, receiver, SECRET, watching } from "../support/watch.ts";

const LITE = 'connection "sqlite" "lite" { dsn = "sqlite:empty.db" }\n';
const FILE = { file: "config.hcl" };

sqlTest("postgres", "a config.hcl is watched as groundtruth watches it", async () => {
  await using db = await scratchSql("postgres", "create table late (id int)");
  using link = await linkTo(db.uri);
  await using ops = receiver();
  await using chat = receiver();
  await using project = await hclProject(`
connection "postgres" "main" { dsn = "${link.uri}" }
notify "webhook" "ops" { url = "${ops.url}" }
notify "webhook" "chat" { url = "${chat.url}" }
state { dsn = "sqlite:state.db?mode=rwc" }
check "at_once" {
  query = "select id from late"
  fail  = rows.count > 1
  warn  = rows.count > 0
}
check "lasting" {
  query   = "select id from late"
  on_fail = notify.webhook.ops
  fail {
    when      = rows.count > 1
    sustained = "2m"
  }
}`);
  let watch = await watching(project, FILE);
  await using _last = { [Symbol.asyncDispose]: () => watch[Symbol.asyncDispose]() };
  const minuteAfter = async (sql?: string) => {
    if (sql) await db.run(sql);
    await watch.after(MINUTE);
    return [ops.told().sort(), chat.told()];
  };
  await watch.idle();
  assert.match(watch.log[0], /every 60s. State is kept in .*, not in the database of the "state"/);
  assert.deepEqual(await minuteAfter("insert into late values (1)"), [[], []]);

  await db.run("insert into late values (2)");
  await watch.after(MINUTE);
  assert.deepEqual(chat.take(), [{
    text: ":red_circle: at_once FAIL: 2 row(s)",
    check: "at_once",
    status: "FAIL",
    detail: "2 row(s)",
  }]);
  assert.deepEqual(ops.told(), ["FAIL at_once"]);
  assert.deepEqual(await watch.statuses(), { at_once: "fail", lasting: "fail" });
  // No alert went out for "lasting", so no recovery does.
  const recovered = ["RECOVERED at_once"];
  assert.deepEqual(await minuteAfter("delete from late where id = 2"), [recovered, recovered]);

  const failed = ["FAIL at_once"];
  assert.deepEqual(await minuteAfter("insert into late values (2)"), [failed, failed]);
  await watch[Symbol.asyncDispose]();
  watch.clock.advance(MINUTE);
  watch = await watching(project, FILE, watch.clock);
  await watch.idle();
  assert.deepEqual([ops.told().sort(), chat.told()], [["FAIL at_once", "FAIL lasting"], failed]);

  link.isDown = true;
  const down = ['ERROR database "main"'];
  assert.deepEqual([await minuteAfter(), await minuteAfter()], [[down, down], [[], []]]);
  link.isDown = false;
  await db.run("delete from late");
  await watch.after(MINUTE);
  assert.deepEqual(ops.told().sort(), [
    ...recovered,
    'RECOVERED database "main"',
    "RECOVERED lasting",
  ]);
  assert.match(chat.take()[0].text, /^:white_check_mark: /);
});

Deno.test("watch refuses to start on a file that it could not serve", async () => {
  const check = 'check "a" { query = "select 1" }\n';
  const refusals = [
    [`${LITE}check "a" { qeury = "x" }`, "run.suite_invalid"],
    [check, "hcl.unknown_connection"],
    [LITE, "watch.nothing_to_watch"],
    [`${LITE}${check}notify "webhook" "a" { url = env("GRAPHCHECK_NEVER_SET") }`, "hcl.env_unset"],
  ];
  for (const [text, code] of refusals) {
    await using project = await hclProject(text);
    await assert.rejects(watching(project, FILE), { code });
  }
});

const TIERS = `${LITE}check "ok" { query = "select 1" }
check "rows" {
  query = "select 1 as n, 'ann@example.org' as email where \${env("ROWS")}"
  warn  = true
  fail {
    when   = rows.count > 0
    sample = 5
  }
}\n`;

Deno.test("run --json prints groundtruth's array, exits as it does, and pings the heartbeat", async () => {
  await using hook = receiver();
  await using project = await hclProject(`${TIERS}heartbeat { url = "${hook.url}/" }
notify "webhook" "ops" { url = "${hook.url}/alerts" }`);
  project.env.ROWS = "false";
  const warned = await project.cli("run", "config.hcl");
  assert.deepEqual([warned.code, (await project.results()).run.exit_code], [0, 2]);
  assert.match(warned.stdout, /exit 0\n/);
  assert.deepEqual(hook.requests.splice(0), [{ path: "/hook/s3cr3t/", type: null, body: "" }]);

  project.env.ROWS = "true";
  hook.answer = 404;
  const { code, stdout, stderr } = await project.cli("run", "config.hcl", "--json");
  const sample = [{ n: 1, email: "xxx@xxxxxxx.xxx" }];
  assert.deepEqual([code, JSON.parse(stdout)], [1, [
    { name: "ok", status: "pass", detail: "1 row(s)", sample: [] },
    { name: "rows", status: "fail", detail: "1 row(s)", sample },
  ]]);
  assert.deepEqual(
    hook.requests,
    Array(3).fill({
      path: "/hook/s3cr3t/fail",
      type: "text/plain",
      body: `groundtruth: 1/2 checks FAILED on "config.hcl"\nFAIL  rows — 1 row(s)\n    ${
        JSON.stringify(sample[0])
      }`,
    }),
  );
  assert.match(stderr, /heartbeat was not delivered: it answered 404/);
  assert.doesNotMatch(stderr, SECRET);
});

Deno.test("a heartbeat fills in its template, keeps to its size, and needs a file that loads", async () => {
  await using hook = receiver();
  const pings = async (text: string, attributes = "") => {
    await using project = await hclProject(
      `${text}heartbeat {\nurl = "${hook.url}"\n${attributes}\n}`,
    );
    await runSuites({ cwd: project.root, ...FILE });
    return hook.requests.splice(0);
  };
  const [{ path, type, body }] = await pings(
    'connection "sqlite" "gone" { dsn = "sqlite:gone.db" }\ncheck "a" { query = "select 1" }\n',
    `fail_url = "${hook.url}/down"
content_type = "application/json"
fail_body = <<JSON
{"s": "{{summary}}", "n": [{{total}}, {{failed}}, {{errored}}, {{ passed }}], "f": {{failures_json}}, "all": {{json}}}
JSON`,
  );
  const { s, n, f, all } = JSON.parse(body);
  assert.deepEqual([path, type], ["/hook/s3cr3t/down", "application/json"]);
  assert.deepEqual([s, n], ['groundtruth: 1/1 checks FAILED on "config.hcl"', [1, 1, 1, 0]]);
  assert.deepEqual([f[0].status, all.checks[0].name], ["ERROR", "a"]);

  const items = Array.from({ length: 60 }, (_, at) => `${at}${"é".repeat(100)}`);
  const [long] = await pings(
    `${LITE}check "a" {\nfor_each = ${JSON.stringify(items)}\nquery = "select 1"\nfail = true\n}\n`,
  );
  assert.ok(Buffer.byteLength(long.body) <= 8192);
  assert.match(long.body, /\n\(\+2\d more checks\)$/);
  assert.deepEqual(await pings(`${LITE}check "a" { qeury = "x" }\n`), []);
});

Deno.test("check validates a file offline", async () => {
  await using project = await hclProject(`${TIERS}heartbeat { url = env("GRAPHCHECK_NEVER_SET") }`);
  assert.equal((await project.cli("check", "config.hcl")).code, 0);
  await project.write("config.hcl", `${TIERS}heartbeat { uri = "https://example.com/s3cr3t" }`);
  const { code, stdout, stderr } = await project.cli("check", "config.hcl");
  assert.equal(code, 1);
  assert.match(stderr, /no attribute "uri"/);
  assert.doesNotMatch(stdout + stderr, SECRET);
});
