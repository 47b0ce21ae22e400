import assert from "node:assert/strict";
import { Client } from "../../../lib/sources/neo4j/client.ts";
import { type GraphNode, TimeValue, type Value } from "../../../lib/values/value.ts";
import { scratchNeo4j } from "../../support/neo4j.ts";

const TIMES = [
  ["date", "2024-02-29"],
  ["date", "0000-01-01"],
  ["date", "-000001-12-31"],
  ["date", "+999999999-12-31"],
  ["localdatetime", "1969-12-31T23:59:59.000000001"],
  ["localdatetime", "-999999999-01-01T00:00:00"],
  ["datetime", "2024-01-02T03:04:05Z"],
  ["datetime", "2024-01-01T00:00:00.12-09:30"],
  ["datetime", "+999999998-12-31T23:59:59.999999999+18:00"],
  ["datetime", "2024-01-01T00:00:00Z[Europe/London]"],
  ["datetime", "2024-10-27T02:30:00+02:00[Europe/Berlin]"],
  ["datetime", "2024-10-27T02:30:00+01:00[Europe/Berlin]"],
  ["datetime", "2024-01-01T00:00:00.5+05:45[Asia/Kathmandu]"],
  ["datetime", "+300000-07-01T12:00:00+02:00[Europe/Paris]"],
] as const;

Deno.test("scalars, dates and times arrive whole, at any depth, and other drivers are left alone", async () => {
  await using db = await scratchNeo4j("CREATE (:T {at: [datetime('2024-01-02T03:04:05Z')]})");
  const client = new Client({ ...db, name: "graph", provider: "neo4j", caFile: undefined });
  const limits = { timeoutMs: 60_000, signal: new AbortController().signal };
  const rowOf = async (text: string): Promise<Value[]> => (await client.rows({ text }, limits))[0];
  try {
    const written = TIMES.map(([type, text]) => `${type}('${text}')`);
    const times = TIMES.map(([type, text]) => new TimeValue(type, text));
    assert.deepEqual(await rowOf(`RETURN ${written}, {all: [${written}]}`), [
      ...times,
      { all: times },
    ]);
    const [node, old] = await rowOf(
      "MATCH (n:T) RETURN n, datetime({year: -300000, timezone: 'America/New_York'})",
    );
    assert.deepEqual((node as GraphNode).properties, { at: [times[6]] });
    assert.equal((old as TimeValue).text, "-300000-01-01T00:00:00-04:56:02[America/New_York]");
    const integers = [0n, 7n, 15n, 31n].flatMap((bits) => [2n ** bits, -(2n ** bits)])
      .flatMap((it) => [it - 1n, it]);
    const params = { all: [...integers, -0.5, "", "fifteen letters", "Zoë", "é".repeat(100_000)] };
    assert.deepEqual(
      await client.rows({ text: "UNWIND $all AS it RETURN it", params }, limits),
      params.all.map((it) => [it]),
    );
    const [{ now }] = await db.run("RETURN datetime() AS now");
    assert.equal(now instanceof TimeValue, false);
  } finally {
    await client.close();
  }
});
