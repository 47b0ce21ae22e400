import assert from "node:assert/strict";
import { addPacks } from "../../../lib/project/starter.ts";
import { LAYOUTS } from "../../../lib/rules/graphrag/layouts.ts";
import { evaluate } from "../../../lib/run/evaluate.ts";
import { startPack } from "../../../lib/run/start_pack.ts";
import { openWorkspace } from "../../../lib/run/workspace.ts";
import { assertFailsAsFound, brokenChecks, scanOf, summaries } from "../../scan/scanning.ts";
import { scratchProject } from "../../support/cli.ts";
import { scratchNeo4j } from "../../support/neo4j.ts";
import { cleanGraph, defects, SHAPES } from "./layouts.ts";

const FILES = { "checks/.keep": "" };

async function start({ root }, layout?: string) {
  const started = await startPack({ cwd: root }, LAYOUTS.find(({ name }) => name === layout));
  addPacks(root, started.text);
  return started;
}

async function run({ root }) {
  const { results } = await evaluate(await openWorkspace({ cwd: root }), {});
  return Object.fromEntries(results.checks.map((check) => [check.id, check]));
}

const outcomes = (checks) =>
  Object.values(checks).map(({ id, verdict, measured }) =>
    `${id} ${verdict} ${measured?.violations}`
  );

for (const [layout, shape] of Object.entries(SHAPES)) {
  const expected = [
    shape.document && "orphan_chunks fail 1",
    "entity_without_provenance fail 1",
    "dangling_extraction_relationships fail 1",
    "near_duplicate_entities fail 2",
    shape.ofChunks && "embedding_consistency fail 1",
    shape.ofEntities && "entity_embedding_consistency fail 1",
    "chunk_coverage pass 0",
    "label_explosion fail 1",
    "partial_name_duplicates warn 1",
  ].filter(Boolean);

  Deno.test(`${layout}: a clean graph passes, and each defect is found once`, async () => {
    await using db = await scratchNeo4j(...cleanGraph(shape));
    await using project = await scratchProject(FILES, db);
    await using bare = await scratchProject(FILES, db);
    const started = await start(project);
    assert.deepEqual([started.layout, started.basis], [layout, "recognised"]);
    assert.deepEqual(
      outcomes(await run(project)),
      expected.map((it) => `${it.split(" ")[0]} pass 0`),
    );
    const clean = await scanOf(bare, "clean.yml");
    assert.deepEqual([clean.layout, clean.findings], [layout, []]);

    for (const statement of defects(shape)) await db.run(statement);
    assert.deepEqual(outcomes(await run(project)), expected);

    const [chunk, entity, document] = [shape.chunk, shape.entity, shape.document?.[1]]
      .map((labels) => labels?.split(":")[0]);
    const { findings } = await scanOf(bare);
    assert.deepEqual(
      summaries(findings),
      [
        document && `no_provenance ${document} 1`,
        `no_provenance ${entity} 1`,
        `same_thing ${entity}.${shape.name} 2`,
        `same_thing ${entity}.${shape.name} 1`,
        shape.ofChunks && `bad_embedding ${chunk}.${shape.ofChunks} 1`,
        shape.ofEntities && `bad_embedding ${entity}.${shape.ofEntities} 1`,
      ].filter(Boolean).sort(),
    );
    // The draft of the clean graph keeps the same defects out, and nothing else.
    const broken = await brokenChecks(bare, "clean.yml");
    assert.deepEqual(
      broken.filter(({ pattern }) => pattern === "conformance")
        .map(({ measured }) => measured.violations).sort(),
      findings.map(({ count }) => count).sort(),
    );
    const covered = await scanOf(project);
    assert.deepEqual([covered.findings, covered.covered], [[], findings.length + 1]);
  });
}

Deno.test("a scan counts chunks and documents that lack each other as its draft does", async () => {
  await using db = await scratchNeo4j(
    ...cleanGraph(SHAPES.microsoft),
    "CREATE (:__Document__)",
    `MATCH (c:__Chunk__)-[r:PART_OF]->(d) WITH c, r, d LIMIT 2 DELETE r CREATE (d)-[:PART_OF]->(c)`,
  );
  await using project = await scratchProject(FILES, db);
  const { findings } = await scanOf(project, "draft.yml");
  assert.deepEqual(findings.map((it) => [it.kind, it.count, it.examples.length]), [
    ["no_provenance", 3, 3],
  ]);
  assert.match(findings[0].complaint, /runs the other way/);
  assertFailsAsFound(await brokenChecks(project, "draft.yml"), findings);
});

Deno.test("what a graph lacks is left out, and what it adds is checked", async () => {
  await using db = await scratchNeo4j(`CREATE (:Chunk)<-[:FROM_CHUNK]-(:__Entity__ {name: 'Ada'})`);
  await using project = await scratchProject(FILES, db);
  assert.equal((await start(project)).leftOut.length, 3);
  assert.deepEqual(Object.values(await run(project)).map(({ verdict }) => verdict), [
    ...Array(5).fill("pass"),
  ]);

  await db.run("MATCH (n) DETACH DELETE n");
  await db.run("CREATE (:Document {embedding: [0.0]})-[:MENTIONS]->(:__Entity__ {id: 'Ada'})");
  await start(project);
  assert.equal((await run(project)).embedding_consistency.verdict, "fail");
});

Deno.test("LlamaIndex's stand-in for a document is no chunk, but any other bare one is", async () => {
  await using db = await scratchNeo4j(`
    CREATE (c:Chunk {text: 'Ada', embedding: [0.5]})-[:MENTIONS]->(:__Entity__ {name: 'Ada'})
    CREATE (c)-[:SOURCE]->(:Chunk), (c)-[:SOURCE]->(:Chunk {text: 'Bob'}), (c)-[:NEXT]->(:Chunk)`);
  await using project = await scratchProject(FILES, db);
  await start(project);
  const { embedding_consistency, chunk_coverage } = await run(project);
  for (const { measured } of [embedding_consistency, chunk_coverage]) {
    assert.deepEqual([measured.violations, measured.population], [2, 3]);
  }
});

Deno.test("Graphiti's groups may each have their own Ada", async () => {
  await using db = await scratchNeo4j(`UNWIND ['a', 'b', 'c', 'c'] AS group
    CREATE (:Episodic)-[:MENTIONS]->(:Entity {name: 'Ada', group_id: group})`);
  await using project = await scratchProject(FILES, db);
  await start(project);
  assert.equal((await run(project)).near_duplicate_entities.measured.violations, 2);
});

Deno.test("a link that runs the other way, and a label with underscores, are named", async () => {
  await using db = await scratchNeo4j(
    "CREATE (:Chunk)-[:FROM_CHUNK]->(a:__Entity__ {name: 'Ada'})-[:KNOWS]->(a)",
  );
  await using project = await scratchProject(FILES, db);
  assert.equal((await start(project)).basis, "unrecognised");
  await start(project, "neo4j-graphrag");
  const checks = await run(project);
  const onLink = [
    "entity_without_provenance",
    "dangling_extraction_relationships",
    "chunk_coverage",
  ];
  for (const id of onLink) {
    assert.match(
      checks[id].evidence.message,
      /\(:Chunk\)-\[:FROM_CHUNK\]->\(:__Entity__\), which runs the other way.*"chunk_entity_direction" to "out"/,
    );
  }
  await start(project, "microsoft");
  assert.match(
    (await run(project)).chunk_coverage.error.message,
    /"__Chunk__" \(did you mean "Chunk"\?\)/,
  );
});
