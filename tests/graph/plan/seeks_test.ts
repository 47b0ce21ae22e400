// Checks of one load, picked by an indexed property, must cost the same however old the graph is.
import assert from "node:assert/strict";
import { LOAD_SIZE, loadChecks } from "../../../scripts/bench/rows/last_load.ts";
import { loadCypher } from "../../../scripts/servers/neo4j_client.ts";
import { TUNING } from "../../../lib/graph/plan/tuning.ts";
import { scratchNeo4j } from "../../support/neo4j.ts";
import { ownRows, runTuned } from "../../support/rules.ts";
import { profiled, sentDuring, totalHits } from "./db_hits.ts";

const LOADS = new URL("../../../scripts/bench/graphs/loads.cypher", import.meta.url);
const vars = { since: "2030-01-31" };

// A graph of this test's size is piloted and sliced as one of millions is by default.
const AS_IF_LARGE = { ...TUNING, minPilot: 40_000, minSplit: 20_000 };

const withWhere = (where, checks) => checks.map((it, i) => ({ id: `c${i}`, where, ...it }));
const reference = (property, to_property) => ({
  check: "reference",
  with: { label: "Order", property, to_label: "Customer", to_property },
});

const SUITES = {
  literal: { conformance: loadChecks((x) => `${x}.loaded_on = date('2030-01-31')`) },
  variable: { vars, conformance: loadChecks((x) => `${x}.loaded_on >= date($since)`) },
  model: {
    vars,
    model: {
      where: "n.loaded_on >= date($since)",
      nodes: {
        Customer: { key: ["id"], properties: { id: "integer", name: "string" } },
        Order: {
          key: ["number"],
          properties: {
            total: { type: "float", min: 0, where: "n.status = 'new'" },
            status: { in: ["new", "paid", "shipped"] },
            channel: "string",
            loaded_on: "date",
          },
        },
      },
    },
  },
  witnesses: {
    vars,
    conformance: withWhere("n.loaded_on >= date($since)", [
      { check: "assert", with: { label: "Order", condition: "n.channel STARTS WITH 'w'" } },
      { check: "cardinality", with: { from_label: "Customer", rel_type: "PLACED", max: 2 } },
      reference("customer_id", "id"),
      { ...reference("customer_id", "id"), tolerance: { max_count: 5 } },
      {
        check: "count",
        with: { label: "Order", max: 0 },
        where: "n.loaded_on >= date($since) AND (n.channel = 'fax' OR n.total < 0)",
      },
      {
        check: "value_in_set",
        with: { label: "Order", property: "status", values: ["new"] },
        waive: [{ key: { number: "O1" }, reason: "known" }],
      },
    ]),
  },
};

async function costOf(db, suite) {
  const { outcome, sent } = await sentDuring(() =>
    runTuned(db, JSON.stringify(suite), AS_IF_LARGE)
  );
  assert.deepEqual(outcome.filter(({ error }) => error).map(({ error }) => error), []);
  const answers = outcome.map(({ id, verdict, measured }) =>
    [id, verdict, measured.violations, measured.population].join(" ")
  );
  const costs = await profiled(db, sent);
  return { answers, hits: totalHits(costs), dearest: costs.slice(0, 3) };
}

// For a `where` that names `channel`, the search for an order with one starts at the highest id. That
// is as a rule in the last load, but not here, where the server hands out ids that other tests freed.
const CHANNEL_AT_HIGHEST_ID = `MATCH (o:Order) WITH o ORDER BY id(o) DESC LIMIT 1
SET o.channel = 'web'`;

async function costsAfter(loads, suites) {
  await using db = await scratchNeo4j();
  await loadCypher(db, LOADS, { n: BigInt(loads * LOAD_SIZE) });
  await db.run(CHANNEL_AT_HIGHEST_ID);
  const costs = {};
  for (const [name, suite] of Object.entries(suites)) costs[name] = await costOf(db, suite);
  return costs;
}

Deno.test("checks of the last load cost what that load costs", async (t) => {
  const { alone } = await costsAfter(1, { alone: { conformance: loadChecks(() => undefined) } });
  const young = await costsAfter(6, SUITES);
  const old = await costsAfter(18, SUITES);
  for (const name in SUITES) {
    await t.step(`${name}: three times the graph takes no more db hits`, () => {
      assert.deepEqual(old[name].answers, young[name].answers);
      assert.ok(old[name].hits <= 1.02 * young[name].hits, Deno.inspect([young[name], old[name]]));
    });
  }
  for (const name of ["literal", "variable"]) {
    await t.step(`${name}: the answers and about the db hits of that load alone`, () => {
      assert.deepEqual(old[name].answers, alone.answers);
      // Alone, the load's relationships are searched for strays once. Within a `where`, each is followed.
      assert.ok(old[name].hits <= 1.4 * alone.hits, Deno.inspect([alone, old[name]]));
    });
  }
});

