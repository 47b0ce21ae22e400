import assert from "node:assert/strict";
import { openWorkspace } from "../../../lib/run/workspace.ts";
import { profilesYaml } from "../../../scripts/project.ts";
import { scratchProject } from "../../support/cli.ts";
import { scratchNeo4j } from "../../support/neo4j.ts";

const HEAD = "project: rag\nchecks: checks\nartifacts: .graphcheck\n";
// As the first release's `init` wrote it.
const CONFIG = `${HEAD}packs:
  graphrag:
    enabled: true
    model:
      document_label: Document
      chunk_label: Chunk
      entity_label: __Entity__
      document_chunk_rel: PART_OF
      document_chunk_direction: out
      chunk_entity_rel: HAS_ENTITY
      chunk_entity_direction: out
      embedding_property: embedding
      name_property: name
`;
const DISABLED = CONFIG.replace("enabled: true", "enabled: false");
const GRAPH = `CREATE (:Document)-[:PART_OF]->(:Chunk {embedding: [0.5]})
  -[:HAS_ENTITY]->(:__Entity__ {name: 'Ada'})`;
const suite = (options: string) =>
  `conformance: [{ id: a, check: orphan_chunks, with: ${options} }]`;

// deno-lint-ignore no-explicit-any
async function load(config: string, files = {}): Promise<any[]> {
  await using project = await scratchProject({ "graphcheck.yml": config, ...files });
  return (await openWorkspace({ cwd: project.root })).suites();
}

Deno.test("init --pack graphrag gives a project whose seven checks run", async () => {
  await using db = await scratchNeo4j(GRAPH);
  await using project = await scratchProject({ "profiles.yml": profilesYaml(db) });
  await Deno.remove(`${project.root}/graphcheck.yml`);
  assert.equal((await project.cli("init", "--pack", "graphrag")).code, 0);
  assert.equal((await project.cli("run", "--select", "tag:graphrag")).code, 0);
  const { checks, totals } = await project.results();
  assert.deepEqual([totals.pass, checks[0].suite_id, checks[0].id], [
    7,
    "graphrag",
    "orphan_chunks",
  ]);
  const { file, line } = checks[0].expected.source;
  assert.equal(file, "graphcheck.yml");
  const lines = Deno.readTextFileSync(`${project.root}/${file}`).split("\n");
  assert.match(lines[line - 1], /graphrag:|enabled:/);
});

Deno.test("init --pack shows the block for a graphcheck.yml that exists, and refuses another pack", async () => {
  await using db = await scratchNeo4j();
  await using project = await scratchProject({ "graphcheck.yml": HEAD }, db);
  assert.match(
    (await project.cli("init", "--pack", "graphrag")).stdout,
    /entity_label: __Entity__/,
  );
  assert.equal(Deno.readTextFileSync(`${project.root}/graphcheck.yml`), HEAD);
  assert.equal((await project.cli("init", "--pack", "other")).code, 2);
  assert.match((await project.cli("init", "--layout", "graphiti")).stdout, /chunk_label: Episodic/);
  assert.match(
    (await project.cli("init", "--layout", "other")).stderr,
    /Use one of: neo4j-graphrag/,
  );
});

Deno.test("try takes the project's model", async () => {
  await using db = await scratchNeo4j(GRAPH);
  await using project = await scratchProject(
    { "graphcheck.yml": CONFIG, "d.yml": suite("{}") },
    db,
  );
  assert.equal((await project.cli("try", "d.yml")).code, 0);
});

Deno.test("a check overrides the model key by key, even when the pack's suite is off", async () => {
  const loaded = await load(DISABLED, { "checks/graphrag.yml": suite("{ chunk_label: Passage }") });
  const { chunk_label, document_label } = loaded[0].suite.checks[0].options;
  assert.deepEqual([loaded.length, chunk_label, document_label], [1, "Passage", "Document"]);
});

Deno.test("a key that a check uses and nothing sets is a load error", async () => {
  for (const [config, options] of [[HEAD, "{}"], [DISABLED, "{ chunk_label: null }"]]) {
    const [{ problems }] = await load(config, { "checks/a.yml": suite(options) });
    assert.match(problems.map((it: Error) => it.message).join(), /needs "chunk_label"/);
    assert.match(problems[0].fix, /packs\.graphrag\.model/);
  }
});

Deno.test("the pack's suite comes last, and takes the options for near duplicates", async () => {
  const config = `${CONFIG}    near_duplicate_entities: { threshold: 0.5, sample_size: 9 }\n`;
  const [, { suite: { checks } }] = await load(config, { "checks/z.yml": "" });
  const { threshold, sample_size } = checks[3].options;
  assert.deepEqual([threshold, sample_size, checks[5].options.threshold], [0.5, 9, 0.95]);
});

Deno.test("checks sets a check's severity, or leaves it out", async () => {
  const severities = async (checks: string) => {
    const [{ suite }] = await load(`${CONFIG}    checks: { ${checks} }\n`, { "checks/.keep": "" });
    return Object.fromEntries(suite.checks.map(({ id, severity }) => [id, severity]));
  };
  assert.deepEqual(Object.values(await severities("")), Array(7).fill("error"));
  const tuned = await severities("label_explosion: warn, orphan_chunks: skip");
  assert.deepEqual([tuned.label_explosion, tuned.orphan_chunks], ["warn", undefined]);
  await assert.rejects(severities("label_explosions: warn"), { code: "profile.invalid" });
  const [{ problems }] = await load(
    `${CONFIG}    checks: { entity_embedding_consistency: warn }\n`,
  );
  assert.match(problems[0].message, /needs "entity_embedding_property"/);
});

Deno.test("a file may not take the id of the pack's suite", async () => {
  const [{ problems }] = await load(CONFIG, { "checks/graphrag.yml": "" });
  assert.equal(problems[0].code, "engine.duplicate_suite");
});

Deno.test("a pack with no model, or part of one, is refused in graphcheck.yml", async () => {
  const [{ problems: [{ at }] }] = await load(`${HEAD}packs:\n  graphrag: {}\n`);
  assert.deepEqual([at.file, at.line], ["graphcheck.yml", 5]);
  for (const key of [/ +chunk_label.*\n/, / +document_label.*\n/]) {
    await assert.rejects(load(CONFIG.replace(key, "")), { code: "profile.invalid" });
  }
});
