// What is worked out from a tree must be true of the Cypher that the tree becomes.
import assert from "node:assert/strict";
import { implies } from "../../../lib/graph/conditions/analysis.ts";
import {
  and,
  degreeWithin,
  eachItem,
  hasType,
  inRange,
  isIn,
  linked,
  matchesRegex,
  not,
  or,
  ordered,
  present,
  rawCondition,
} from "../../../lib/graph/conditions/condition.ts";
import { renderCondition } from "../../../lib/graph/conditions/render.ts";
import { cheaperEquivalent, cheaperSufficient } from "../../../lib/graph/conditions/rewrite.ts";
import { writtenCondition } from "../../../lib/graph/conditions/written.ts";
import { cypher, raw } from "../../../lib/graph/cypher.ts";
import { nodes, readFrom } from "../../../lib/graph/population.ts";
import { scratchNeo4j } from "../../support/neo4j.ts";

const SEED =
  `WITH [null, 1, 2.0, 0.0 / 0.0, true, 'a', 'b', '1', 'A1', [], ['a'], ['a', 'b'], [1, 9],
  date('2024-01-31'), datetime('2024-01-01T02:00+02:00'), datetime('2024-01-01T00:00Z')] AS values
UNWIND values AS x UNWIND values AS y CREATE (:T {x: x, y: y})`;

const OF_A_VALUE = [
  hasType("x", "string"),
  isIn("x", ["a"]),
  isIn("x", [1n, NaN]),
  inRange("x", { min: 1n, max: 5n }),
  matchesRegex("x", "A[0-9]"),
  rawCondition(["x"], (x) => cypher`${x} = 1 OR ${x} IS NULL`),
].flatMap((it) => [it, not(it)]);

const CONDITIONS = [
  present("x"),
  present("y"),
  hasType("x", "date"),
  ordered("x", "y", "stored"),
  and(not(hasType("x", "string")), not(hasType("y", "string"))),
  ...["n.y >= n.x", "n.x IS NULL OR n.`x` <> 'n.y'"].map((it) =>
    writtenCondition(it, nodes("T"), (text) => cypher`(${raw(text)})`)
  ),
  ...OF_A_VALUE,
  ...OF_A_VALUE.map((it) => eachItem("x", it)),
  ...OF_A_VALUE.slice(0, 4).flatMap((it) => [and(it, present("y")), or(it, present("y"))]),
].flatMap((it) => [it, not(it)]);

/** The ids of the nodes that a condition is true of. */
async function trueOf(db, condition) {
  const truth = renderCondition(condition, readFrom(nodes("T")));
  const { text, params } =
    cypher`MATCH (n:T) RETURN collect(CASE WHEN ${truth} THEN id(n) END) AS ids`.compile();
  const [{ ids }] = await db.run(text, params);
  return new Set(ids);
}

Deno.test("a loop within a loop sees both items", async () => {
  await using db = await scratchNeo4j(
    "CREATE (:T {x: [1, 2], y: [2, 3]}), (:T {x: [1, 3], y: [2, 3]})",
  );
  const everyPair = eachItem("x", eachItem("y", ordered("x", "y", "stored")));
  assert.equal((await trueOf(db, everyPair)).size, 1);
});

Deno.test("implications and cheaper forms hold on the server", async () => {
  await using db = await scratchNeo4j(SEED);
  const plain = await Promise.all(CONDITIONS.map((it) => trueOf(db, it)));
  let implications = 0;
  for (const [i, condition] of CONDITIONS.entries()) {
    const about = Deno.inspect(condition, { depth: 9 });
    const equivalent = cheaperEquivalent(condition);
    assert.deepEqual(await trueOf(db, equivalent), plain[i], about);
    assert.ok((await trueOf(db, cheaperSufficient(equivalent))).isSubsetOf(plain[i]), about);
    for (const [j, other] of CONDITIONS.entries()) {
      if (i === j || !implies(condition, other)) continue;
      implications++;
      assert.ok(plain[i].isSubsetOf(plain[j]), `${about} implies ${Deno.inspect(other)}`);
    }
  }
  assert.ok(implications > CONDITIONS.length);
});

// A node for each choice of these relationships.
const LINKS = `UNWIND range(0, 31) AS i CREATE (n:T)
FOREACH (_ IN CASE WHEN i % 2 = 1 THEN [1] END | CREATE (n)-[:R]->(:Far))
FOREACH (_ IN CASE WHEN i / 2 % 2 = 1 THEN [1] END | CREATE (n)-[:R]->())
FOREACH (_ IN CASE WHEN i / 4 % 2 = 1 THEN [1] END | CREATE (n)<-[:R]-(:Far))
FOREACH (_ IN CASE WHEN i / 8 % 2 = 1 THEN [1] END | CREATE (n)-[:S]->(:Far))
FOREACH (_ IN CASE WHEN i / 16 = 1 THEN [1] END | CREATE (n)-[:S]->(n))`;

Deno.test("one test of relationships implies another only where the server agrees", async () => {
  await using db = await scratchNeo4j(LINKS);
  const conditions = ["out", "in", "any"]
    .flatMap((direction) => [null, "R"].map((rel_type) => ({ direction, rel_type })))
    .flatMap((links) => [links, { ...links, to_label: "Far" }])
    .flatMap((it) => [linked(it), degreeWithin(it, { min: 1 }), degreeWithin(it, { max: 1 })]);
  const members = await Promise.all(conditions.map((it) => trueOf(db, it)));
  let implications = 0;
  for (const [i, premise] of conditions.entries()) {
    for (const [j, conclusion] of conditions.entries()) {
      if (i === j || !implies(premise, conclusion)) continue;
      implications++;
      assert.ok(members[i].isSubsetOf(members[j]), Deno.inspect([premise, conclusion]));
    }
  }
  assert.ok(implications > 50);
});
