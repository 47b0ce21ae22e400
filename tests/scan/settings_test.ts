import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchProject } from "../support/cli.ts";
import { scratchNeo4j } from "../support/neo4j.ts";

function everyFile(root) {
  return readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => [entry.name, readFileSync(join(entry.parentPath, entry.name), "utf8")]);
}

const SECRET = /hunter|anonymous|default-pass|31337/i;

for (const column of ["value", "val", "meta_value"]) {
  Deno.test(`a secret setting under ${column} reaches no finding, draft or baseline`, async () => {
    await using db = await scratchNeo4j(
      `UNWIND range(1, 600) AS i CREATE (:Option {id: i,
        key: ['theme', 'smtp_password', 'locale'][i % 3],
        ${column}: CASE i WHEN 1 THEN 'anonymous' WHEN 4 THEN 'Hunter'
          ELSE ['dark', 'hunter', 'en'][i % 3] END})`,
      `UNWIND range(1, 300) AS i CREATE (:Param {id: i,
        name: CASE WHEN i < 30 THEN 'db_password' ELSE 'host' END,
        ${column}: CASE WHEN i < 30 THEN 'default-pass' ELSE 'server ' + i END})`,
      `UNWIND range(1, 300) AS i CREATE (:Limit {id: i,
        name: CASE WHEN i < 100 THEN 'door_passcode' ELSE 'size' END,
        ${column}: CASE WHEN i < 100 THEN 31337 ELSE i END})`,
    );
    await using project = await scratchProject({}, db);
    const scan = await project.cli("scan", "--all", "--write", "checks/draft.yml");
    assert.equal(scan.code, 0, scan.stderr);
    const texts = [["stdout", scan.stdout], ...everyFile(project.root)];
    assert.ok(texts.length > 3);
    const leaks = texts.flatMap(([name, text]) =>
      text.split("\n").filter((line) => SECRET.test(line)).map((line) => `${name}: ${line}`)
    );
    assert.deepEqual(leaks, []);
  });
}
