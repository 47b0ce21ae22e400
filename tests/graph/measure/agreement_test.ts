// A baseline comes from a profile of the whole graph, and a drift check from a narrower read.
import assert from "node:assert/strict";
import { histogramOf, readDegrees } from "../../../lib/graph/measure/histogram.ts";
import { nodes } from "../../../lib/graph/population.ts";
import { SMALL } from "../../../lib/graph/profile/batches.ts";
import { profileGraph } from "../../../lib/graph/profile/profile.ts";
import { withGraph } from "../../../lib/run/graph.ts";
import { scratchNeo4j } from "../../support/neo4j.ts";
import { workspaceOn } from "../../support/rules.ts";

const DIRECTIONS = { out: "out", in: "in", both: "any" };

Deno.test("a profile has the degrees that reading each alone gives, and every key", async () => {
  // With self-loops, parallel relationships, two labels and none. A is large, and B is small.
  await using db = await scratchNeo4j(
    `CREATE (a:A {x: 1}), (ab:A:B {y: []}), (b:B), (bare {z: 1}), (a)-[:R]->(a), (a)-[:R]->(ab),
      (a)-[:R]->(ab), (ab)-[:S]->(ab), (b)-[:S]->(bare), (bare)-[:R]->(a)`,
    `UNWIND range(1, ${SMALL}) AS i CREATE (:A {id: i})`,
  );
  await withGraph(workspaceOn(db, []), {}, async (graph) => {
    const profile = await profileGraph(graph);
    const labelled = profile.degrees.filter(({ label }) => label !== null);
    assert.equal(labelled.length, 6);
    for (const degrees of labelled) {
      const { label, type } = degrees;
      for (const [way, direction] of Object.entries(DIRECTIONS)) {
        const bars = await readDegrees(graph, nodes(label), { direction, rel_type: type });
        assert.deepEqual(histogramOf(bars), degrees[way], `${label} ${type} ${way}`);
      }
    }
    const profiled = profile.labels
      .flatMap(({ name, properties }) => properties.map((it) => `${name}.${it.name}`));
    assert.deepEqual(profiled, ["A.id", "A.x", "A.y", "B.y"]);
  });
});
