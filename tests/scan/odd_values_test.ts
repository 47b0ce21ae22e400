import assert from "node:assert/strict";
import { scratchProject } from "../support/cli.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { scanOf, summaries } from "./scanning.ts";

Deno.test("a scan survives lists that hold 200,000 different numbers as text", async () => {
  await using db = await scratchNeo4j(
    `UNWIND range(0, 1999) AS i
    CREATE (:Paper {cites: [j IN range(1, 100) | toString(100 * i + j)]})`,
  );
  await using project = await scratchProject({}, db);
  assert.deepEqual(summaries((await scanOf(project)).findings), []);
});

Deno.test("an odd form is counted in text of several lines, and in very long text", async () => {
  await using db = await scratchNeo4j(
    `UNWIND range(1, 200) AS i CREATE (:Part {finish: CASE i
      WHEN 1 THEN 'matt black,' WHEN 2 THEN 'matt\\nblack,' WHEN 3 THEN 'matt (black'
      WHEN 4 THEN 'a ' + reduce(text = '(', j IN range(1, 18) | text + text) + ')'
      ELSE 'matt black' END})`,
  );
  await using project = await scratchProject({}, db);
  const found = summaries((await scanOf(project)).findings);
  assert.deepEqual(found.filter((it) => it.startsWith("odd_form")), [
    "odd_form Part.finish 1",
    "odd_form Part.finish 2",
  ]);
});

Deno.test("neither a usual spelling nor a stand-in gives away a masked value", async () => {
  const key = "AKIAQWERTYUIOPASDFGH";
  await using db = await scratchNeo4j(
    `UNWIND range(1, 60) AS i CREATE (:Job {
      runner: CASE WHEN i = 1 THEN '${key}' WHEN i < 9 THEN toLower('${key}') ELSE 'local' END,
      password: CASE WHEN i = 1 THEN 'Swordfish' ELSE 'swordfish' END})`,
    `UNWIND range(1, 60) AS i
    CREATE (:Password {value: CASE i WHEN 1 THEN 'anonymous!' ELSE 'word' + i END})`,
  );
  await using project = await scratchProject({}, db);
  const { findings } = await scanOf(project, undefined, { all: true });
  assert.deepEqual(summaries(findings.filter(({ kind }) => kind === "case_variants")), [
    "case_variants Job.password 1",
    "case_variants Job.runner 1",
  ]);
  assert.doesNotMatch(JSON.stringify(findings), /qwertyuiop|swordfish|anonymous/i);
});

Deno.test("among many coded properties, a break is found only between two that go together", async () => {
  const answers = Array.from({ length: 40 }, (_, at) => `q${at}: i * i * ${at + 3} % 1009 % 10`);
  await using db = await scratchNeo4j(
    `UNWIND range(1, 400) AS i CREATE (:Reply {${answers},
      desk: 'd' + i % 10, team: 't' + CASE WHEN i IN [5, 6] THEN 1 ELSE i % 10 END})`,
  );
  await using project = await scratchProject({}, db);
  const { findings } = await scanOf(project);
  const breaks = findings.filter(({ kind }) => kind === "disagreement");
  assert.deepEqual(breaks.map(({ count }) => count), [2]);
  assert.deepEqual(Object.keys(breaks[0].examples[0].value!).sort(), ["desk", "team"]);
});
