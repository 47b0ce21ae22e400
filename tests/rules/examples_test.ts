import assert from "node:assert/strict";
import { loadCypher } from "../../scripts/servers/neo4j_client.ts";
import { ruleCatalogue } from "../../lib/project/rule_catalogue.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { runSuite } from "../support/rules.ts";

const page = Deno.readTextFileSync(new URL("../../docs/rules.md", import.meta.url));
const examples = [...page.matchAll(/^```yaml\n(.*?)^```/gms)].map(([, text]) => text);

Deno.test("every example in docs/rules.md passes", async (t) => {
  await using db = await scratchNeo4j();
  await loadCypher(db, new URL("examples.cypher", import.meta.url));
  assert.equal(examples.length, ruleCatalogue().length);
  for (const text of examples) {
    await t.step(text.match(/id: (.*)/)![1], async () => {
      const [{ id, verdict, error, evidence }] = (await runSuite(db, text)).checks;
      const expected = id === "dangling-rels" ? "skipped" : "pass";
      assert.equal(verdict, expected, (error ?? evidence)?.message);
    });
  }
});

Deno.test("ruleCatalogue() gives each option's type, default and meaning", () => {
  const { options } = ruleCatalogue().find(({ name }) => name === "completeness")!;
  assert.deepEqual(options.map((it) => [it.name, it.type, it.required, it.default]), [
    ["label", "text", false, null],
    ["rel_type", "text", false, null],
    ["table", "text", false, null],
    ["profile", "text", false, null],
    ["property", "text", true, null],
    ["threshold", "number, above 0, at most 1", false, "1"],
  ]);
});
