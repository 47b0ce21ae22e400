// Whatever the planner shares, splits or settles, each check must get the answer of its own query.
import assert from "node:assert/strict";
import fc from "fast-check";
import { scratchNeo4j } from "../../support/neo4j.ts";
import { ownRows, runTuned } from "../../support/rules.ts";
import { propertyRuns } from "../../support/seed.ts";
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

async function assertAgreement(db, checks) {
  const runAll = (tuning) =>
    runTuned(db, suiteOf(checks), tuning, { concurrency: 3, evidenceCap: 6 });
  // Scans are split and piloted, and count all flags or some.
  const [whole, ...others] = [
    await runAll(),
    await runAll({ ...EAGER, common: 0 }),
    await runAll({ ...EAGER, common: 0.4 }),
  ];
  for (const [i, { written, population }] of checks.entries()) {
    const about = JSON.stringify(written);
    assert.equal(whole[i].error, null, about);
    const offenders = (await ownRows(db, whole[i])).map(offenderId);
    const [{ count }] = await db.run(population);
    for (const { measured, evidence } of [whole, ...others].map((run) => run[i])) {
      assert.deepEqual([measured.population, measured.violations], [
        Number(count),
        offenders.length,
      ], about);
      const listed = new Set(evidence?.elements.map(({ id }) => id));
      assert.equal(listed.size, Math.min(6, offenders.length), about);
      assert.ok(listed.isSubsetOf(new Set(offenders)), about);
    }
  }
}

Deno.test("shared scans, split scans and shortcuts agree with each check's own query", async () => {
  await using db = await scratchNeo4j("CREATE CONSTRAINT FOR (n:A) REQUIRE n.id IS UNIQUE");
  const agrees = fc.asyncProperty(dirtyGraph, async (data) => {
    await load(db, data);
    await assertAgreement(db, checks);
  });
  await fc.assert(agrees, propertyRuns(8));
});

for (const filter of SOUGHT) {
  Deno.test(`scans that seek ${filter} agree with each check's own query`, async () => {
    await using db = await scratchNeo4j(...INDEXES);
    const agrees = fc.asyncProperty(dirtyGraph, async (data) => {
      await load(db, data);
      await assertAgreement(db, checksWithin(filter));
    });
    await fc.assert(agrees, propertyRuns(2));
  });
}
