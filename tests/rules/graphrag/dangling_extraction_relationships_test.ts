import assert from "node:assert/strict";
import { testRule } from "../../support/rules.ts";
import { model } from "./model.ts";

const ENTITIES = "(:Chunk)-[:NAMES]->(good:Entity), (lost:Entity)";

testRule("dangling_extraction_relationships", model(), [
  { name: "passes with no relationship to examine", seed: ENTITIES, bad: 0, population: 0 },
  {
    name: "says which ends are unlinked, and counts each relationship once",
    seed: `${ENTITIES}, (good)-[:A]->(good)-[:A]->(lost)-[:B]->(good), (lost)-[:A]->(lost),
      (lost)-[:A]->(:Entity), (lost)-[:A]->(:Other)`,
    bad: 4,
    population: 5,
    values: ["start", "end", "both", "both"],
    verify({ measured: { findings, offenders } }) {
      for (const [index, { rel_id, source_id, target_id, ...rest }] of findings.entries()) {
        const ends = { start: [source_id], end: [target_id], both: [source_id, target_id] };
        assert.equal(rel_id, offenders[index].id);
        assert.deepEqual(rest, {
          missing_node_ids: ends[offenders[index].value as "both"],
          missing_path: "(entity:`Entity`)<-[:`NAMES`]-(other:`Chunk`)",
        });
      }
    },
  },
  {
    name: "keeps to the extraction types",
    seed: `${ENTITIES}, (good)-[:A]->(lost), (good)-[:B]->(lost), (good)-[:C]->(lost)`,
    with: model("extraction_rel_types: [A, B, UNUSED]"),
    bad: 2,
    population: 2,
  },
  {
    name: "does not pass on a misspelt extraction type",
    seed: `${ENTITIES}, (good)-[:KNOWS]->(lost)`,
    with: model("extraction_rel_types: [KNOW]"),
    error: "engine.schema_reference_missing",
  },
  {
    name: "keeps to the where",
    seed: `${ENTITIES}, (good)-[:A {score: 1}]->(lost), (good)-[:A {score: 0}]->(lost)`,
    also: "where: r.score > 0",
    bad: 1,
    population: 1,
  },
  { name: "errors with no entities", seed: "(:Chunk)", error: "engine.schema_reference_missing" },
]);
