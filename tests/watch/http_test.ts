import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { join } from "node:path";
import { parse } from "yaml";
import { readVariables } from "../../lib/project/variables.ts";
import { listenerOf } from "../../lib/watch/http/listener.ts";
import { textReply } from "../../lib/watch/http/reply.ts";
import { serveHttp } from "../../lib/watch/http/server.ts";
import { ROOT } from "../../scripts/programs.ts";
import { PROMETHEUS } from "../../scripts/setup/prerequisites.ts";
import { locate } from "../../scripts/setup/provide.ts";
import { startPrometheus } from "../../scripts/servers/prometheus.ts";
import { hclProject } from "../support/hcl_project.ts";
import { MINUTE, until, watching } from "../support/watch.ts";

const ODD = 'odd[a/b "c"\\\n]';
const CONFIG = String.raw`connection "sqlite" "lite" { dsn = "sqlite:empty.db" }
check "ok" {
  query = "select 1"
  every = "1h"
}
check "odd" {
  for_each = ["a/b \"c\"\\\n"]
  query    = "select 1"
  warn     = true
}
check "bad" {
  query = "select 9007199254740993 as id union all select 2"
  fail {
    when   = true
    sample = 1
  }
}`;
const WITH_TOKEN = { file: "config.hcl", envFile: ".env" };

/** Sends text as it is, and gives the status of the reply. */
async function statusOf(url: string, text: string): Promise<number> {
  const socket = connect(Number(new URL(url).port), "127.0.0.1");
  socket.write(text);
  const [reply] = await once(socket, "data");
  socket.destroy();
  return Number(String(reply).split(" ")[1]);
}

Deno.test("the endpoints answer as groundtruth's do, without its quirks", async () => {
  await using project = await hclProject(CONFIG);
  await using watch = await watching(project, { file: "config.hcl" });
  await watch.idle();
  // "ok" is not due in this round, and stays all the same.
  await watch.after(MINUTE);
  const reply = async (path: string) => {
    const { status, body } = await watch.get(path);
    return [status, body];
  };
  assert.deepEqual(await watch.statuses(), { ok: "pass", [ODD]: "warn", bad: "fail" });
  assert.deepEqual(await reply("/healthz"), [200, "ok"]);
  const ok = '{"name":"ok","status":"pass","detail":"1 row(s)","sample":[]}';
  assert.deepEqual(await reply("/checks/ok"), [200, ok]);
  assert.deepEqual(await reply("/checks?limit=1"), [503, `[${ok}]`]);
  assert.deepEqual(await reply("/checks?status=pass"), [503, `[${ok}]`]);
  assert.equal((await watch.get(`/checks/${encodeURIComponent(ODD)}`)).status, 200);
  assert.deepEqual(await reply("/checks/none"), [404, "check not found: none"]);
  const text = "[FAIL] bad 2 row(s)\n    id=9007199254740993\n";
  assert.deepEqual(await reply("/checks/bad?format=text"), [503, text]);
  const yaml = await watch.get("/checks?format=yaml&status=fail");
  assert.equal(yaml.headers.get("content-type"), "application/yaml");
  assert.deepEqual(parse(yaml.body, { intAsBigInt: true })[0].sample, [{ id: 9007199254740993n }]);
  for (const query of ["format=xml", "status=good", "limit=-1"]) {
    assert.equal((await watch.get(`/checks?${query}`)).status, 400);
  }
  assert.match((await watch.get("/")).body, /<title>1 of 3 checks failed/);
});

