import assert from "node:assert/strict";
import { join } from "node:path";
import { scratchProject } from "../support/cli.ts";
import { scratchNeo4j } from "../support/neo4j.ts";

const SUITE = `suite: zqxj-suite
conformance:
  - id: zqxj-known
    check: value_in_set
    tags: [zqxj-tag]
    with: { label: Zqxj, property: zqxj_state, values: [zqxj-ok] }
    show: [zqxj_no]
competency:
  - id: zqxj-rows
    question: Is any zqxj the first?
    query: "MATCH (n:Zqxj {zqxj_no: $zqxj}) RETURN n.zqxj_state AS zqxj_column"
    params: { zqxj: 1 }
    expect: { rows: { min: 1 } }
`;
const FILES = { "checks/zqxj.yml": SUITE };

const load = (...bad: number[]) =>
  `UNWIND range(1, 5) AS i
  CREATE (:Zqxj {zqxj_no: i, zqxj_state: CASE WHEN i IN [${bad}] THEN 'zqxj<b>' ELSE 'zqxj-ok' END})`;

Deno.test("run prints each format alone on stdout, and keeps its exit code", async () => {
  await using db = await scratchNeo4j(load(2));
  await using project = await scratchProject(FILES, db);
  const expected = {
    json: /^{\n[^]*"value": "zqxj<b>"[^]*}\n$/,
    junit: /^<\?xml[^]*file="checks\/zqxj.yml" line="3"[^]*zqxj&lt;b&gt;[^]*<\/testsuites>\n$/,
    markdown: /^## ❌[^]*\| `2` \| `"zqxj<b>"` \|/,
    github: /^::error .*\n::error file=checks\/zqxj.yml,line=3,.*zqxj_no: 2.*\n$/,
  };
  for (const [format, pattern] of Object.entries(expected)) {
    const { code, stdout } = await project.cli("run", "--format", format);
    assert.equal(code, 1);
    assert.match(stdout, pattern);
    assert.equal((await project.cli("report", "--format", format)).stdout, stdout);
  }
  const { stdout } = await project.cli("run", "--format", "junit", "--output", "junit.xml");
  assert.match(stdout, /1 of 2 checks failed/);
  assert.match(await Deno.readTextFile(join(project.root, "junit.xml")), expected.junit);
  const page = await Deno.readTextFile(join(project.root, ".graphcheck/runs/latest/report.html"));
  assert.match(page, /same as last run/);
});

Deno.test("run --redact prints and stores no name, value or address", async () => {
  await using db = await scratchNeo4j(load(2));
  await using project = await scratchProject(FILES, db);
  const { code, stdout, stderr } = await project.cli("run", "--redact", "--select", "tag:zqxj-tag");
  assert.equal(code, 1);
  const stored = Deno.readDirSync(join(project.root, ".graphcheck/runs/latest"));
  const texts = [...stored].map(({ name }) =>
    Deno.readTextFileSync(join(project.root, ".graphcheck/runs/latest", name))
  );
  for (const text of [stdout, stderr, ...texts]) assert.doesNotMatch(text, /zqxj|127\.0\.0\.1/i);
});

Deno.test("changes follows offenders through a reload", async () => {
  await using db = await scratchNeo4j(load(2));
  await using project = await scratchProject(FILES, db);
  await project.cli("run");
  const first = (await project.results()).run.id;
  const alone = await project.cli("changes", "--json");
  assert.deepEqual([alone.code, JSON.parse(alone.stdout).error.code], [2, "changes.unavailable"]);

  await db.run("MATCH (n) SET n:Old");
  await db.run(load(2, 4));
  await db.run("MATCH (n:Old) DELETE n");
  await project.cli("run");
  const worse = await project.cli("changes");
  assert.equal(worse.code, 1);
  assert.match(worse.stdout, /zqxj-known: fail \(1\) → fail \(2\)\n +new: {zqxj_no: 4}\n\n/);

  await project.cli("run");
  assert.equal((await project.cli("changes")).code, 0);
  const since = await project.cli("changes", "--since", first, "--json");
  assert.deepEqual([since.code, JSON.parse(since.stdout).regressed], [1, true]);

  await project.cli("run", "--suite", "unknown");
  assert.equal((await project.cli("changes")).code, 2);
});
