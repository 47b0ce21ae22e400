import assert from "node:assert/strict";
import { scratchProject } from "../support/cli.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { scanOf, summaries } from "./scanning.ts";

Deno.test("a scan finds personal data in every value, and not in its lookalikes", async () => {
  await using db = await scratchNeo4j(
    `UNWIND range(1, 20000) AS i CREATE (:Note {
      text: CASE i WHEN 7 THEN 'Ask qx@b.de' WHEN 9 THEN 'Call (415) 555-0100' ELSE 'Fine' END})`,
    `UNWIND range(1, 200) AS i CREATE (:Thing {
      barcode: toString(4006381330000 + i), ref: toString(4000000000000000 + i),
      remote: 'git@host.org:team/x' + i + '.git', image: 'icon' + i + '@2x.png',
      lat: 441.5, longitude: CASE WHEN i < 4 THEN 12.5 ELSE 441.5 END,
      amount: CASE i WHEN 1 THEN 4111111111111111 ELSE i END})`,
    "CREATE (a:One:Two {tags: ['x', '078-05-1120']})-[:SAW {what: 'GB82WEST12345698765432'}]->(a)",
  );
  await using project = await scratchProject({}, db);
  const { findings } = await scanOf(project, undefined, { all: true });
  const personal = findings.filter(({ kind }) => kind === "personal_data");
  assert.deepEqual(summaries(personal), [
    "personal_data Note.text 2",
    "personal_data One.tags 1",
    "personal_data SAW.what 1",
    "personal_data Thing.amount 1",
    "personal_data Thing.longitude 3",
  ]);
  assert.ok(personal.every(({ examples, count }) => examples.length === count));
  assert.doesNotMatch(JSON.stringify(findings), /qx@|555-0100|078-05|GB82|4111111/);
});
