import assert from "node:assert/strict";
import { profilesYaml } from "../../scripts/project.ts";
import { runSuites } from "../../mod.ts";
import { scratchProject } from "../support/cli.ts";
import { mcpSession } from "../support/mcp.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { ADMIN, READER, relayTo } from "../support/relay.ts";

const GRAPH = "CREATE (:T {x: 1}), (:T {x: 2})";
const rule = (also = "") =>
  `conformance: [{ id: a, check: completeness, with: { label: T, property: x }, ${also} }]`;
const SUITES = {
  "checks/rule.yml": rule(),
  "checks/filter.yml": rule("where: n.x > 1"),
  "checks/query.yml":
    "competency: [{ id: a, question: q, query: 'RETURN 42', expect: { empty: false } }]",
};
const DENIED = [...READER, "DENIED read property(ssn) * NODE(*)"];
const WRITES = "neo4j.credential_not_read_only";
const UNVERIFIED = "neo4j.credential_read_only_unverified";
const HIDDEN = "engine.target_inventory_unavailable";

const credentials = ({ uri, user, password }) =>
  `# The details of your instance
NEO4J_URI=${uri}
NEO4J_USERNAME=${user}
NEO4J_PASSWORD=${password}
NEO4J_DATABASE=neo4j
AURA_INSTANCEID=a1b2c3d4
AURA_INSTANCENAME=Free instance
`;

