import assert from "node:assert/strict";
import { profilesYaml } from "../../scripts/project.ts";
import { scratchProject } from "../support/cli.ts";
import { type Answer, mcpSession } from "../support/mcp.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { asks, NAMED, SHOP, STATUS, storedRuns, suite } from "./shop.ts";

Deno.test("--inspect adds tools that only read, but for one that stores a run, and their list is small", async () => {
  await using project = await scratchProject();
  await using mcp = await mcpSession(project);
  const { tools } = await mcp.client.listTools();
  assert.ok(JSON.stringify(tools).length < 14_000);
  const added = tools.slice(3);
  assert.deepEqual(
    added.map(({ name }) => name).join(" "),
    "run_checks run_check explain_failure list_offenders check_connection describe_schema " +
      "sample_table run_query describe_rules validate_suite try_suite scan collect",
  );
  assert.ok(added.slice(1).every(({ annotations }) => annotations?.readOnlyHint));
});

Deno.test("run_check gives each status with its detail and offenders, and stores nothing", async () => {
  await using db = await scratchNeo4j(...SHOP);
  const checks = [
    STATUS,
    NAMED,
    { id: "few", check: "count", with: { label: "Order", max: 5 }, severity: "warn" },
    asks("mail", "MATCH (c:Customer {id: 1}) RETURN c.id AS id, c.email AS email"),
    asks("typo", "MATCH (c:Custmer) RETURN c"),
  ];
  await using project = await scratchProject({ "checks/shop.yml": suite(checks) }, db);
  await using mcp = await mcpSession(project);
  const run = (name: string) => mcp.call("run_check", { name });
  assert.deepEqual(await run("shop/named"), {
    name: "shop/named",
    status: "pass",
    detail: "0 violation(s) in 20 examined",
    sample: [],
  });
  const failed = await run("status");
  assert.match(`${failed.status} ${failed.detail}`, /^fail 4 of 60 Order nodes/);
  assert.deepEqual(
    failed.sample.map(({ key, value }: Answer) => `${key.number} ${value}`).sort(),
    ["O-15 Shipped", "O-30 Shipped", "O-45 Shipped", "O-60 Shipped"],
  );
  const [few, mail, typo] = await Promise.all(["few", "mail", "typo"].map(run));
  assert.deepEqual([few.status, few.sample], ["warn", []]);
  assert.deepEqual([mail.sample, mail.masked], [[{ id: 1, email: "xx@xxxxxxx.xxx" }], ["email"]]);
  assert.match(
    `${typo.status} ${typo.detail}`,
    /^error engine\.schema_reference_missing.*Fix: Replace "Custmer"/,
  );
  assert.deepEqual(storedRuns(project.root), []);
});

Deno.test("a generated check is skipped without a database", async () => {
  await using project = await scratchProject({
    "checks/draft.yml": suite([STATUS], { generated: true }),
  });
  await using mcp = await mcpSession(project);
  assert.equal((await mcp.call("run_check", { name: "status" })).status, "skipped");
  assert.match((await mcp.call("explain_failure", { name: "status" })).message, /not a pass/);
});

Deno.test("a name that is unknown, shared or in an invalid file is an error that says which", async () => {
  await using project = await scratchProject({
    "checks/a.yml": suite([STATUS, NAMED]),
    "checks/b.yml": suite([NAMED]),
  });
  await using mcp = await mcpSession(project);
  assert.match(
    await mcp.error("run_check", { name: "statsu" }),
    /are "a\/status", "a\/named", "b\/named"\nFix: Use "status"/,
  );
  assert.match(
    await mcp.error("run_check", { name: "named" }),
    /^run\.ambiguous_check.*"a\/named", "b\/named"/s,
  );
  await project.write(
    "checks/c.yml",
    suite([{ ...NAMED, id: "fine" }, { id: "bad", check: "nope" }]),
  );
  for (const name of ["fine", "c/bad"]) {
    assert.match(await mcp.error("run_check", { name }), /checks\/c\.yml:\d+/);
  }
  assert.match((await mcp.call("run_check", { name: "b/named" })).detail, /^profile\.missing/);
});

const rule = (check: string, options: object) => ({ check, with: options });
const PLACED = { from_label: "Order", rel_type: "PLACED", to_label: "Customer", direction: "in" };
const TWO = "MATCH (o:Order) WHERE o.number IN ['O-1', 'O-2']";

