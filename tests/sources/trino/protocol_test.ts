import assert from "node:assert/strict";
import { ENDLESS, limits, openSql, rowsOf, sqlTest, TRILLION_ROWS } from "../../support/sql.ts";
import { queryMark, trinoUri, untilQueryIs } from "../../support/trino.ts";
import { gatewayToTrino, reply } from "./relay.ts";

// Several pages, since each is about a megabyte.
const ROWS = 40_000;
const MANY = `SELECT n, lpad('', 100, 'x') FROM TABLE(sequence(1, ${ROWS})) AS t(n)`;
const UNENDING = `SELECT a FROM ${TRILLION_ROWS}`;

const hasRows = (text: string) => text.includes('"data":[[') && text.includes("xxx");

sqlTest(
  "trino",
  "retries a busy gateway and a broken link, and no row is lost or doubled",
  async () => {
    const faults = [502, 503, 504, 429, 200, "cut"];
    const tried = new Set<string>();
    const met: unknown[] = [];
    let pages = 0;
    using gateway = await gatewayToTrino(async (request, response, pass) => {
      // The server has answered, so the retry asks for a page that it has already sent.
      const passed = await pass();
      if (tried.has(request.url!) || request.url === "/v1/info") return reply(response, passed);
      tried.add(request.url!);
      if (hasRows(passed.text)) pages++;
      const fault = faults[met.length % faults.length];
      met.push(fault);
      if (typeof fault === "number") return response.writeHead(fault).end();
      response.writeHead(200, { "Content-Length": passed.text.length + 1 });
      response.write(passed.text, () => response.destroy());
    });
    await using source = openSql(gateway.uri);
    const rows = await rowsOf(source, MANY);
    assert.deepEqual([rows.length, new Set(rows.map(([n]) => n)).size], [ROWS, ROWS]);
    assert.deepEqual(met.slice(0, faults.length), faults);
    assert.ok(pages > 1);
  },
);

sqlTest("trino", "waits as long as Retry-After asks, and gives up on a lasting fault", async () => {
  const times: number[] = [];
  using gateway = await gatewayToTrino((request, response) => {
    if (request.method === "POST") times.push(performance.now());
    response.writeHead(429, { "Retry-After": times.length === 1 ? "1" : "0" }).end();
  });
  await using source = openSql(gateway.uri);
  await assert.rejects(source.probe(limits()), { code: "trino.unreachable", message: /HTTP 429/ });
  assert.equal(times.length, 8);
  assert.ok(times[1] - times[0] > 900);
});

sqlTest("trino", "never takes the pages before a failure for the whole result", async () => {
  const endings: [number, string, string][] = [
    [500, "", "trino.query_failed"],
    [410, "", "trino.unreachable"],
    [200, "{}", "trino.unreachable"],
    [200, "<html>Sign in</html>", "trino.unreachable"],
  ];
  for (const [status, text, code] of endings) {
    let sentRows = false;
    using gateway = await gatewayToTrino(async (request, response, pass) => {
      if (sentRows && request.method === "GET") return reply(response, { status, text });
      const passed = await pass();
      sentRows ||= hasRows(passed.text);
      reply(response, passed);
    });
    await using source = openSql(gateway.uri);
    const mark = queryMark();
    await assert.rejects(rowsOf(source, MANY.replace(" ", mark)), { code });
    await untilQueryIs(mark, "USER_CANCELED");
  }
});

sqlTest("trino", "does without a query's record only if the gateway has none", async () => {
  let status = 404;
  using gateway = await gatewayToTrino(async ({ url }, response, pass) => {
    reply(response, url!.startsWith("/v1/query/") ? { status, text: "" } : await pass());
  });
  await using source = openSql(gateway.uri);
  assert.deepEqual(await rowsOf(source, "SELECT 25"), [[25n]]);
  status = 500;
  await assert.rejects(rowsOf(source, "SELECT 25"), { code: "trino.query_failed" });
});

sqlTest("trino", "sends nothing to a host that a nextUri or a redirect names", async () => {
  let strays = 0;
  using other = await gatewayToTrino((_, response) => response.end(String(++strays)));
  using naming = await gatewayToTrino(async (_, response, pass) => {
    const { status, text } = await pass();
    reply(response, { status, text: text.replace(/https:\/\/[^/]+/g, `http://${other.origin}`) });
  });
  await using source = openSql(naming.uri);
  assert.deepEqual(await rowsOf(source, "SELECT 25"), [[25n]]);

  using redirecting = await gatewayToTrino(({ url }, response) =>
    response.writeHead(307, { Location: `http://${other.origin}${url}` }).end()
  );
  await using redirected = openSql(redirecting.uri);
  const refusal = { code: "trino.unreachable", message: /redirect/ };
  await assert.rejects(redirected.probe(limits()), refusal);
  assert.equal(strays, 0);
});

sqlTest(
  "trino",
  "stops a query on the server when it is cancelled or has given enough",
  async () => {
    await using source = openSql(trinoUri("tpch"));
    const cancelled = queryMark();
    const cancel = new AbortController();
    const text = ENDLESS.trino.replace(" ", cancelled);
    const read = rowsOf(source, text, {}, limits(120_000, cancel.signal));
    await untilQueryIs(cancelled, "RUNNING");
    cancel.abort(new Error("cancelled"));
    await assert.rejects(read, { message: "cancelled" });
    await untilQueryIs(cancelled, "USER_CANCELED");

    const enough = queryMark();
    let rows = 0;
    const query = { text: UNENDING.replace(" ", enough), params: {} };
    const { finished } = await source.read(query, limits(), () => ++rows === 3);
    assert.deepEqual([rows, finished], [3, false]);
    await untilQueryIs(enough, "USER_CANCELED");
  },
);

sqlTest("trino", "goes on cancelling after a slow server has been left behind", async () => {
  const left = Promise.withResolvers<void>();
  const cancel = new AbortController();
  const mark = queryMark();
  let isOpen = false;
  using gateway = await gatewayToTrino(async ({ method }, response, pass) => {
    if (method !== "DELETE" || isOpen) return reply(response, await pass());
    await left.promise;
    isOpen = true;
    reply(response, { status: 503, text: "" });
  });
  await using source = openSql(gateway.uri);
  const read = rowsOf(source, ENDLESS.trino.replace(" ", mark), {}, limits(60_000, cancel.signal));
  await untilQueryIs(mark, "RUNNING");
  cancel.abort(new Error("cancelled"));
  await assert.rejects(read, { message: "cancelled" });
  left.resolve();
  await untilQueryIs(mark, "USER_CANCELED");
});

sqlTest(
  "trino",
  "has the server end a query at a chosen time limit if cancelling fails",
  async () => {
    using gateway = await gatewayToTrino(async ({ method }, response, pass) => {
      if (method !== "DELETE") reply(response, await pass());
    });
    await using source = openSql(gateway.uri);
    await source.probe(limits());
    const mark = queryMark();
    const read = rowsOf(source, ENDLESS.trino.replace(" ", mark), {}, {
      ...limits(3000),
      overridesServer: true,
    });
    await assert.rejects(read, { code: "engine.timeout" });
    await untilQueryIs(mark, "EXCEEDED_TIME_LIMIT");
  },
);
