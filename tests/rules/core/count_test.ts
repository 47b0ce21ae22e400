import assert from "node:assert/strict";
import { scratchNeo4j } from "../../support/neo4j.ts";
import { runCheck, testRule } from "../../support/rules.ts";

testRule("count", "{ label: T, min: 1, max: 2 }", [
  { name: "includes its bounds", seed: "(:T), (:T)", bad: 0, population: 2 },
  {
    name: "fails too many",
    seed: "(:T), (:T), (:T)",
    bad: 1,
    verify: ({ evidence }) => assert.match(evidence.message, /between 1 and 2, but found 3/),
  },
  { name: "counts an empty label as 0", seed: [], bad: 1, population: 0 },
  {
    name: "passes an empty type that should be empty",
    seed: "(:T)",
    with: "{ rel_type: GONE, max: 0 }",
    bad: 0,
  },
  {
    name: "counts within where",
    seed: "(:T {x: 1}), (:T {x: 2}), (:T {x: 3}), (:T)",
    also: "where: n.x > 2",
    bad: 0,
    population: 1,
  },
]);

Deno.test("a count that allows none errors for a misspelt name, and passes for an absent one", async () => {
  await using db = await scratchNeo4j(
    "CREATE (:Quarantined)-[:BLOCKED_BY]->(:Customer), (:Order), (:Text), (:State), (:ItemV2)",
  );
  const outcome = async (options: string, also = "") => {
    const check = await runCheck(db, `check: count, with: { ${options} }, ${also}`);
    return check.error?.message ?? check.verdict;
  };
  for (const label of ["Quarantind", "Quarentined", "Quarantinde", "quarantined", "Quarantineed"]) {
    assert.match(await outcome(`label: ${label}, max: 0`), /did you mean "Quarantined"/, label);
  }
  assert.match(await outcome("rel_type: BLOCKEDBY, max: 0"), /did you mean "BLOCKED_BY"/);
  assert.match(await outcome("label: Ordr, min: 0, max: 5"), /did you mean "Order"/);
  assert.equal(await outcome("label: Quarantind, max: 0", "allow_empty: true"), "pass");
  for (
    const label of [
      "Gone",
      "OldCustomer",
      "Customer2",
      "_Customer",
      "ItemV1",
      "Test",
      "Stale",
      "BlockedBy",
    ]
  ) {
    assert.equal(await outcome(`label: ${label}, max: 0`), "pass", label);
  }
  assert.equal(await outcome("rel_type: UNBLOCKED_BY, max: 0"), "pass");
});
