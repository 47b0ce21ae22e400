import assert from "node:assert/strict";
import { scratchProject } from "../support/cli.ts";
import { scratchNeo4j } from "../support/neo4j.ts";

const has = (property: string) =>
  `  - { id: ${property}, check: completeness, with: { label: Book, property: ${property} } }\n`;

Deno.test("a run that passes beside a draft ends by saying that the draft was not run", async () => {
  await using db = await scratchNeo4j("CREATE (:Book {id: 1})");
  await using project = await scratchProject({
    "checks/approved.yml": `conformance:\n${has("id")}`,
    "checks/draft.yml": `generated: true\nconformance:\n${has("title")}${has("year")}`,
  }, db);
  const { code, stdout } = await project.cli("run");
  assert.equal(code, 0);
  assert.deepEqual(stdout.trimEnd().split("\n").slice(-3, -1), [
    "2 drafted checks await approval and were not run.",
    'To approve, review with "graphcheck try checks/draft.yml", then delete "generated: true" from that file.',
  ]);
});