const HINTS: Record<string, [change: string, check: object, hint: RegExp, not?: RegExp]> = {
  "a value that the offenders share, and the allowed one that it is close to": [
    "",
    STATUS,
    /has status: "Shipped"\. "Shipped" is close to the allowed "shipped"/,
  ],
  "what sets the offenders apart, and not what every member has": [
    "",
    STATUS,
    /Each of the 4 offenders has batch: "legacy", which is true of only 4 of 60/,
    /currency/,
  ],
  "a label and a gap that they share": [
    `${TWO} SET o:Imported REMOVE o.total, o.currency`,
    rule("completeness", { label: "Order", property: "total" }),
    /^(?=.*the label "Imported")(?=.*no "currency")/,
    /nightly/,
  ],
  "a property under a similar name": [
    `${TWO} SET o.Total = o.total REMOVE o.total`,
    rule("completeness", { label: "Order", property: "total" }),
    /"Total", which may be "total" misnamed/,
  ],
  "that every member offends": [
    "",
    rule("completeness", { label: "Order", property: "name" }),
    /All 60 Order nodes offend/,
  ],
  "relationships that point the other way": [
    `${TWO} MATCH (c)-[r]->(o) CREATE (o)-[:PLACED]->(c) DELETE r`,
    rule("cardinality", PLACED),
    /Each of the 2 offenders has outgoing "PLACED" .* the direction is reversed/,
  ],
  "relationships of a similar type": [
    `${TWO} MATCH (c)-[r]->(o) CREATE (c)-[:PLACES]->(o) DELETE r`,
    rule("cardinality", PLACED),
    /incoming "PLACES" .* misspelt/,
    /reversed/,
  ],
  "a far end without its label": [
    "MATCH (c:Customer {id: 1}) REMOVE c:Customer",
    rule("cardinality", PLACED),
    /far end/,
  ],
  "a query that follows a relationship backwards": [
    "",
    asks("", "MATCH (c:Customer) MATCH (c)<-[:PLACED]-(o:Order {status: 'shipped'}) RETURN o", {
      empty: false,
    }),
    /no \(:Order\)-\[:PLACED\]->\(:Customer\), so try \(:Customer\)-\[:PLACED\]->\(:Order\)/,
  ],
  "what offending rows share": [
    "",
    asks(
      "",
      "MATCH (:Customer)-[:PLACED]->(o:Order {status: 'Shipped'}) RETURN o.number, o.batch AS batch",
    ),
    /Each of the 4 rows listed has batch: "legacy"/,
    /reversed/,
  ],
  "when nothing stands out": [
    `${TWO} REMOVE o.total`,
    rule("completeness", { label: "Order", property: "total" }),
    /^Nothing was found that the offenders have in common/,
  ],
  "the names that exist": [
    "",
    rule("completeness", { label: "Client", property: "name" }),
    /errored.*The labels are "Customer", "Order"/,
  ],
  "nothing that is masked": [
    "MATCH (c:Customer) WHERE c.id < 4 SET c.email = 'ann@example.com', c.password = 'hunter2', c.name = null",
    NAMED,
    /no earlier run/,
    /ann@|hunter2/,
  ],
};

Deno.test("explain_failure's hint tells", async (t) => {
  await using project = await scratchProject();
  await using mcp = await mcpSession(project);
  for (const [name, [change, check, wanted, unwanted = /^$/]] of Object.entries(HINTS)) {
    await t.step(name, async () => {
      await using db = await scratchNeo4j(...SHOP, ...change ? [change] : []);
      await project.write("profiles.yml", profilesYaml(db));
      await project.write(
        "checks/it.yml",
        suite([{ ...check, id: "it", ..."query" in check && { question: name } }]),
      );
      const { hint } = await mcp.call("explain_failure", { name: "it" });
      assert.match(hint, wanted);
      assert.doesNotMatch(hint, unwanted);
    });
  }
});

Deno.test("explain_failure explains a warning, says when it last passed, and has nothing to say of a pass", async () => {
  await using db = await scratchNeo4j(...SHOP);
  await using project = await scratchProject({
    "checks/shop.yml": suite([{ ...NAMED, severity: "warn" }]),
  }, db);
  await using mcp = await mcpSession(project);
  const explain = () => mcp.call("explain_failure", { name: "named" });
  assert.deepEqual(Object.keys(await explain()), ["name", "status", "detail", "message"]);
  await mcp.call("run_suite", { suite: "shop" });
  await db.run("MATCH (c:Customer {id: 7}) REMOVE c.name");
  const warned = await explain();
  assert.deepEqual(Object.keys(warned), ["name", "status", "detail", "sample", "query", "hint"]);
  assert.deepEqual([warned.status, warned.sample[0].key], ["warn", { id: 7 }]);
  assert.match(warned.hint, /It last passed at \S+Z, \S+ ago\.$/);
  assert.equal((await db.run(warned.query)).length, 1);
  await mcp.call("run_suite", { suite: "shop" });
  await db.run("MATCH (c:Customer {id: 8}) REMOVE c.name");
  assert.match(
    (await explain()).hint,
    /It last passed at .* It first warned at \S+Z, 1 run ago, with a count of 1 against 2 now/,
  );
});
