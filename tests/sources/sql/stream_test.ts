import assert from "node:assert/strict";
import {
  ENDLESS,
  limits,
  PROVIDERS,
  rowsOf,
  scratchSql,
  SERVERS,
  sqlTest,
  STREAMED,
  untilRunning,
} from "../../support/sql.ts";

const DIGITS = [
  "CREATE TABLE d (n integer)",
  `INSERT INTO d VALUES ${[..."0123456789"].map((n) => `(${n})`)}`,
];

/** A query with 10 to the power of `digits` rows. */
function manyRows(digits: number) {
  const tables = Array.from({ length: digits }, (_, at) => `d d${at}`);
  return { text: `SELECT ${STREAMED} d0.n AS endless FROM ${tables}`, params: {} };
}

for (const provider of PROVIDERS) {
  sqlTest(provider, "hands over every row of a long result", async () => {
    await using db = await scratchSql(provider, ...DIGITS);
    let sum = 0n;
    await db.source.read(manyRows(5), limits(), ([n]) => void (sum += n as bigint));
    assert.equal(sum, 450_000n);
  });

  sqlTest(provider, "stops a result that the sink has seen enough of", async () => {
    await using db = await scratchSql(provider, ...DIGITS);
    for (const digits of [1, 11]) {
      let rows = 0;
      const { finished } = await db.source.read(manyRows(digits), limits(), () => ++rows === 3);
      assert.deepEqual([rows, finished], [3, false]);
    }
    if (provider !== "sqlite") await untilRunning(db, 0);
    assert.deepEqual(await rowsOf(db.source, "SELECT 1"), [[1n]]);
  });

  sqlTest(provider, "passes on what the sink throws", async () => {
    await using db = await scratchSql(provider, ...DIGITS);
    const read = db.source.read(manyRows(11), limits(), () => assert.fail("from the sink"));
    await assert.rejects(read, { message: "from the sink" });
    if (provider !== "sqlite") await untilRunning(db, 0);
  });

  sqlTest(provider, "times out one query while others run beside it", async () => {
    await using db = await scratchSql(provider);
    const slow = assert.rejects(rowsOf(db.source, ENDLESS[provider], {}, limits(500)), {
      code: "engine.timeout",
    });
    const numbers = [1n, 2n, 3n, 4n];
    const quick = await Promise.all(numbers.map((n) => rowsOf(db.source, "SELECT $n", { n })));
    assert.deepEqual(quick.flat(2), numbers);
    await slow;
    if (provider !== "sqlite") await untilRunning(db, 0);
  });

  sqlTest(
    provider,
    "rejects with the reason of a cancellation that comes while connecting",
    async () => {
      await using db = await scratchSql(provider);
      const cancel = new AbortController();
      const read = rowsOf(db.source, ENDLESS[provider], {}, limits(9e6, cancel.signal));
      cancel.abort(new Error("cancelled"));
      await assert.rejects(read, { message: "cancelled" });
    },
  );
}

for (const provider of SERVERS) {
  sqlTest(provider, "stops a cancelled query on the server", async () => {
    await using db = await scratchSql(provider);
    const cancel = new AbortController();
    const read = rowsOf(db.source, ENDLESS[provider], {}, limits(9e6, cancel.signal));
    await untilRunning(db, 1);
    cancel.abort(new Error("cancelled"));
    await assert.rejects(read, { message: "cancelled" });
    await untilRunning(db, 0);
  });
}
