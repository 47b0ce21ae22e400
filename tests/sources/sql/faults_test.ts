import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { makeCertificates } from "../../../scripts/servers/certificates.ts";
import { startMysql } from "../../../scripts/servers/mysql.ts";
import { startPostgres } from "../../../scripts/servers/postgres.ts";
import { scratchFolder } from "../../../scripts/servers/process.ts";
import type { Connection } from "../../../lib/sources/source.ts";
import type { GraphcheckError } from "../../../lib/values/problem.ts";
import { linkTo } from "../../support/link.ts";
import {
  ENDLESS,
  limits,
  openSql,
  rowsOf,
  scratchSql,
  SERVERS,
  sqlTest,
  STREAMED,
  untilRunning,
} from "../../support/sql.ts";

/** The code of the error that connecting gives, or "ok". Any error has a fix and no password. */
async function outcome(uri: string, keys?: Partial<Connection>) {
  try {
    await using source = openSql(uri, keys);
    await source.probe(limits());
    return "ok";
  } catch (error) {
    const { code, message, fix } = error as GraphcheckError;
    assert.ok(fix, message);
    assert.doesNotMatch(message + fix, /pw-/);
    return code;
  }
}

for (const provider of SERVERS) {
  sqlTest(provider, "tells a wrong password, database and port apart", async () => {
    await using db = await scratchSql(provider);
    assert.equal(await outcome(db.uri, { password: "pw-wrong" }), `${provider}.auth_failed`);
    assert.equal(await outcome(db.uri.replace(/:pw-[^@]*/, "")), `${provider}.auth_failed`);
    assert.equal(await outcome(db.uri, { database: "nope" }), `${provider}.database_not_found`);
    const closed = await linkTo(db.uri);
    closed[Symbol.dispose]();
    assert.equal(await outcome(closed.uri), `${provider}.unreachable`);
  });

  sqlTest(
    provider,
    "takes the account from the profile's keys, or encoded from the URI",
    async () => {
      await using db = await scratchSql(provider);
      const { host, username: user, password } = new URL(db.uri);
      assert.equal(
        await outcome(`${provider}://${host}`, { user, password, database: db.name }),
        "ok",
      );
      assert.equal(await outcome(db.uri.replace(":pw-", ":pw%2D")), "ok");
      assert.equal(await outcome(`${provider}://${user}:1/pw-a@${host}/x`), "profile.uri_invalid");
    },
  );

  sqlTest(provider, "checks the certificate as far as the TLS mode says", async () => {
    await using db = await scratchSql(provider);
    using folder = scratchFolder("other-ca");
    const other = await makeCertificates(folder.path);
    const [bare, query] = db.uri.split("?");
    const caFile = query.split("=")[1];
    const refused = `${provider}.tls_mismatch`;
    assert.equal(await outcome(bare, { caFile }), "ok");
    assert.equal(await outcome(bare, { caFile: other.caFile }), refused);
    assert.equal(await outcome(`${bare}?sslmode=require`, { caFile: other.caFile }), refused);
    assert.equal(await outcome(`${bare}?sslmode=verify-full`), refused);
    assert.equal(await outcome(`${bare}?sslmode=verify`), "profile.uri_invalid");
    assert.equal(await outcome(bare, { caFile: `${caFile}.gone` }), "profile.invalid");
    if (Deno.build.os !== "linux") return;
    using unlisted = await linkTo(bare, "127.0.0.2");
    assert.equal(await outcome(unlisted.uri, { caFile }), refused);
    assert.equal(await outcome(`${unlisted.uri}?ssl-mode=VERIFY_CA`, { caFile }), "ok");
  });

  sqlTest(provider, "encrypts the link unless told not to", async () => {
    await using db = await scratchSql(provider);
    const cipher = provider === "postgres"
      ? "SELECT cipher FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
      : "SHOW SESSION STATUS LIKE 'Ssl_cipher'";
    for (
      const [query, encrypted] of [["", true], ["sslmode=require", true], [
        "sslmode=disable",
        false,
      ]]
    ) {
      await using source = openSql(`${db.uri.split("?")[0]}?${query}`);
      const [row] = await rowsOf(source, cipher);
      assert.equal(Boolean(row.at(-1)), encrypted, `${query}`);
    }
  });

  sqlTest(provider, "gives up on a frozen link, and the server ends the query itself", async () => {
    await using db = await scratchSql(provider);
    using link = await linkTo(db.uri);
    await using source = openSql(link.uri);
    await source.probe(limits());
    const read = rowsOf(source, ENDLESS[provider], {}, limits(3000));
    await untilRunning(db, 1);
    link.freeze();
    await assert.rejects(read, { code: "engine.timeout" });
    await untilRunning(db, 0);
  });

  sqlTest(provider, "replaces an idle connection that has been cut", async () => {
    await using db = await scratchSql(provider);
    using link = await linkTo(db.uri);
    await using source = openSql(link.uri);
    await Promise.all([source.probe(limits()), source.probe(limits())]);
    link.cut();
    assert.deepEqual(await rowsOf(source, "SELECT 1"), [[1n]]);
  });

  sqlTest(provider, "never takes the rows before a crash for the whole result", async () => {
    await using server = await { postgres: startPostgres, mysql: startMysql }[provider]();
    await using source = openSql(server.url);
    const pairs = [...Array(40).keys()].map((at) => `(SELECT 1 UNION SELECT 2) t${at}`);
    const text = provider === "mysql"
      ? `SELECT ${STREAMED} STRAIGHT_JOIN 1 FROM ${pairs}`
      : "SELECT generate_series(1, 1e12)";
    let crash: Promise<void> | undefined;
    const read = source.read({ text, params: {} }, limits(), () => {
      crash ??= server.stop();
    });
    await assert.rejects(read, { code: `${provider}.unreachable` });
    await crash;
  });
}

sqlTest("postgres", "calls a server that never answers unreachable", async () => {
  await using db = await scratchSql("postgres");
  using link = await linkTo(db.uri);
  link.freeze();
  assert.equal(await outcome(link.uri), "postgres.unreachable");
});

sqlTest("sqlite", "never creates a missing file, and refuses one that is no database", async () => {
  using folder = scratchFolder("sqlite");
  const file = `${folder.path}/a b?.db`;
  assert.equal(await outcome(`sqlite:${file}`), "sqlite.database_not_found");
  assert.equal(existsSync(file), false);
  await Deno.writeTextFile(file, "id,name\n".repeat(100));
  assert.equal(await outcome(`sqlite:${file}`), "sqlite.database_not_found");
});
