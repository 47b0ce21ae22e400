import assert from "node:assert/strict";
import { makeCertificates } from "../../../scripts/servers/certificates.ts";
import { scratchFolder } from "../../../scripts/servers/process.ts";
import type { Connection } from "../../../lib/sources/source.ts";
import { trinoAddress } from "../../../lib/sources/trino/address.ts";
import type { GraphcheckError } from "../../../lib/values/problem.ts";
import { linkTo } from "../../support/link.ts";
import { limits, openSql, rowsOf, sqlTest } from "../../support/sql.ts";
import { scratchTrino, trinoUri } from "../../support/trino.ts";

const addressOf = (uri: string, keys: Partial<Connection> = {}) =>
  trinoAddress({ name: "lake", provider: "trino", uri, ...keys });

/** The code of the error that connecting gives, or "ok". Any error has a fix and no password. */
async function outcome(uri: string, keys?: Partial<Connection>) {
  await using source = openSql(uri, keys);
  return await source.probe(limits()).then(() => "ok", (error: GraphcheckError) => {
    assert.ok(error.fix);
    assert.doesNotMatch(error.message + error.fix, /pw-/);
    return error.code;
  });
}

Deno.test("a Trino URI has groundtruth's defaults, and may name a schema", () => {
  const { host, port, user, catalog, schema, tls } = addressOf("trino+https://lake/hive/sales");
  assert.deepEqual(
    [host, port, user, catalog, schema, tls?.verify],
    ["lake", 8080, "graphcheck", "hive", "sales", "issuer and host"],
  );
  assert.equal(addressOf("trino+https://a:p%2Fw@lake:443/hive").password, "p/w");
  assert.equal(addressOf("trino+https://lake:443/hive").port, 443);
  assert.equal(addressOf("trino+http://lake/hive/").tls, undefined);
});

Deno.test("a Trino URI is refused if it is unsafe or asks for what is not honoured", () => {
  const refused: [string, RegExp, Partial<Connection>?][] = [
    ["trino+http://ann:pw-1@lake/hive", /unencrypted/],
    ["trino+http://ann@lake/hive?password=pw-1", /unencrypted/],
    ["trino+http://ann@lake/hive", /unencrypted/, { password: "pw-1" }],
    ["trino+http://ann@lake/hive?SSL=true", /contradict/],
    ["trino+https://ann:pw-1@lake/hive?sslmode=disable", /contradict/],
    ["trino+https://ann:pw-1@lake/hive?sslmode=prefer", /contradict/],
    ["trino+https://ann@lake/hive?sslrootcert=system&verify=false", /names a CA/],
    ["trino+https://ann@lake/hive?access_token=pw-1", /"access_token"/],
    ["trino+https://ann@lake", /one catalog/],
    ["trino+https://ann@lake/hive/sales/orders", /one catalog/],
    ["trino+https://a%0D%0Ab@lake/hive", /HTTP header/],
  ];
  for (const [uri, cause, keys] of refused) {
    assert.throws(() => addressOf(uri, keys), ({ code, message, fix }: GraphcheckError) => {
      assert.match(message, cause);
      assert.doesNotMatch(message + fix, /pw-/);
      return code === "profile.uri_invalid";
    });
  }
});

sqlTest("trino", "tells a wrong password, catalog, scheme and port apart", async () => {
  const uri = trinoUri("tpch");
  const { host } = new URL(uri);
  assert.equal(await outcome(uri), "ok");
  assert.equal(await outcome(uri, { password: "pw-wrong" }), "trino.auth_failed");
  assert.equal(await outcome(uri.replace(/:pw-[^@]*/, "")), "trino.auth_failed");
  assert.equal(await outcome(uri, { database: "nope" }), "trino.database_not_found");
  assert.equal(await outcome(`trino+http://${host}/tpch`), "trino.unreachable");
  const closed = await linkTo(uri);
  closed[Symbol.dispose]();
  assert.equal(await outcome(closed.uri), "trino.unreachable");
});

sqlTest("trino", "checks the certificate unless told not to", async () => {
  using folder = scratchFolder("other-ca");
  const other = await makeCertificates(folder.path);
  const [bare, query] = trinoUri("tpch").split("?");
  const caFile = query.split("=")[1];
  assert.equal(await outcome(bare, { caFile }), "ok");
  assert.equal(await outcome(bare), "trino.tls_mismatch");
  assert.equal(await outcome(bare, { caFile: other.caFile }), "trino.tls_mismatch");
  assert.equal(await outcome(`${bare}?verify=false`), "ok");
  if (Deno.build.os !== "linux") return;
  using unlisted = await linkTo(bare, "127.0.0.2");
  assert.equal(await outcome(unlisted.uri, { caFile }), "trino.tls_mismatch");
});

sqlTest("trino", "serves an account that may read one table and set nothing", async () => {
  await using db = await scratchTrino(
    "CREATE TABLE open AS SELECT 1 n",
    "CREATE TABLE closed AS SELECT 2 n",
  );
  await using guest = openSql(db.uri, { user: "guest" });
  const { identity, target } = await guest.probe(limits());
  assert.deepEqual([identity.database, target.edition], [`memory/${db.name}`, "trino"]);
  assert.match(target.server_version, /^\d+/);
  const chosen = { ...limits(), overridesServer: true };
  assert.deepEqual(await rowsOf(guest, "SELECT n FROM open", {}, chosen), [[1n]]);
  await assert.rejects(rowsOf(guest, "SELECT n FROM closed"), { code: "trino.permission_denied" });
});

sqlTest(
  "trino",
  "refuses a query of which the server would hide a part, unless allowed",
  async () => {
    await using db = await scratchTrino(
      "CREATE TABLE filtered AS SELECT * FROM (VALUES 1, 2) t(n)",
      "CREATE TABLE masked AS SELECT 1 n, 2 m",
    );
    await using guest = openSql(db.uri, { user: "guest" });
    const refusal = { code: "trino.data_hidden", fix: /allow_hidden_data/ };
    await assert.rejects(rowsOf(guest, "SELECT count(*) FROM filtered"), refusal);
    await assert.rejects(rowsOf(guest, "SELECT m FROM masked WHERE n > $n", { n: 0n }), refusal);
    assert.deepEqual(await rowsOf(guest, "SELECT m FROM masked"), [[2n]]);
    await using accepting = openSql(db.uri, { user: "guest", allowHiddenData: true });
    assert.deepEqual(await rowsOf(accepting, "SELECT n FROM filtered"), [[2n]]);
  },
);
