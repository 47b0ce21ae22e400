import assert from "node:assert/strict";
import { measuredOf } from "../../../lib/results/outcome/measured.ts";
import { evaluate } from "../../../lib/run/evaluate.ts";
import { takeBaseline } from "../../../lib/run/profile.ts";
import { openWorkspace } from "../../../lib/run/workspace.ts";
import { loadSuite } from "../../../mod.ts";
import { LIBRARY } from "../../support/baselines.ts";
import { scratchProject } from "../../support/cli.ts";
import { scratchNeo4j } from "../../support/neo4j.ts";

const SAME = { max_delta: 0 };

const suiteOf = (drift: object[], pages = 15) =>
  JSON.stringify({
    vars: { pages },
    drift: drift.map((it, at) => ({ id: `c${at}`, tolerance: SAME, ...it })),
  });

async function checksOf(cwd: string) {
  return (await evaluate(await openWorkspace({ cwd }), {})).results.checks;
}

Deno.test("a drift check with a where compares the members that match, then and now", async () => {
  await using db = await scratchNeo4j(...LIBRARY);
  const long = "n.pages > $pages";
  const drift = [
    { metric: "node_count", target: { label: "Book" }, where: long },
    { metric: "property_coverage", target: { label: "Book", property: "tags" }, where: long },
    { metric: "degree_distribution", target: { label: "Book", quantile: "p50" }, where: long },
    { metric: "relationship_count", target: { type: "WROTE" }, where: "r.year IS NOT NULL" },
    { metric: "node_count", target: { label: "Book" }, where: "n.never_a_key_of_books = 1" },
  ];
  await using project = await scratchProject({ "checks/d.yml": suiteOf(drift) }, db);
  await takeBaseline({ cwd: project.root });
  await db.run("MATCH (b:Book) SET b.pages = 30");
  const checks = await checksOf(project.root);
  assert.deepEqual(
    checks.slice(0, 4).map(measuredOf).map(({ baseline, current }) => [baseline, current]),
    [[1, 2], [0, 50], [3, 2], [1, 1]],
  );
  assert.deepEqual(checks.map((it) => it.verdict), ["fail", "fail", "fail", "pass", "errored"]);

  await project.write("checks/d.yml", suiteOf(drift, 5));
  assert.equal((await checksOf(project.root))[0].error?.code, "engine.baseline_missing");
});

Deno.test("schema_inventory counts changed types, relationship properties and definitions", async () => {
  await using db = await scratchNeo4j(...LIBRARY);
  const suite = suiteOf([{ metric: "schema_inventory", target: {} }]);
  await using project = await scratchProject({ "checks/d.yml": suite }, db);
  await takeBaseline({ cwd: project.root });
  await db.run("MATCH (b:Book {isbn: '1'})<-[r:WROTE]-() SET b.pages = 'ten', r.role = 'editor'");
  await db.run("DROP CONSTRAINT book_isbn");
  await db.run("CREATE INDEX book_pages FOR (b:Book) ON (b.pages)");
  const [{ evidence }] = await checksOf(project.root);
  assert.deepEqual(evidence!.elements.map(({ id }) => id), [
    "relationship_property_added:WROTE.role",
    "constraint_removed:book_isbn",
    "index_added:book_pages",
    "property_type_changed:Book.pages",
  ]);
});

Deno.test("a key that a metric does not take is a load error", () => {
  const refused = [
    { metric: "schema_inventory", where: "true", tolerance: SAME },
    { metric: "node_count", ignore: ["Book"], tolerance: SAME },
    { metric: "anomalies", tolerance: SAME },
    { metric: "anomalies", sensitivity: 0 },
  ];
  for (const check of refused) {
    const text = JSON.stringify({ drift: [{ id: "c", target: {}, ...check }] });
    assert.throws(() => loadSuite(text), new RegExp(Object.keys(check)[1]));
  }
});
