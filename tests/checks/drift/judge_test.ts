import assert from "node:assert/strict";
import { evaluate } from "../../../lib/run/evaluate.ts";
import { openWorkspace } from "../../../lib/run/workspace.ts";
import { fixture, LIBRARY } from "../../support/baselines.ts";
import { scratchProject } from "../../support/cli.ts";
import { type ScratchNeo4j, scratchNeo4j } from "../../support/neo4j.ts";

type Drift = [metric: string, target: object, tolerance?: object];

async function judge(db: ScratchNeo4j, checks: Drift[], file = fixture("2.0")) {
  const drift = checks.map(([metric, target, tolerance = { max_delta: 0 }], index) => (
    { id: `c${index}`, metric, target, tolerance, baseline: "baselines/prod.json" }
  ));
  const files = { "checks/drift.yml": JSON.stringify({ drift }), "baselines/prod.json": file };
  await using project = await scratchProject(files, db);
  const { results, problems } = await evaluate(await openWorkspace({ cwd: project.root }), {});
  assert.deepEqual(problems, []);
  return JSON.parse(JSON.stringify(results));
}

const degrees = [{ label: "Author" }, { label: "Book", type: "WROTE" }, { type: "WROTE" }]
  .flatMap((target) => ["in", "out", "both"].map((direction) => ({ ...target, direction })))
  .filter((target) => target.label || target.direction !== "both")
  // Authors only write, and books are only written.
  .filter(({ label, direction }) => direction !== { Author: "in", Book: "out" }[label])
  .flatMap((it) => ["p50", "p95", "max"].map((quantile) => ({ ...it, quantile })));

for (const version of ["1.1", "2.0", "2.1"] as const) {
  Deno.test(`an unchanged graph has no drift from a baseline of version ${version}`, async () => {
    await using db = await scratchNeo4j(...LIBRARY);
    const { run } = await judge(db, [
      ["node_count", {}],
      ["node_count", { label: "Book" }],
      ["relationship_count", { type: null }],
      ["relationship_count", { type: "WROTE" }],
      ["property_coverage", { label: "Author", property: "born" }],
      ["property_coverage", { type: "WROTE", property: "year" }],
      ["schema_inventory", {}],
      ...degrees.map((target): Drift => ["degree_distribution", target]),
    ], fixture(version));
    assert.equal(run.exit_code, 0);
  });
}

Deno.test("a label that fell to zero is a 100% drop, and nothing on it passes unexamined", async () => {
  await using db = await scratchNeo4j(...LIBRARY, "MATCH (b:Book) DETACH DELETE b");
  const { checks: [count, coverage, lax] } = await judge(db, [
    ["node_count", { label: "Book" }, { max_drop_pct: 99 }],
    ["property_coverage", { label: "Book", property: "isbn" }, { max_drop_pct: 5 }],
    ["property_coverage", { label: "Book", property: "isbn" }, { max_increase_pct: 5 }],
  ]);
  const { current, baseline, delta, change_pct } = count.measured;
  assert.deepEqual([count.verdict, current, baseline, delta, change_pct], ["fail", 0, 2, -2, -100]);
  assert.equal(count.evidence.elements[0].id, "node_count:label=Book");
  assert.match(
    count.evidence.message,
    /^The number of Book nodes fell from 2 to 0 \(100%\), but it may fall by at most 99%.* old/,
  );
  assert.deepEqual([coverage.verdict, lax.error.code], ["fail", "engine.schema_reference_missing"]);
});

Deno.test("drift names the members and the names to look at", async () => {
  await using db = await scratchNeo4j(
    ...LIBRARY,
    "MATCH (b:Book {isbn: '1'}) REMOVE b.pages, b.tags SET b.`a.b` = 1",
    "MATCH (a:Author {name: 'Bo'}) UNWIND [1, 2, 3] AS i CREATE (a)-[:OWNS]->(:Cat)",
  );
  const { checks: [coverage, degree, inventory] } = await judge(db, [
    ["property_coverage", { label: "Book", property: "pages" }],
    ["degree_distribution", { label: "Author", quantile: "max" }],
    ["schema_inventory", {}, { max: 0 }],
  ]);
  assert.deepEqual(coverage.measured.offenders[0].key, { isbn: "1" });
  assert.equal(coverage.evidence.total_count, 1);
  const [{ key, value }] = degree.measured.offenders;
  assert.deepEqual([key, value, degree.evidence.total_count], [{ name: "Bo" }, 4, 1]);
  assert.deepEqual(inventory.evidence.elements.map(({ id }: { id: string }) => id), [
    "label_added:Cat",
    "relationship_type_added:OWNS",
    "property_added:Book.a\\.b",
    "property_removed:Book.tags",
  ]);
  assert.equal(inventory.measured.change_pct, null);
});

Deno.test("a baseline that lacks the value, or is partial or broken, never gives a clean run", async () => {
  await using db = await scratchNeo4j(...LIBRARY);
  const checks: Drift[] = [["node_count", {}], ["node_count", { label: "Boko" }]];
  const outcome = async (file: string) => {
    const { run, checks: [known, unknown] } = await judge(db, checks, file);
    return [run.status, known.error?.code ?? known.verdict, unknown.error?.code];
  };
  const partial = JSON.stringify({ ...JSON.parse(fixture("1.1")), status: "partial" });
  assert.deepEqual(await outcome(fixture("2.0")), ["complete", "pass", "engine.baseline_missing"]);
  assert.deepEqual(await outcome(partial), ["partial", "pass", "engine.baseline_partial_missing"]);
  assert.equal((await outcome("{"))[1], "engine.baseline_invalid");
});

Deno.test("a file may state a metric's value", async () => {
  await using db = await scratchNeo4j(...LIBRARY);
  const file = '{"node_count": {"label=Book": {"value": 4}}, "relationship_count": 4}';
  const { checks } = await judge(db, [["node_count", { label: "Book" }], [
    "relationship_count",
    {},
  ]], file);
  assert.deepEqual([checks[0].measured.change_pct, checks[1].verdict], [-50, "pass"]);
});
