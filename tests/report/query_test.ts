import assert from "node:assert/strict";
import { queryOf, scriptOf } from "../../lib/report/query.ts";
import { toJson } from "../../lib/values/json.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { passed } from "../support/results.ts";

Deno.test("pasted parameters mean to Neo4j what they meant to the check", async () => {
  await using db = await scratchNeo4j();
  const values = {
    text: "a\"b'c\\d\n\x1b客户 \\u0022 C:\\users",
    "odd `name": [9007199254740993n, 2n, 2, 1e21, 1e-7, -0.5, null, true],
    map: { "a b": { c: [] } },
  };
  const check = passed("a", {
    params: { ...toJson(values) as object, day: "2024-02-29" },
    expected: { typed_params: { day: 'date("2024-02-29")' } },
  });
  const literal = /^:param (.*);$/.exec(queryOf(check)!.params)![1];
  const [row] = await db.run(`WITH ${literal} AS p RETURN p{.*, day: p.day.year} AS p`);
  assert.deepEqual(row.p, { ...values, day: 2024n });
});

Deno.test("a SQL query has its parameters in a comment, and ends after its last comment", () => {
  const check = passed("a", {
    compiled_query: "SELECT 1 -- one",
    expected: { provider: "sqlite" },
  });
  assert.equal(
    scriptOf(queryOf(check)!),
    '-- Parameters: values = ["new", "paid"]\nSELECT 1 -- one\n;',
  );
});
