import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { scratchProject } from "../support/cli.ts";
import { type Answer, mcpSession } from "../support/mcp.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { ENDLESS } from "../support/running.ts";
import { asks, NAMED, SHOP, STATUS, suite } from "./shop.ts";

Deno.test("validate_suite places every mistake at once, with no project or database", async () => {
  await using project = await scratchProject();
  await Deno.remove(`${project.root}/graphcheck.yml`);
  await using mcp = await mcpSession(project);
  assert.deepEqual(await mcp.call("validate_suite", { text: suite([NAMED]) }), {
    ok: true,
    problems: [],
  });
  const text = `conformance:
  - { id: a, check: completness, with: { label: A, property: b } }
  - { id: b, check: completeness, with: { label: A, property: b }, severty: warn }`;
  const { ok, problems } = await mcp.call("validate_suite", { text });
  assert.deepEqual([ok, problems.map(({ line, column }: Answer) => [line, column])], [false, [[
    2,
    21,
  ], [
    3,
    68,
  ]]]);
  assert.deepEqual(Object.keys(problems[0]), ["code", "message", "fix", "line", "column"]);
  assert.match(problems[0].fix, /"completeness"/);
});

Deno.test("try_suite runs generated checks and writes no file", async () => {
  await using db = await scratchNeo4j(...SHOP);
  await using project = await scratchProject({}, db);
  await using mcp = await mcpSession(project);
  const files = () => globSync(["**", ".*"], { cwd: project.root });
  const before = files();
  const { checks } = await mcp.call("try_suite", {
    text: suite([STATUS, NAMED], { generated: true }),
    connection: "local",
  });
  assert.deepEqual(
    checks.map(({ name, status, sample }: Answer) => [name, status, sample.length]),
    [[
      "status",
      "fail",
      4,
    ], ["named", "pass", 0]],
  );
  assert.deepEqual(files(), before);
  assert.match(
    await mcp.error("try_suite", { text: suite([NAMED]), connection: "other" }),
    /^profile\.not_found/,
  );
});

Deno.test("try_suite keeps to the read-only guard and the project's timeout", async () => {
  await using db = await scratchNeo4j(...SHOP);
  const settings =
    "project: p\nchecks: checks\nartifacts: .graphcheck\nengine: { query_timeout: 3s }\n";
  await using project = await scratchProject({ "graphcheck.yml": settings }, db);
  await using mcp = await mcpSession(project);
  const text = suite([
    { ...NAMED, where: "true) DETACH DELETE n //" },
    asks("write", "MATCH (n) DETACH DELETE n"),
    asks("slow", ENDLESS, { empty: true }, { timeout: "1h" }),
  ]);
  const { checks } = await mcp.call("try_suite", { text });
  assert.deepEqual(checks.map(({ status }: Answer) => status), ["error", "error", "error"]);
  assert.match(checks[1].detail, /^neo4j\.write_rejected/);
  assert.match(checks[2].detail, /^engine\.timeout.* 3s/);
  assert.deepEqual(await db.run("RETURN COUNT { () } AS n"), [{ n: 80n }]);
});

Deno.test("try_suite refuses text that names a file, holds settings, is invalid or has no check", async () => {
  await using project = await scratchProject({ "private.csv": "v\nnot-to-be-shown\n" });
  await using mcp = await mcpSession(project);
  const drift = (baseline: string) =>
    `drift: [{ id: d, metric: node_count, target: { label: A }, baseline: '${baseline}', tolerance: { max_delta: 0 } }]`;
  const cases = [
    [
      suite([asks("csv", "RETURN 'a' AS v", { same_as: { file: "private.csv" } })]),
      /^run\.draft_names_file/,
    ],
    [drift("baselines/prod.json"), /^run\.draft_names_file/],
    [drift("prod.json"), /^run\.draft_names_file/],
    [
      suite([NAMED], { engine: { allow_procedures: ["db.clearQueryCaches"] } }),
      /^run\.suite_invalid.*"engine"/,
    ],
    ["conformance: [{ id: a, check: nope }]", /^run\.suite_invalid: draft\.yml:1:/],
    ["", /^run\.nothing_to_try/],
  ] as const;
  for (const [text, error] of cases) assert.match(await mcp.error("try_suite", { text }), error);
});

Deno.test("describe_rules gives an outline and examples that are valid suites", async () => {
  await using project = await scratchProject();
  await using mcp = await mcpSession(project);
  const { rules, suite: outline } = await mcp.call("describe_rules");
  const assertValid = async (text: string) =>
    assert.deepEqual((await mcp.call("validate_suite", { text })).problems, [], text);
  await assertValid(outline);
  assert.ok(rules.length >= 18);
  for (const { name } of rules) {
    await assertValid((await mcp.call("describe_rules", { name })).example);
  }
  assert.match(
    JSON.stringify((await mcp.call("describe_rules", { name: "completeness" })).options),
    /threshold/,
  );
  assert.match(await mcp.error("describe_rules", { name: "uniquness" }), /"uniqueness"/);
});
