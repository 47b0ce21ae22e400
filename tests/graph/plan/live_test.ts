// While a second client inserts, deletes and updates good members, the bad ones are counted exactly.
import assert from "node:assert/strict";
import fc from "fast-check";
import { TUNING } from "../../../lib/graph/plan/tuning.ts";
import { scratchNeo4j } from "../../support/neo4j.ts";
import { ownRows, runSuite, runTuned, workspaceOn } from "../../support/rules.ts";
import { propertyRuns } from "../../support/seed.ts";
import { scanGraph } from "../../../lib/run/scan.ts";
import {
  checks,
  checksWithin,
  dirtyGraph,
  EAGER,
  INDEXES,
  load,
  offenderId,
  SOUGHT,
  suiteOf,
} from "./dirty_graphs.ts";
import { keepWriting } from "./writer.ts";

// The writer keeps pairs `(:A)-[:R]->(:B)`. No one value is good for every rule, so there are
// several writers, each with the checks for which its pairs are good.
const WRITERS = [
  {
    x: "rand()",
    suits: ({ check, with: options }) =>
      ["completeness", "uniqueness", "temporal_sanity"].includes(check) ||
      (check === "property_type" && options.type === "number") ||
      (check === "value_range" && options.min === 0) ||
      (check === "value_not_in_set" && options.values.includes(0)),
  },
  { x: "'a'", suits: ({ check }) => ["property_format", "value_in_set"].includes(check) },
  {
    x: "1",
    suits: ({ check, with: options }) =>
      ["label_cooccurrence", "rel_endpoints", "no_duplicate_rels"].includes(check) ||
      (check === "rel_direction" && options.from_label === "A") ||
      (check === "cardinality" && options.from_label === "B") ||
      (["cardinality", "no_orphans"].includes(check) &&
        options.direction !== (options.label === "B" ? "out" : "in")),
  },
];

const insert = (x, count) =>
  `UNWIND range(1, ${count}) AS k WITH 1000 + $i * 1000 + k AS id, ${x} AS x
CREATE (:A:Good {id: id, x: x, y: x})-[:R {id: id, x: x}]->(:B:Good {id: id})`;
const some = "MATCH (a:A:Good)-[r]->(b) WITH a, r, b ORDER BY rand() LIMIT 20";
const churn = (x) => [
  insert(x, 20),
  `${some} WITH a, r, ${x} AS x SET a.x = x, a.y = x, r.x = x`,
  `${some} DETACH DELETE a, b`,
];

Deno.test("bad members are counted exactly while good ones come, go and change", async () => {
  await using db = await scratchNeo4j(...INDEXES);
  const exact = fc.asyncProperty(dirtyGraph, fc.constantFrom(...SOUGHT), async (data, filter) => {
    for (const { x, suits } of WRITERS) {
      await load(db, data);
      await db.run(insert(x, 200), { i: 1_000_000n });
      const chosen = [...checks, ...checksWithin(filter)].filter(({ written }) => suits(written));
      const run = (tuning) => runTuned(db, suiteOf(chosen), tuning, { evidenceCap: 6 });
      const runs = [];
      {
        await using writer = keepWriting(db, churn(x));
        for (const tuning of [TUNING, { ...EAGER, common: 0.02 }]) runs.push(await run(tuning));
        assert.ok(writer.commits > 2);
      }
      for (const [i, { written }] of chosen.entries()) {
        const about = JSON.stringify(written);
        for (const run of runs) assert.equal(run[i].error, null, about);
        const offenders = (await ownRows(db, runs[0][i])).map(offenderId);
        for (const { measured, evidence } of runs.map((run) => run[i])) {
          assert.equal(measured.violations, offenders.length, about);
          const listed = new Set(evidence?.elements.map(({ id }) => id));
          assert.equal(listed.size, Math.min(6, offenders.length), about);
          assert.ok(listed.isSubsetOf(new Set(offenders)), about);
        }
      }
    }
  });
  await fc.assert(exact, propertyRuns(4));
});

const JOBS = [
  "UNWIND range(1, 30000) AS i CREATE (:Job {id: i, status: 'done'})",
  "CREATE (:Job {id: 1, status: 'stuck'}), (:Job {id: 0, status: 'stuck'})",
];
const JOB_CHURN = [
  "UNWIND range(1, 30) AS k CREATE (:Job:Fresh {id: 100000 + $i * 100 + k, status: 'done'})",
  "MATCH (n:Fresh) WITH n LIMIT 20 DELETE n",
];

Deno.test("a count with a where, a duplicate and a waiver are right on every run of a live graph", async () => {
  await using db = await scratchNeo4j(...JOBS);
  await using _writer = keepWriting(db, JOB_CHURN);
  const suite = `conformance:
  - { id: stuck, check: count, with: { label: Job, max: 0 }, where: n.status = 'stuck' }
  - { id: blank, check: count, with: { label: Job, max: 0 }, where: n.status IS NULL }
  - { id: twins, check: uniqueness, with: { label: Job, property: id } }
  - { id: has-id, check: completeness, with: { label: Job, property: id } }
  - id: done
    check: value_in_set
    with: { label: Job, property: status, values: [done] }
    waive: [{ key: { id: 0 }, reason: known }]
  - { id: few, check: completeness, with: { label: Job, property: id }, where: n.id < 2 }`;
  for (let round = 0; round < 12; round++) {
    const { checks } = await runSuite(db, suite);
    const [stuck, blank, twins, hasId, done, few] = checks.map(({ measured }) => measured);
    assert.deepEqual(
      [stuck.count, blank.count, twins.violations, hasId.violations, done.violations],
      [2, 0, 2, 0, 1],
    );
    assert.equal(few.population, 3);
  }
});

Deno.test("a scan of a live graph finds what is wrong, and invents nothing", async () => {
  await using db = await scratchNeo4j(...JOBS, "CREATE (:Job {id: -1})");
  await using _writer = keepWriting(db, JOB_CHURN);
  for (let round = 0; round < 4; round++) {
    const { findings } = await scanGraph(workspaceOn(db, []), {});
    assert.deepEqual(
      findings.filter(({ label }) => label === "Job").map(({ kind, count }) => [kind, count]),
      [["duplicates", 2], ["missing", 1]],
    );
  }
});