Deno.test("a wrong token, a foreign host and an oversized request learn nothing", async () => {
  await using project = await hclProject(CONFIG);
  await project.write(".env", "GRAPHCHECK_TOKEN=\nGROUNDTRUTH_TOKEN=open-sesame");
  await using watch = await watching(project, WITH_TOKEN);
  await watch.idle();
  for (const authorization of ["", "Bearer open-sesam", "Bearer OPEN-SESAME", "open-sesame"]) {
    for (
      const path of ["/", "/metrics", "/checks", "/checks/ok", "/checks/none", "/checks?limit=x"]
    ) {
      const { status, headers, body } = await watch.get(path, { headers: { authorization } });
      assert.deepEqual([status, headers.get("www-authenticate"), body], [
        401,
        "Bearer",
        '{"error":"unauthorized","message":"Bearer token required"}',
      ]);
    }
  }
  assert.equal((await watch.get("/healthz")).status, 200);

  const request = (host: string, more = "", method = "GET") =>
    statusOf(
      watch.url,
      `${method} /checks/ok HTTP/1.1\r\nHost: ${host}\r\nAuthorization: bEARER open-sesame\r\n${more}\r\n`,
    );
  assert.deepEqual([await request("localhost:9090"), await request("[::1]")], [200, 200]);
  assert.deepEqual([await request("example.com"), await request("127.0.0.1.example.com")], [
    403,
    403,
  ]);
  assert.equal(await request("localhost", `Cookie: ${"x".repeat(20_000)}\r\n`), 431);
  assert.equal(await request("localhost", "Content-Length: 1000000000\r\n"), 413);
  assert.equal(await request("localhost", "", "DELETE"), 405);
});

Deno.test("a request that is too slow is refused, and a port that is taken too", async () => {
  const route = () => Promise.resolve(textReply(200, ""));
  await using server = await serveHttp({ host: "127.0.0.1", port: 0 }, route, 100);
  assert.equal(await statusOf(server.url, "GET /checks HTTP/1.1\r\nHost: localh"), 408);
  const taken = { host: "127.0.0.1", port: Number(new URL(server.url).port) };
  await assert.rejects(serveHttp(taken, route), { code: "watch.cannot_listen" });
});

Deno.test("an address beyond loopback needs a token, or consent", () => {
  const having = (token: string) => ({ ...readVariables(), get: () => token });
  for (const addr of ["0.0.0.0:9090", "[::]:9090", "9090", "localhost:99999"]) {
    assert.throws(() => listenerOf(addr, having("")), { code: "watch.cannot_listen" });
  }
  assert.equal(listenerOf("0.0.0.0:9090", having("t")).token, "t");
  assert.equal(listenerOf("0.0.0.0:9090", having(""), true).host, "0.0.0.0");
  assert.equal(listenerOf("[::1]:9090", having("")).token, undefined);
});

Deno.test({
  name: "Prometheus scrapes it, and the manual's rule sees a failing check",
  ignore: !Deno.env.get("CI") && !locate(PROMETHEUS),
  // Starting a server sets up its clean-up for the life of the process.
  sanitizeOps: false,
  sanitizeResources: false,
  async fn() {
    await using project = await hclProject(CONFIG);
    await project.write(".env", "GRAPHCHECK_TOKEN=open-sesame");
    await using watch = await watching(project, WITH_TOKEN);
    await watch.idle();
    const [rules] = /^groups:[^`]*/m.exec(await Deno.readTextFile(join(ROOT, "docs/watch.md")));
    await using prometheus = await startPrometheus(watch.url, "open-sesame", rules);
    const byCheck = async (expression: string) =>
      Object.fromEntries(
        (await prometheus.query(expression)).map((it) => [it.metric.check, it.value[1]]),
      );
    await until(async () => (await byCheck("ALERTS")).bad);
    assert.deepEqual(await byCheck("groundtruth_check_status"), { ok: "0", [ODD]: "1", bad: "2" });
    assert.deepEqual(await byCheck("groundtruth_check_up"), { ok: "1", [ODD]: "1", bad: "0" });
    assert.equal((await byCheck("graphcheck_check_violations")).bad, "2");
    const [{ value }] = await prometheus.query("graphcheck_last_good_round_timestamp_seconds");
    assert.equal(Number(value[1]), watch.clock.now() / 1000);
  },
});