Deno.test("an assert looks for its property in the members that it checks, whatever their ids", async () => {
  await using db = await scratchNeo4j(
    "UNWIND range(1, 9000) AS i CREATE (:Order {load: 1})",
    "MATCH (o:Order) WITH o ORDER BY id(o) SKIP 4000 LIMIT 10 SET o.load = 2, o.channel = 'web'",
    "CREATE INDEX FOR (o:Order) ON (o.load)",
  );
  const conformance = withWhere("n.load = 2", [
    { check: "assert", with: { label: "Order", condition: "n.channel STARTS WITH 'w'" } },
  ]);
  const { answers, hits, dearest } = await costOf(db, { conformance });
  assert.deepEqual(answers, ["c0 pass 0 10"]);
  assert.ok(hits < 1000, Deno.inspect(dearest));
});

const ITEMS = `UNWIND range(1, 6000) AS i
CREATE (:Item {id: i, shelf: i % 100, size: CASE WHEN i <= 70 THEN 1.0 ELSE i END})`;

Deno.test("checks share one scan if no index narrows their wheres", async () => {
  await using db = await scratchNeo4j(ITEMS, "CREATE INDEX FOR (n:Item) ON (n.id)");
  const conformance = ["n.id > 10", "n.id > 20", "n.shelf = 1"].map((where, i) => (
    { id: `c${i}`, check: "completeness", with: { label: "Item", property: "size" }, where }
  ));
  const { outcome, sent } = await sentDuring(() => runTuned(db, JSON.stringify({ conformance })));
  assert.deepEqual(outcome.map(({ measured }) => measured.population), [5990, 5980, 60]);
  assert.equal(sent.filter(({ text }) => text.includes("AS flag")).length, 1);
});

Deno.test("a value is tested as it is stored, and not as it was sought", async () => {
  await using db = await scratchNeo4j(ITEMS, "CREATE INDEX FOR (n:Item) ON (n.size)");
  const conformance = withWhere("n.size = 1", [
    { check: "property_type", with: { label: "Item", property: "size", type: "integer" } },
    { check: "assert", with: { label: "Item", condition: "n.size / 2 = 0" } },
  ]);
  for (const check of await runTuned(db, JSON.stringify({ conformance }))) {
    assert.equal(check.measured.violations, 70);
    assert.equal((await ownRows(db, check)).length, 70);
  }
});

Deno.test("a where that asks for 0 also reaches -0.0, which an index keeps apart", async () => {
  await using db = await scratchNeo4j(
    ITEMS,
    "CREATE (:Item {size: 0, shelf: 1}), (:Item {size: -0.0})",
    "CREATE INDEX FOR (n:Item) ON (n.size)",
  );
  const conformance = ["n.size = 0", "0.0 = n.size", "n.size IN $sizes"].map((where, i) => (
    { id: `c${i}`, check: "completeness", with: { label: "Item", property: "shelf" }, where }
  ));
  const checks = await runTuned(db, JSON.stringify({ vars: { sizes: [0, -5] }, conformance }));
  for (const { measured } of checks) {
    assert.deepEqual([measured.population, measured.violations], [2, 1]);
  }
});

Deno.test("a reference that differs only in type is found among many indexed targets", async () => {
  await using db = await scratchNeo4j(
    "UNWIND range(1, 10000) AS i CREATE (:Customer {id: i, code: toString(i)})",
    "CREATE (:Order {text: '9000', number: 9000})",
    "CREATE INDEX FOR (n:Customer) ON (n.id)",
    "CREATE INDEX FOR (n:Customer) ON (n.code)",
  );
  const conformance = withWhere(undefined, [reference("text", "id"), reference("number", "code")]);
  const { outcome, sent } = await sentDuring(() => runTuned(db, JSON.stringify({ conformance })));
  assert.match(outcome[0].evidence.message, /"text" is STRING where "id" is INTEGER/);
  assert.match(outcome[1].evidence.message, /"number" is INTEGER where "code" is STRING/);
  const costs = await profiled(db, sent);
  assert.ok(totalHits(costs) < 1000, Deno.inspect(costs[0]));
});
