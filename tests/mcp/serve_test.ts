import assert from "node:assert/strict";
import { join } from "node:path";
import { profilesYaml } from "../../scripts/project.ts";
import { freePort } from "../../scripts/servers/process.ts";
import { scratchProject } from "../support/cli.ts";
import { type Answer, mcpSession } from "../support/mcp.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { asks, NAMED, SHOP, STATUS, storedRuns, suite } from "./shop.ts";

const SERVE = ["serve"];
const FILES = { "checks/shop.yml": suite([STATUS, NAMED]) };

Deno.test("mcp serve has exactly three tools, each with an output schema and true annotations", async () => {
  await using project = await scratchProject();
  await using mcp = await mcpSession(project, SERVE);
  assert.equal(mcp.client.getServerVersion()?.name, "GraphCheck");
  assert.match(
    mcp.client.getInstructions()!,
    /never guess a suite id.*not passes.*generated: true/s,
  );
  const { tools } = await mcp.client.listTools();
  assert.deepEqual(
    tools.map((it) => [it.name, it.inputSchema.required, it.annotations?.readOnlyHint]),
    [["list_checks", undefined, true], ["run_suite", ["suite"], false], [
      "get_results",
      undefined,
      true,
    ]],
  );
  for (const { outputSchema } of tools) assert.match(String(outputSchema?.$schema), /2020-12/);
});

Deno.test("list_checks gives resolved values with no database, and the problems of invalid files", async () => {
  const checks = [
    NAMED,
    asks("some", "RETURN 1", { empty: false }),
    asks("one", "RETURN 1", { equals: [1] }, { generated: true }),
  ];
  await using project = await scratchProject({
    "checks/a.yml": suite(checks, { defaults: { severity: "warn", tags: ["t"] } }),
  });
  await using mcp = await mcpSession(project, SERVE);
  const common = { severity: "warn", tags: ["t"], generated: false };
  const suites = [{
    suite: "a",
    checks: [
      { id: "named", kind: "conformance", ...common },
      { id: "some", kind: "competency-shape", ...common },
      { id: "one", kind: "competency-regression", ...common, generated: true },
    ],
  }];
  const result = await mcp.client.callTool({ name: "list_checks", arguments: { unknown: 1 } });
  assert.deepEqual(result.structuredContent, { suites });
  assert.deepEqual(await mcp.call("list_checks"), { suites });

  await project.write("checks/b.yml", "conformance:\n  - { id: x, check: completness }\n");
  const { problems, ...valid } = await mcp.call("list_checks");
  assert.deepEqual(valid, { suites });
  assert.deepEqual([problems[0].file, problems[0].line], ["checks/b.yml", 2]);

  await Deno.remove(join(project.root, "checks"), { recursive: true });
  assert.match(await mcp.error("list_checks"), /^run\.checks_missing/);
});

Deno.test("checks that fail, warn or error are a normal result, which get_results returns again", async () => {
  await using db = await scratchNeo4j(...SHOP);
  const checks = [
    STATUS,
    { ...STATUS, id: "soft", severity: "warn" },
    asks("broken", "RETURN nope"),
  ];
  await using project = await scratchProject({ "checks/shop.yml": suite(checks) }, db);
  await using mcp = await mcpSession(project, SERVE);
  const results = await mcp.call("run_suite", { suite: "shop", profile: null });
  assert.deepEqual(results.checks.map((it: Answer) => it.verdict), ["fail", "warn", "errored"]);
  assert.deepEqual([results.schema_version, results.run.exit_code], ["1.2", 1]);
  assert.deepEqual(results, await project.results());
  assert.deepEqual(storedRuns(project.root), [results.run.id]);
  assert.deepEqual(await mcp.call("get_results"), results);
  assert.deepEqual(await mcp.call("get_results", { run_id: results.run.id }), results);
});

Deno.test("max_evidence shortens the answer and not what is stored", async () => {
  await using db = await scratchNeo4j(...SHOP);
  await using project = await scratchProject(FILES, db);
  await using mcp = await mcpSession(project, SERVE);
  for (const tool of ["run_suite", "get_results"]) {
    const { checks: [{ evidence, measured }] } = await mcp.call(tool, {
      suite: "shop",
      max_evidence: 1,
    });
    assert.deepEqual([
      evidence.elements.length,
      measured.offenders.length,
      evidence.truncated,
      evidence.total_count,
    ], [1, 1, true, 4]);
  }
  assert.equal((await project.results()).checks[0].evidence.elements.length, 4);
});

