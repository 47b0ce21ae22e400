import assert from "node:assert/strict";
import { testRule } from "../../support/rules.ts";
import { findingsOf, model } from "./model.ts";

const chunks = (...vectors: string[]) =>
  vectors.map((it, id) => `(:Chunk {id: ${id}, v: ${it}})`).join(", ");
const dimensionIs = (size: number | null) => (check: { measured: Record<string, unknown> }) =>
  assert.equal(check.measured.expected_dimension, size);
const INDEX = `CREATE VECTOR INDEX FOR (c:Chunk) ON c.v
  OPTIONS {indexConfig: {\`vector.dimensions\`: 4, \`vector.similarity_function\`: 'cosine'}}`;

testRule("embedding_consistency", model(), [
  { name: "passes floats and integers", seed: chunks("[0.0, 0.5]", "[1, 0]"), bad: 0 },
  {
    name: "passes finite numbers of any size",
    seed: chunks("[1e300, 1.0]", "[1e-300, 0.0]"),
    bad: 0,
  },
  {
    name: "names the first defect of each",
    seed: chunks(
      "[1.0, 2.0]",
      "null",
      "'[1, 2]'",
      "['a']",
      "[]",
      "[0.0 / 0.0, 1.0]",
      "[0.0, -0.0]",
      "[1, 2, 3]",
    ),
    bad: 7,
    verify: (check) =>
      assert.deepEqual(findingsOf(check), [
        { node_id: 1, defect: "missing", dimension: null },
        { node_id: 2, defect: "invalid_type", dimension: null },
        { node_id: 3, defect: "invalid_type", dimension: null },
        { node_id: 4, defect: "empty", dimension: 0 },
        { node_id: 5, defect: "nan", dimension: 2 },
        { node_id: 6, defect: "zero", dimension: 2 },
        { node_id: 7, defect: "wrong_dimension", dimension: 3 },
      ]),
  },
  {
    name: "rejects infinity",
    seed: chunks("[1.0, 2.0]", "[1.0, -1.0 / 0.0]"),
    bad: 1,
    values: [{ defect: "infinite", dimension: 2 }],
  },
  {
    name: "takes the commonest size of all chunks, not of the first",
    seed: [
      "UNWIND range(1, 500) AS i CREATE (:Chunk {v: CASE WHEN i <= 150 THEN [1] ELSE [1, 2] END})",
    ],
    bad: 150,
    verify: dimensionIs(2),
  },
  {
    name: "has no size if none is usable",
    seed: chunks("null", "[0]"),
    bad: 2,
    verify: dimensionIs(null),
  },
  {
    name: "prefers the vector index's size",
    seed: [INDEX, `CREATE ${chunks("[1.0, 2.0, 3.0]", "[3.0, 2.0, 1.0]")}`],
    bad: 2,
    verify: dimensionIs(4),
  },
  {
    name: "prefers the dimension given",
    seed: [INDEX, `CREATE ${chunks("[1.0, 2.0, 3.0]")}`],
    with: model("dimension: 3"),
    bad: 0,
  },
  {
    name: "keeps to the where",
    seed: chunks("[1]", "[1]", "[1, 2]"),
    also: "where: n.id = 2",
    bad: 0,
    population: 1,
  },
  { name: "errors with no chunks", seed: "()", error: "engine.schema_reference_missing" },
]);
