// Apart from the other databases' tests, so that those do not wait for a Trino.
import assert from "node:assert/strict";
import { sqlTest } from "../support/sql.ts";
import { queriesOf } from "../support/tables.ts";
import { scratchTrino } from "../support/trino.ts";
import { assertSameMeaning } from "./same_meaning.ts";

sqlTest("trino", "gives each rule the meaning that it has on a graph", async () => {
  await assertSameMeaning("trino", scratchTrino);
});

sqlTest("trino", "reads a large table whole only once", async () => {
  await using db = await scratchTrino(
    'CREATE TABLE orders AS SELECT orderkey AS id, orderstatus AS status FROM tpch."sf0.1".orders',
  );
  const [pass, ...others] = await queriesOf(db, [`conformance:
  - { id: known, check: value_in_set, with: { table: orders, property: status, values: [O] } }
  - { id: positive, check: assert, with: { table: orders, condition: id > 0 } }`]);
  assert.match(pass, /^SELECT count/);
  assert.deepEqual(others.map((query) => query.split("\n").at(-1)), ["LIMIT 50"]);
});