Deno.test("a run that cannot start is a published result with exit code 3", async (t) => {
  await using db = await scratchNeo4j(...SHOP);
  const profiles = (changes: object) => ({ "profiles.yml": profilesYaml({ ...db, ...changes }) });
  const cases: Record<string, [Record<string, string>, string?, string?]> = {
    "profile.missing": [{}, "profiles.yml"],
    "profile.invalid": [{ "profiles.yml": "default: [" }],
    "profile.not_found": [{}, undefined, "other"],
    "profile.password_missing": [profiles({ password: "" })],
    "profile.uri_invalid": [profiles({ uri: "nonsense" })],
    "neo4j.unreachable": [profiles({ uri: `bolt://127.0.0.1:${freePort()}` })],
    "neo4j.auth_failed": [profiles({ user: "nobody" })],
    "run.suite_invalid": [{ "checks/shop.yml": "conformance: 7" }],
    "run.checks_missing": [{}, "checks"],
    "engine.duplicate_suite": [{ "checks/twin.yml": suite([NAMED], { suite: "shop" }) }],
  };
  for (const [code, [files, removed, profile]] of Object.entries(cases)) {
    await t.step(code, async () => {
      await using project = await scratchProject({ ...FILES, ...files }, db);
      if (removed) await Deno.remove(join(project.root, removed), { recursive: true });
      await using mcp = await mcpSession(project, SERVE);
      const { run } = await mcp.call("run_suite", { suite: "shop", profile });
      assert.deepEqual([run.status, run.exit_code, run.error.code], ["failed", 3, code]);
      assert.deepEqual(storedRuns(project.root), [run.id]);
    });
  }
});

Deno.test("an unknown suite is an error that lists the suites, and publishes nothing", async () => {
  await using project = await scratchProject(FILES);
  await using mcp = await mcpSession(project, SERVE);
  assert.match(await mcp.error("run_suite", { suite: "shops" }), /^run\.unknown_suite.*are "shop"/);
  assert.deepEqual(storedRuns(project.root), []);
});

Deno.test("with no project or a bad one, every tool errors until it is put right", async () => {
  await using project = await scratchProject({ ...FILES, "graphcheck.yml": "project: [" });
  await using mcp = await mcpSession(project, SERVE);
  const errors = () =>
    Promise.all(
      ["list_checks", "run_suite", "get_results"].map((it) => mcp.error(it, { suite: "shop" })),
    );
  for (const text of await errors()) assert.match(text, /graphcheck\.yml:1:/);
  await Deno.remove(join(project.root, "graphcheck.yml"));
  for (const text of await errors()) assert.match(text, /^project\.missing/);
  assert.deepEqual(storedRuns(project.root), []);
  await project.write("graphcheck.yml", "project: p\nchecks: checks\nartifacts: .graphcheck\n");
  assert.equal((await mcp.call("list_checks")).suites.length, 1);
});

Deno.test("a result that cannot be stored is an error that names no path", async () => {
  await using project = await scratchProject({ ...FILES, ".graphcheck": "a file" });
  await using mcp = await mcpSession(project, SERVE);
  const text = await mcp.error("run_suite", { suite: "shop" });
  assert.match(text, /^mcp\.artifact_write_failed/);
  assert.ok(!text.includes(project.root));
});

Deno.test("get_results refuses bad ids and damaged runs without echoing an id or a path", async () => {
  const stored = await Deno.readTextFile(
    new URL("../fixtures/results/2.0-python-0.4.0.json", import.meta.url),
  );
  const contradictory = JSON.parse(stored);
  contradictory.totals.pass++;
  await using project = await scratchProject({
    ".graphcheck/runs/theirs/results.json": stored,
    ".graphcheck/runs/zz-malformed/results.json": "{",
    ".graphcheck/runs/zz-contradictory/results.json": JSON.stringify(contradictory),
    "outside/results.json": stored,
  });
  await Deno.symlink(join(project.root, "outside"), join(project.root, ".graphcheck/runs/zz-link"));
  await using mcp = await mcpSession(project, SERVE);
  const cases = {
    "mcp.invalid_run_id": ["", "zz/a", "zz\\a", "..", "../../outside", "zz-link"],
    "mcp.results_not_found": ["zz-absent", undefined],
    "mcp.results_unreadable": ["zz-malformed", "zz-contradictory"],
  };
  for (const [code, ids] of Object.entries(cases)) {
    for (const run_id of ids) {
      const text = await mcp.error("get_results", { run_id });
      assert.ok(text.startsWith(code), `${run_id}: ${text}`);
      assert.doesNotMatch(text, /zz|\//);
    }
  }
  assert.deepEqual(await mcp.call("get_results", { run_id: "theirs" }), JSON.parse(stored));
});

Deno.test("a missing or mistyped argument and an unknown tool are error results", async () => {
  await using project = await scratchProject(FILES);
  await using mcp = await mcpSession(project, SERVE);
  for (const args of [{}, { suite: 7 }, { suite: "shop", max_evidence: 0 }]) {
    assert.match(
      await mcp.error("run_suite", args),
      /^mcp\.invalid_arguments: (suite|max_evidence)/,
    );
  }
  assert.match(await mcp.error("describe_schema"), /^mcp\.unknown_tool.*run_suite/s);
});
