import assert from "node:assert/strict";
import { scratchProject } from "../support/cli.ts";
import { mcpSession } from "../support/mcp.ts";
import { scratchSql, sqlProfiles } from "../support/sql.ts";

const MODEL = `model:
  tables:
    orders:
      key: id
      properties: { total: { type: integer, min: 0 } }
`;
const RANGE = "shop/orders.total.range";

Deno.test("a project with only tables is run, listed, waived, compared and explained", async () => {
  await using db = await scratchSql(
    "sqlite",
    "CREATE TABLE orders (id INTEGER, total INTEGER)",
    "INSERT INTO orders VALUES (1, 5), (2, -1), (3, -1)",
  );
  await using project = await scratchProject({
    "profiles.yml": sqlProfiles({ crm: db.uri }),
    "checks/shop.yml": MODEL,
  });
  const exported = await project.cli("offenders", RANGE, "--format", "jsonl");
  const rows = exported.stdout.trim().split("\n").map((line) => JSON.parse(line));
  assert.deepEqual(rows.map(({ key, value }) => [key.id, value]), [[2, -1], [3, -1]]);

  await using mcp = await mcpSession(project);
  const explained = await mcp.text("explain_failure", { name: RANGE });
  assert.match(explained, /Each of the 2 rows listed has value: -1/);

  assert.equal((await project.cli("waive", RANGE, "--reason", "Refunds")).code, 0);
  assert.equal((await project.cli("run")).code, 0);
  await db.run("INSERT INTO orders VALUES (4, -7)");
  assert.equal((await project.cli("run")).code, 1);
  const { measured, expected } = (await project.results()).checks.at(-1);
  assert.deepEqual([measured.violations, measured.waived, expected.provider], [1, 2, "sqlite"]);
  assert.match((await project.cli("changes")).stdout, /id: 4/);
});
