import assert from "node:assert/strict";
import { profileGraph } from "../../../lib/graph/profile/profile.ts";
import { withGraph } from "../../../lib/run/graph.ts";
import { scratchNeo4j } from "../../support/neo4j.ts";
import { workspaceOn } from "../../support/rules.ts";

// What a server answers for members that are deleted as it reads them. The moment is too brief to
// meet on purpose, so these rows are added to the real answers.
const DELETED = [
  [/labels\(startNode/, [[3n, 0n, null, [], []], [2n, 0n, "R", ["A"], []], [1n, 0n, "R", [], []]]],
  [/labels\(n\) AS names/, [[2n, 0n, ["A"], [], []]]],
  [/\[type\(r\)\] AS names/, [[2n, 0n, ["R"], [], []]]],
  [/COLLECT/, [[1n, 0n, [], [[null, 1n, 0n, 1n]]]]],
];

Deno.test("a profile leaves out deleted members, and keeps bare and unlabelled ones", async () => {
  await using db = await scratchNeo4j(
    "CREATE (:A {id: 1})-[:R {since: 1}]->(:B {id: 1}), (:A)-[:R]->()",
  );
  const quiet = await withGraph(workspaceOn(db, []), {}, (graph) => profileGraph(graph));
  const used = new Set();
  const live = await withGraph(workspaceOn(db, []), {}, (graph) =>
    profileGraph({
      ...graph,
      unchanged: () => false,
      stream(query, sink, cost) {
        const extra = DELETED.find(([pattern]) => pattern.test(query.compile().text));
        if (extra) used.add(extra);
        extra?.[1].forEach(sink);
        return graph.stream(query, sink, cost);
      },
    }));
  assert.equal(used.size, DELETED.length);
  assert.deepEqual(live, quiet);
  assert.deepEqual(live.patterns.map(({ to, count }) => [to, count]), [[null, 1], ["B", 1]]);
});
