import assert from "node:assert/strict";
import { scratchFolder } from "../../../scripts/servers/process.ts";
import { locate } from "../../../lib/project/uri.ts";
import { postgresAddress } from "../../../lib/sources/postgres/address.ts";
import { linkTo } from "../../support/link.ts";
import { limits, openSql, rowsOf, scratchSql, SERVERS, sqlTest } from "../../support/sql.ts";

async function firstValue(uri: string, query = "SELECT 1") {
  await using source = openSql(uri);
  return (await rowsOf(source, query))[0][0];
}

Deno.test("a URI may name a Python driver, but no suffix that asks for security is dropped", () => {
  const located = (uri: string) => Object.values(locate(uri, "/project", "it")).join(" ");
  assert.equal(located("postgresql+psycopg2://ann@h/crm"), "postgres postgresql://ann@h/crm");
  assert.equal(located("mysql+pymysql://ann@h/crm?ssl=true"), "mysql mysql://ann@h/crm?ssl=true");
  assert.equal(located("sqlite+pysqlite:///a.db"), "sqlite sqlite:/project/a.db");
  assert.equal(located("sqlite+pysqlite:////data/a.db"), "sqlite sqlite:/data/a.db");
  for (const scheme of ["postgres+ssl", "mysql+tls", "postgres+s", "sqlite+pysqlcipher", "trino"]) {
    assert.throws(() => located(`${scheme}://h/crm`), { code: "profile.uri_invalid" });
  }
});

for (const provider of SERVERS) {
  sqlTest(provider, "refuses a URI parameter that it would not honour", async () => {
    await using db = await scratchSql(provider);
    const [bare, ca] = db.uri.split("?");
    const socket = provider === "postgres" ? "host" : "socket";
    using folder = scratchFolder("uri");
    const refused: [string, RegExp][] = [
      ["?sslmod=verify-full", /"sslmod".*Replace it with "sslmode"/],
      ["?sslcrl=revoked.pem", /"sslcrl"/],
      ["?useSSL=true&sslmode=disable", /turns TLS off/],
      ["?gssencmode=require", /"gssencmode"/],
      ["?sslmode=verify-full&sslmode=disable", /twice/],
      ["?ssl=true&sslmode=disable", /twice/],
      ["?sslmode=require&sslrootcert=", /"sslrootcert"/],
      [`?sslmode=disable&${ca}`, /turns TLS off/],
      ["?sslcert=client.pem", /only one of/],
      ["?port=x", /"port"/],
      ["&sslmode=verify-full", /not valid/],
      ["#?sslmode=verify-full", /not valid/],
      [`?${socket}=${folder.path}&sslmode=require`, /Unix socket/],
      ["?sslmode=disable&sslaccept=strict", /turns TLS off/],
      ["?sslmode=require;password=hunter2", /^(?!.*hunter2).*not valid/],
      ["?application_name=a?password=hunter2", /^(?!.*hunter2).*not valid/],
      [";password=hunter2", /^(?!.*hunter2).*not valid/],
      ["?sslmode=require:hunter2", /^(?!.*hunter2).*not a TLS mode/],
      ["?password:hunter2", /^(?!.*hunter2).*malformed/],
      ["?password=pw&hunter2", /^(?!.*hunter2).*Percent-encode/],
    ];
    for (const [query, words] of refused) {
      const error = await firstValue(bare + query).catch((error) => error);
      assert.equal(error.code, "profile.uri_invalid", query);
      assert.match(`${error.message} ${error.fix}`, words);
    }
    await Deno.writeTextFile(`${folder.path}/empty.pem`, "");
    await assert.rejects(firstValue(`${bare}?sslmode=require&ssl-ca=${folder.path}/empty.pem`), {
      code: "profile.invalid",
    });
    assert.equal(await firstValue(`${bare}?ssl=true&SSL_MODE=require`), 1n);
  });

  sqlTest(provider, "takes a URI as hosts and ORMs hand it out", async () => {
    await using db = await scratchSql(provider);
    const [bare, ca] = db.uri.split("?");
    const own = {
      postgres: ["sslmode=require&supa=base-pooler.x", "keepalives=1&keepalives_idle=30"],
      mysql: ["reconnect=true", "tls=skip-verify&parseTime=true&interpolateParams=true"],
    };
    const accepted = [
      ...own[provider],
      "connection_limit=1&pool_timeout=20&sslaccept=accept_invalid_certs",
      "serverVersion=16&charset=utf8",
      "pool=5&encoding=utf8",
      "sslmode=no-verify",
      `sslaccept=strict&${ca}`,
    ];
    for (const query of accepted) assert.equal(await firstValue(`${bare}?${query}`), 1n, query);
    const verifying = [
      "sslaccept=strict",
      "sslmode=require&sslaccept=strict",
      "tls=true",
      'ssl={"rejectUnauthorized":true}',
    ];
    for (const query of verifying) {
      const code = `${provider}.tls_mismatch`;
      await assert.rejects(firstValue(`${bare}?${query}`), { code }, query);
    }
  });

  sqlTest(provider, "verifies against the system's CAs in every mode", async () => {
    await using db = await scratchSql(provider);
    for (const mode of ["", "sslmode=prefer&", "sslmode=require&", "sslmode=verify-ca&"]) {
      const uri = `${db.uri.split("?")[0]}?${mode}sslrootcert=system`;
      await assert.rejects(firstValue(uri), { code: `${provider}.tls_mismatch` }, mode);
    }
  });
}

