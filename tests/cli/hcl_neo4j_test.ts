import assert from "node:assert/strict";
import { hclProject, verdicts } from "../support/hcl_project.ts";
import { scratchNeo4j } from "../support/neo4j.ts";

Deno.test("a config.hcl runs Cypher, with the credentials in its DSN", async () => {
  await using db = await scratchNeo4j("CREATE (:Bike {gears: 3}), (:Bike {gears: -1})");
  await using project = await hclProject(`
connection "neo4j" "graph" { dsn = env("DSN") }
check "nodes" {
  query = "MATCH (b:Bike) RETURN b ORDER BY b.gears"
  fail {
    when   = row.b.gears < 0
    sample = 1
  }
}
check "valid" {
  query = "MATCH (b:Bike) RETURN b.gears AS gears"
  validate {
    column "gears" { type = "int" }
  }
}
check "misspelt" {
  query = "MATCH (b:Bkie) RETURN b"
  fail  = rows.count > 0
}
check "writes" { query = "MATCH (b:Bike) DELETE b" }`);
  const account = [db.user, db.password].map(encodeURIComponent).join(":");
  project.env.DSN = `${db.uri.replace("://", `://${account}@`)}/neo4j`;
  assert.equal((await project.cli("run", "config.hcl")).code, 1);
  const results = await project.results();
  assert.deepEqual(verdicts(results), {
    nodes: "fail",
    valid: "pass",
    misspelt: "engine.schema_reference_missing",
    writes: "neo4j.write_rejected",
  });
  const [{ evidence, measured }] = results.checks;
  assert.deepEqual(evidence.elements[0].labels, ["Bike"]);
  assert.deepEqual(measured.offenders[0].value, { b: { gears: -1 } });
  assert.equal(results.run.target.nodes, 2);
});
