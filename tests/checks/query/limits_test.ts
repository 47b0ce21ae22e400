import assert from "node:assert/strict";
import { mayBeCutShort } from "../../../lib/checks/query/limits.ts";
import { readQuery } from "../../../lib/evidence/origin/read.ts";

Deno.test("FETCH FIRST cuts offenders short as LIMIT does", async () => {
  const text = "SELECT id FROM (SELECT id FROM o WHERE total < 0 FETCH FIRST 2 ROWS ONLY) AS bad";
  const query = await readQuery(text, "postgres");
  assert.deepEqual([1, 2].map((rows) => mayBeCutShort(query, {}, rows)), [false, true]);
});
