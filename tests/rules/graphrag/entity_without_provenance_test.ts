import assert from "node:assert/strict";
import { testRule } from "../../support/rules.ts";
import { findingsOf, model } from "./model.ts";

testRule("entity_without_provenance", model(), [
  { name: "needs no document", seed: "(:Chunk)-[:NAMES]->(:Entity)", bad: 0, population: 1 },
  {
    name: "takes no link from something else",
    seed: "(:Chunk)-[:NAMES]->(:Entity), (:Doc)-[:NAMES]->(:Entity {id: 1})",
    bad: 1,
    verify: (check) =>
      assert.deepEqual(findingsOf(check), [
        { node_id: 1, missing_path: "(n:`Entity`)<-[r:`NAMES`]-(other:`Chunk`)" },
      ]),
  },
  {
    name: "takes either direction if the model does",
    seed: "(:Entity)-[:NAMES]->(:Chunk)-[:NAMES]->(:Entity)",
    with: model("chunk_entity_direction: any"),
    bad: 0,
  },
  {
    name: "fails on a type that is absent, and says so",
    seed: "(:Chunk)-[:NAME]->(:Entity)",
    bad: 1,
    verify: ({ evidence }) => assert.match(evidence.message, /did you mean "NAME"/),
  },
  { name: "errors with no entities", seed: "(:Chunk)", error: "engine.schema_reference_missing" },
]);
