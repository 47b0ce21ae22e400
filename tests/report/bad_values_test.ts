import assert from "node:assert/strict";
import { scratchProject } from "../support/cli.ts";
import { scratchNeo4j } from "../support/neo4j.ts";

// Most bad values differ, and the commonest of those that repeat is personal.
const ITEMS = `UNWIND range(1, 4000) AS i CREATE (:Item {
  id: i,
  price: CASE WHEN i <= 1100 OR i > 2900 THEN 'p' + i WHEN i % 3 = 0 THEN 'N/A'
    WHEN i % 3 = 1 THEN 'ann@example.com' WHEN i % 2 = 0 THEN '-' ELSE 1.5 END,
  password: 'hunter2'
})`;

const SUITE = `model:
  nodes:
    Item:
      key: [id]
      properties:
        price: { type: float, waive: [{ key: { id: 1200 }, reason: Known }] }
        password: integer
`;

Deno.test("a failed type check shows its values, and the commonest of all offenders", async () => {
  await using db = await scratchNeo4j(ITEMS);
  await using project = await scratchProject({ "checks/items.yml": SUITE }, db);
  const { stdout } = await project.cli("run");
  assert.match(stdout, /Commonest values of all 3,699: "N\/A" ×599, "-" ×300\n/);
  assert.match(stdout, /value: "xxxxxxx", actual type: STRING[^]*is masked/);

  for (const format of ["markdown", "junit", "github", "json"]) {
    const report = (await project.cli("report", "--format", format)).stdout;
    assert.match(report, /xxxxxxx[^]{0,80}STRING|STRING[^]{0,80}xxxxxxx/, format);
    assert.match(report, /N\/A/, format);
    assert.doesNotMatch(report, /hunter2|ann@example/, format);
  }
  const csv = (await project.cli("offenders", "items/Item.price.type")).stdout;
  assert.match(csv, /^key.id,value,type,[^]*\n1,p1,STRING,/);

  const redacted = await project.cli("run", "--redact", "--format", "json");
  assert.doesNotMatch(redacted.stdout, /N\/A|STRING|common_values/);
});
