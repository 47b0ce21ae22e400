// Only Enterprise and Aura store a VECTOR or a UUID. So the Cypher that would read them from
// properties is given them as parameters, in both languages.

import assert from "node:assert/strict";
import neo4j from "neo4j-driver";
import { hasType, isIn } from "../../lib/graph/conditions/condition.ts";
import { renderCondition } from "../../lib/graph/conditions/render.ts";
import { cypher, raw } from "../../lib/graph/cypher.ts";
import { defectOf, dimensionOf, isSound } from "../../lib/graph/measure/embedding_defects.ts";
import { nodes, readFrom } from "../../lib/graph/population.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { runSuite } from "../support/rules.ts";

const ID = "550e8400-e29b-41d4-a716-446655440000";
const floats = (...numbers: number[]) => neo4j.vector(new Float32Array(numbers));

async function hasNewerTypes() {
  await using db = await scratchNeo4j();
  const rows = await db.run("CALL dbms.components() YIELD versions RETURN versions[0] AS version");
  return rows.some(({ version }) => /^20\d\d\./.test(version) && version >= "2026.08");
}
const ignore = !await hasNewerTypes();

Deno.test("a VECTOR is judged as an embedding, and both types can be required", {
  ignore,
}, async () => {
  await using db = await scratchNeo4j();
  const value = raw("n.v");
  const read = readFrom(nodes());
  const { text, params } = cypher`UNWIND $members AS n
    RETURN [${defectOf(value, 2n)}, ${dimensionOf(value)}, coalesce(${isSound(value, 2n)}, false),
      ${renderCondition(hasType("v", "vector"), read)},
      ${renderCondition(hasType("v", "uuid"), read)},
      ${renderCondition(isIn("v", [ID.toUpperCase()]), read)}] AS row`.compile();
  const cases = [
    [floats(0.5, 0), [null, 2n, true, true, false, false]],
    [floats(1e-30, 0), [null, 2n, true, true, false, false]],
    [neo4j.vector(new Int8Array([0, 10])), [null, 2n, true, true, false, false]],
    [floats(0, -0), ["zero", 2n, false, true, false, false]],
    [neo4j.vector(new Int8Array(2)), ["zero", 2n, false, true, false, false]],
    [floats(1, 2, 3), ["wrong_dimension", 3n, false, true, false, false]],
    [[0.5, 1.5], [null, 2n, true, false, false, false]],
    [neo4j.uuid(ID), ["invalid_type", null, false, false, true, true]],
    [ID, ["invalid_type", null, false, false, false, false]],
  ];
  const members = cases.map(([v]) => ({ v }));
  for (const language of ["CYPHER 5", "CYPHER 25"]) {
    const rows = await db.run(`${language} ${text}`, { ...params, members });
    assert.deepEqual(rows.map(({ row }) => row), cases.map(([, expected]) => expected), language);
  }
});

Deno.test("a VECTOR equals its numbers and a UUID its text, and no embedding is printed", {
  ignore,
}, async () => {
  await using db = await scratchNeo4j("CREATE ()");
  const { checks: [equal, shown] } = await runSuite(
    db,
    `competency:
  - id: equal
    question: Equal?
    query: >-
      CYPHER 25 MATCH ()
      RETURN vector([0.5, 2], 2, FLOAT32) AS f, vector([1, 2], 2, INT8) AS i, uuid('${ID}') AS u
    expect: { equals: [{ f: [0.5, 2], i: [1, 2], u: ${ID} }] }
  - id: shown
    question: Shown?
    query: CYPHER 25 MATCH (n) RETURN n, vector(range(1, 384), 384, FLOAT32) AS embedding
    expect: { empty: true }`,
  );
  assert.equal(equal.verdict, "pass", JSON.stringify(equal));
  assert.match(JSON.stringify(shown), /<list of 384 floats>/);
});