Deno.test("accounts on a server with roles", async (t) => {
  await using db = await scratchNeo4j(GRAPH);
  using relay = await relayTo(db.uri, { edition: "enterprise" });
  const relayed = { ...db, uri: relay.uri.replace("bolt", "neo4j") };
  await using project = await scratchProject({ ...SUITES, "aura.txt": credentials(relayed) });
  const run = (suite, options = {}) =>
    runSuites({ cwd: project.root, envFile: "aura.txt", suites: [suite], ...options });
  const ending = ({ run }) => run.error?.code ?? run.exit_code;

  for (
    const [name, privileges, refusal] of [
      ["a reader", READER, 0],
      ["an administrator", ADMIN, WRITES],
      ["one with all graph privileges", ["GRANTED graph_actions graph * NODE(*)"], WRITES],
      ["one with no privilege rows", [], UNVERIFIED],
      ["one that cannot list its privileges", undefined, UNVERIFIED],
    ]
  ) {
    await t.step(`${name} runs our queries, and a user's own as consent allows`, async () => {
      relay.privileges = privileges;
      relay.statements.length = 0;
      assert.equal(ending(await run("rule")), 0);
      assert.equal(ending(await run("filter")), refusal);
      assert.equal(ending(await run("query")), refusal);
      const sentTheirs = relay.statements.some(({ query }) => /n\.x > 1|RETURN 42/.test(query));
      assert.equal(sentTheirs, !refusal);
      assert.equal(ending(await run("filter", { allowWriteAccess: true })), 0);
      assert.equal(ending(await run("query", { allowWriteAccess: true })), 0);
    });
  }

  await t.step("a denial is refused unless accepted, and then the result says so", async () => {
    relay.privileges = DENIED;
    assert.equal(ending(await run("rule", { allowWriteAccess: true })), HIDDEN);
    const { checks } = await run("rule", { allowHiddenData: true });
    assert.equal(checks[0].verdict, "pass");
    assert.match(checks[0].measured.hidden_data, /denies "read" of "property\(ssn\)"/);
    for (const command of ["run", "scan", "profile", "debug"]) {
      const { code, stdout, stderr } = await project.cli(
        command,
        "--env-file=aura.txt",
        "--allow-hidden-data",
      );
      assert.equal(code, 0, stderr);
      assert.match(stdout + stderr, /Data is hidden from user "neo4j"/, command);
    }
  });

  await t.step("a transient error does not hide a denial", async () => {
    relay.privileges = DENIED;
    relay.faults.push({ query: /PRIVILEGES/, code: "Neo.TransientError.Transaction.Outdated" });
    assert.equal(ending(await run("rule", { allowWriteAccess: true })), HIDDEN);
  });

  await t.step("the flag and the variable give consent, and the fix names them", async () => {
    relay.privileges = ADMIN;
    const tryQuery = (...flags) =>
      project.cli("try", "checks/query.yml", "--env-file", "aura.txt", ...flags);
    const { code, stderr } = await tryQuery();
    assert.equal(code, 3);
    assert.match(stderr, /--allow-write-access, or set GRAPHCHECK_ALLOW_WRITE_ACCESS=true/);
    assert.doesNotMatch(stderr, /profile/);
    assert.equal((await tryQuery("--allow-write-access")).code, 0);
    for (const [value, code] of [["true", 0], ["0", 3], ["perhaps", 3], ["", 3]]) {
      project.env.GRAPHCHECK_ALLOW_WRITE_ACCESS = value;
      assert.equal((await tryQuery()).code, code, value);
    }
  });

  await t.step("an agent needs the consent of whoever started the server", async () => {
    relay.privileges = ADMIN;
    const serve = ["serve", "--inspect", "--env-file", "aura.txt"];
    await using wary = await mcpSession(project, serve);
    assert.match(await wary.text("describe_schema"), /"T"/);
    assert.match(await wary.text("run_check", { name: "query/a" }), /credential_not_read_only/);
    relay.statements.length = 0;
    for (const text of [SUITES["checks/query.yml"], SUITES["checks/filter.yml"]]) {
      assert.match(await wary.error("try_suite", { text }), /credential_not_read_only/);
    }
    assert.match(await wary.error("run_query", { query: "RETURN 42" }), /credential_not_read_only/);
    assert.match(await wary.error("list_offenders", { name: "query/a" }), /not_read_only/);
    assert.match(await wary.text("run_checks"), /credential_not_read_only/);
    assert.match(await wary.text("run_suite", { suite: "filter" }), /credential_not_read_only/);
    await wary.text("explain_failure", { name: "query/a" });
    assert.ok(!relay.statements.some(({ query }) => /n\.x > 1|RETURN 42/.test(query)));
    await using trusted = await mcpSession(project, [...serve, "--allow-write-access"]);
    assert.match(await trusted.text("run_check", { name: "query/a" }), /"pass"/);
  });

  await t.step("a further profile that can write errors only its own checks", async () => {
    relay.privileges = ADMIN;
    const other = profilesYaml(relayed).split("profiles:\n")[1].replace("local", "other");
    const asks = (id, also) =>
      `{ id: ${id}, question: q, query: RETURN 1, expect: { empty: false }, ${also} }`;
    const compares = "{ id: same, question: q, query: RETURN 1 AS n, " +
      "expect: { same_as: { profile: other, query: RETURN 1 AS n } } }";
    await using two = await scratchProject({
      "checks/b.yml": `competency: [${compares}]`,
      "profiles.yml": profilesYaml(db) + other,
      "checks/a.yml": `competency: [${asks("own", "")}, ${asks("other", "profile: other")}]`,
    });
    const { checks } = await runSuites({ cwd: two.root });
    assert.deepEqual(checks.map((it) => it.error?.code ?? it.verdict), ["pass", WRITES, WRITES]);
    assert.match(checks[1].error.fix, /"allow_write_access: true" to the profile/);
  });

  await t.step("someone with only Aura's file gets from a scan to a run", async () => {
    relay.privileges = undefined;
    await using fresh = await scratchProject({
      "aura.txt": credentials(relayed).replaceAll("\n", "\r\n"),
    });
    const cli = (...args) => fresh.cli(...args, "--env-file", "aura.txt");
    assert.equal((await cli("scan")).code, 0);
    assert.match(
      (await cli("init", "--allow-write-access")).stdout,
      /Connected with profile local/,
    );
    assert.ok(!(await Deno.readTextFile(`${fresh.root}/profiles.yml`)).includes(db.password));
    assert.equal((await cli("run")).code, 0);
    assert.match((await fresh.cli("run")).stderr, /profile.password_missing.*--env-file/s);
  });
});

Deno.test("a failed sign-in names the user, and where to correct it", async () => {
  await using db = await scratchNeo4j();
  await using project = await scratchProject();
  Object.assign(project.env, { NEO4J_URI: db.uri, NEO4J_USER: "ada", NEO4J_PASSWORD: "hunter2" });
  const { stderr } = await project.cli("debug");
  assert.match(stderr, /neo4j.auth_failed.*user "ada".*NEO4J_PASSWORD/s);
  assert.doesNotMatch(stderr, /hunter2|profile/);
});
