import assert from "node:assert/strict";
import { freePort } from "../../scripts/servers/process.ts";
import { scratchProject } from "../support/cli.ts";
import { scratchNeo4j } from "../support/neo4j.ts";

const SUITE = "competency: [{ id: q, question: q, query: RETURN 1, expect: { empty: false } }]";

async function connect(db, changes) {
  const profile = { uri: db.uri, user: db.user, password: db.password, ...changes };
  await using project = await scratchProject({
    "checks/a.yml": SUITE,
    "profiles.yml": JSON.stringify({ default: "a", profiles: { a: profile } }),
  });
  const { code, stdout, stderr } = await project.cli("run");
  const results = await project.results();
  assert.ok(!(stdout + stderr + JSON.stringify(results)).includes(profile.password));
  assert.equal(code, results.run.error ? 3 : 0);
  return results.run.error;
}

const scheme = (db, name) => db.uri.replace("bolt", name);

for (
  const [name, changes, code, fix] of [
    ["a wrong password", () => ({ password: "not-the-password" }), "neo4j.auth_failed", /password/],
    [
      "a closed port",
      () => ({ uri: `bolt://127.0.0.1:${freePort()}` }),
      "neo4j.unreachable",
      /port/,
    ],
    [
      "a closed port, routed",
      () => ({ uri: `neo4j://127.0.0.1:${freePort()}` }),
      "neo4j.unreachable",
      /port/,
    ],
    ["a wrong database", () => ({ database: "nope" }), "neo4j.database_not_found", /"database"/],
    [
      "a wrong database, routed",
      (db) => ({ uri: scheme(db, "neo4j"), database: "nope" }),
      "neo4j.database_not_found",
      /"database"/,
    ],
    ["a private CA and ca_file", (db) => ({ uri: scheme(db, "bolt+s"), ca_file: db.caFile })],
    [
      "a private CA and ca_file, routed",
      (db) => ({ uri: scheme(db, "neo4j+s"), ca_file: db.caFile }),
    ],
    [
      "a private CA and no ca_file",
      (db) => ({ uri: scheme(db, "bolt+s") }),
      "neo4j.tls_mismatch",
      /ca_file/,
    ],
    [
      "a private CA and no ca_file, routed",
      (db) => ({ uri: scheme(db, "neo4j+s") }),
      "neo4j.tls_mismatch",
      /ca_file/,
    ],
    ["a private CA and +ssc", (db) => ({ uri: scheme(db, "bolt+ssc") })],
    [
      "a ca_file that is missing",
      (db) => ({ uri: scheme(db, "bolt+s"), ca_file: "none.pem" }),
      "profile.invalid",
      /PEM/,
    ],
  ]
) {
  Deno.test(`connecting with ${name} ${code ? `fails with ${code}` : "works"}`, async () => {
    await using db = await scratchNeo4j();
    const error = await connect(db, changes(db));
    assert.equal(error?.code, code, error?.message);
    if (fix) assert.match(error.fix, fix);
  });
}

Deno.test("connecting to an HTTP port says so", async () => {
  await using web = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    () => new Response(),
  );
  const error = await connect({
    uri: `bolt://127.0.0.1:${web.addr.port}`,
    user: "u",
    password: "secret-word",
  });
  assert.equal(error.code, "neo4j.unreachable");
  assert.match(error.fix, /Bolt port/);
});

Deno.test("connecting to a server that stays silent gives up", async () => {
  using silent = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const error = await connect({
    uri: `bolt://127.0.0.1:${silent.addr.port}`,
    user: "u",
    password: "secret-word",
  });
  assert.deepEqual([error.code, /did not answer/.test(error.message)], ["neo4j.unreachable", true]);
});