sqlTest("postgres", "binds signing in to the TLS link when told to", async () => {
  await using db = await scratchSql("postgres");
  const bare = db.uri.split("?")[0];
  for (const query of ["sslmode=require&channel_binding=require", "channel_binding=prefer"]) {
    assert.equal(await firstValue(`${bare}?${query}`), 1n);
  }
  assert.equal(await firstValue(`${db.uri}&channel_binding=require`), 1n);
  assert.equal(await firstValue(`${bare}?sslmode=disable&channel_binding=prefer`), 1n);
  await assert.rejects(firstValue(`${bare}?sslmode=disable&channel_binding=require`), {
    code: "profile.uri_invalid",
  });
});

sqlTest("postgres", "honours a schema and a limit on connecting", async () => {
  await using db = await scratchSql("postgres", 'CREATE SCHEMA "Shop"');
  const uri = `${db.uri}&schema=Shop&pgbouncer=true&connect_timeout=1`;
  assert.equal(await firstValue(uri.replace(/1$/, "30"), "SELECT current_schema"), "Shop");
  using link = await linkTo(uri);
  link.freeze();
  await using source = openSql(link.uri);
  await assert.rejects(source.probe(limits()), { message: /no answer in 1(\.0)? ?s/ });
});

for (const provider of SERVERS) {
  sqlTest(provider, "encrypts as useSSL says", async () => {
    await using db = await scratchSql(provider);
    const [bare, ca] = db.uri.split("?");
    const query = provider === "postgres"
      ? "SELECT cipher FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
      : "SHOW STATUS LIKE 'Ssl_cipher'";
    const isEncrypted = async (parameters) => {
      await using source = openSql(`${bare}?${parameters}`);
      return Boolean((await rowsOf(source, query))[0].at(-1));
    };
    assert.equal(await isEncrypted("useSSL=true"), true);
    assert.equal(await isEncrypted(`useSSL=false&${ca}`), true);
    const key = provider === "mysql" ? "&allowPublicKeyRetrieval=true" : "";
    assert.equal(await isEncrypted(`useSSL=false${key}`), false);
  });
}

sqlTest("postgres", "honours a search path and the kind of server", async () => {
  await using db = await scratchSql("postgres", "CREATE SCHEMA shop");
  const path = "SELECT array_to_string(current_schemas(false), ' ')";
  assert.equal(await firstValue(`${db.uri}&currentSchema=shop`, path), "shop");
  assert.equal(await firstValue(`${db.uri}&search_path=shop,public`, path), "shop public");
  assert.equal(await firstValue(`${db.uri}&search_path=it's,shop`, path), "shop");
  assert.equal(await firstValue(`${db.uri}&target_session_attrs=read-write`), 1n);
  await assert.rejects(firstValue(`${db.uri}&target_session_attrs=standby`), {
    message: /is a primary/,
  });
});

sqlTest("postgres", "searches a schema before the account's own path, or refuses it", async () => {
  await using db = await scratchSql(
    "postgres",
    "CREATE SCHEMA extensions",
    "CREATE TABLE extensions.t AS SELECT 7 AS n",
  );
  await db.run(`ALTER DATABASE ${db.name} SET search_path = public, extensions`);
  assert.equal(await firstValue(`${db.uri}&schema=public`, "SELECT n FROM t"), 7n);
  await assert.rejects(firstValue(`${db.uri}&schema=stagng`, "SELECT n FROM t"), {
    code: "postgres.database_not_found",
    message: /no schema "stagng"/,
  });
});

Deno.test("a Neo4j URI may have routing hints, but no TLS parameter", () => {
  assert.equal(locate("neo4j://h?policy=eu", "/", "a").provider, "neo4j");
  assert.throws(() => locate("neo4j://h?encrypted=true", "/", "a"), { fix: /neo4j\+s/ });
});

sqlTest("postgres", "follows PGSSLMODE when the URI has no mode", async () => {
  await using db = await scratchSql("postgres");
  const bare = db.uri.split("?")[0];
  Deno.env.set("PGSSLMODE", "verify-full");
  try {
    await assert.rejects(firstValue(bare), { code: "postgres.tls_mismatch" });
    assert.equal(await firstValue(`${bare}?sslmode=require`), 1n);
    const onSocket = { name: "a", provider: "postgres", uri: "postgres:///crm?host=/folder" };
    assert.equal(postgresAddress(onSocket).tls.required, false);
  } finally {
    Deno.env.delete("PGSSLMODE");
  }
});
