import assert from "node:assert/strict";
import { testRule } from "../../support/rules.ts";
import { findingsOf, model } from "./model.ts";

testRule("orphan_chunks", model(), [
  {
    name: "passes a chunk of two documents",
    seed: "(:Doc)-[:HAS]->(:Chunk)<-[:HAS]-(:Doc)",
    bad: 0,
    population: 3,
  },
  {
    name: "finds both sides of a link that points the wrong way",
    seed: "(:Chunk {id: 1})-[:HAS]->(:Doc {id: 2})",
    bad: 2,
    verify: (check) =>
      assert.deepEqual(findingsOf(check), [
        { node_id: 1, missing_path: "(n:`Chunk`)<-[r:`HAS`]-(other:`Doc`)" },
        { node_id: 2, missing_path: "(n:`Doc`)-[r:`HAS`]->(other:`Chunk`)" },
      ]),
  },
  {
    name: "follows the model's direction",
    seed: "(:Chunk)-[:HAS]->(:Doc)",
    with: model("document_chunk_direction: in"),
    bad: 0,
  },
  { name: "needs the far label", seed: "(:Doc)-[:HAS]->(:Chunk), ()-[:HAS]->(:Chunk)", bad: 1 },
  {
    name: "counts a node with both labels on each side, and names it once",
    seed: "(:Doc:Chunk)",
    bad: 2,
    verify: ({ evidence }) => assert.equal(evidence.elements.length, 1),
  },
  {
    name: "leaves a waived node out of the findings",
    seed: "(:Doc {id: 1}), (:Chunk {id: 2})",
    also: "waive: [{ key: { id: 1 }, reason: A cover page }]",
    bad: 1,
    verify: ({ measured }) => assert.equal(measured.findings.length, 1),
  },
  { name: "errors with no documents", seed: "(:Chunk)", error: "engine.schema_reference_missing" },
]);
