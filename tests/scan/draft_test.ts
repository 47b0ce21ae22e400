import assert from "node:assert/strict";
import { join } from "node:path";
import { renderScan } from "../../lib/report/scan.ts";
import { cypher, id } from "../../lib/graph/cypher.ts";
import { scratchProject } from "../support/cli.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { brokenChecks, scanOf } from "./scanning.ts";

Deno.test("a draft holds for any name and value, and the terminal shows them as text", async () => {
  const names = ["Order Line", "客户", "C:\\users", "a`b", "\\u0060", "no", "010", "a\n::b\x1b[2J"];
  const values = ["NO", "on", "010", "12:30", "2024-01-01", "~", "it's: #1", "1e3", "a\u2028\x85b"];
  await using db = await scratchNeo4j();
  for (const name of names) {
    const it = id(name);
    const { text, params } = cypher`UNWIND range(0, 199) AS i
      CREATE (a:${it} {${it}: CASE WHEN i < 50 THEN ${values}[i % 9] ELSE 'Plain' END, __proto__: i})
      CREATE (a)-[:${it}]->(:End)`.compile();
    await db.run(text, params);
  }
  await using project = await scratchProject({}, db);
  const scan = await scanOf(project, "draft.yml");
  // deno-lint-ignore no-control-regex
  assert.doesNotMatch(renderScan(scan, false), /\x1b|^::/m);
  const broken = await brokenChecks(project, "draft.yml");
  assert.deepEqual(broken.filter((it) => !it.provenance!.includes("Found") || it.error), []);
  assert.equal(broken.length, scan.findings.length);
});

Deno.test("a closed set survives YAML, and one of people or periods is never drafted", async () => {
  await using db = await scratchNeo4j(`UNWIND range(0, 99) AS i CREATE (:T {
    choice: ['NO', 'on', 'Yes', 'y', 'off', 'true', 'it\\'s: #1', '010', '12:30', '~'][i % 10],
    reviewer: ['alee', 'bli'][i % 2], term: ['2024A', '2024B'][i % 2],
    driver: ['Ann Lee', 'Bo Li'][i % 2], reply_to: ['a@example.org', 'b@example.org'][i % 2]})`);
  await using project = await scratchProject({}, db);
  await scanOf(project, "draft.yml");
  const draft = Deno.readTextFileSync(join(project.root, "draft.yml"));
  assert.match(draft, /value_in_set.*\n.*010/);
  assert.doesNotMatch(draft, /Ann Lee|alee|2024A|example\.org/);
  const broken = await brokenChecks(project, "draft.yml");
  assert.deepEqual(broken.filter((it) => !it.provenance!.includes("Found")), []);
});

Deno.test("a draft passes once a property that held only placeholders is removed", async () => {
  await using db = await scratchNeo4j("UNWIND range(1, 20) AS i CREATE (:T {id: i, fax: 'NULL'})");
  await using project = await scratchProject({}, db);
  await scanOf(project, "draft.yml");
  assert.equal((await brokenChecks(project, "draft.yml")).length, 1);
  await db.run("MATCH (n) REMOVE n.fax");
  assert.deepEqual(await brokenChecks(project, "draft.yml"), []);
});
