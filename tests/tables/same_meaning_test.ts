import { cypher, id, join, mapOf } from "../../lib/graph/cypher.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { runSuite } from "../support/rules.ts";
import { PROVIDERS, scratchSql, sqlTest } from "../support/sql.ts";
import { assertAll, assertSameMeaning, cases, suiteOf } from "./same_meaning.ts";

Deno.test("the cases of the rules for tables hold on a graph", async () => {
  // A property that the server has never seen would give another error.
  await using db = await scratchNeo4j("CREATE (:Seen {x: 1, e: 1})");
  const nodes = cases.flatMap((it) =>
    it.rows.map((row) =>
      cypher`(:${id(it.id)} ${mapOf(Object.keys(row), (key) => cypher`${row[key]}`)})`
    )
  );
  const { text, params } = cypher`CREATE ${join(nodes, ", ")}`.compile();
  await db.run(text, params);
  const { checks } = await runSuite(db, suiteOf(cases, "label"));
  assertAll(cases, (it) => checks.find(({ id }) => id === it.id));
});

for (const provider of PROVIDERS) {
  sqlTest(provider, "gives each rule the meaning that it has on a graph", async () => {
    await assertSameMeaning(provider, (...statements) => scratchSql(provider, ...statements));
  });
}
