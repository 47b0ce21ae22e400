import assert from "node:assert/strict";
import { planRun } from "../../lib/run/plan.ts";
import { evaluate } from "../../lib/run/evaluate.ts";
import { planSuites } from "../../mod.ts";
import { loadCypher } from "../../scripts/servers/neo4j_client.ts";
import { scratchProject } from "../support/cli.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { ADMIN, relayTo } from "../support/relay.ts";
import { workspaceOn } from "../support/rules.ts";

const page = Deno.readTextFileSync(new URL("../../docs/rules.md", import.meta.url));
const EVERY_RULE = [...page.matchAll(/^```yaml\n(.*?)^```/gms)].map(([, text]) => text);

const WRITTEN = `suite: written
conformance:
  - { id: filtered, check: completeness, with: { label: Order, property: total }, where: n.total > 1 }
  - { id: absent, check: count, with: { label: Nobody, min: 0, max: 5 }, where: "(n)--(:Order)" }
competency:
  - { id: asked, question: Any?, query: "MATCH (o:Order) RETURN o.number", expect: { unique: true } }`;

const COUNTS = /^RETURN \[(COUNT \{ \((:`\w+`)?\)(-\[(:`\w+`)?\]->\((:`\w+`)?\))? \}(, )?)+\]$/;

Deno.test("a plan of every rule", async (t) => {
  await using db = await scratchNeo4j();
  await loadCypher(db, new URL("../rules/examples.cypher", import.meta.url));
  using relay = await relayTo(db.uri);
  const relayed = { ...db, uri: relay.uri };
  const takeSent = () => relay.statements.splice(0).map(({ query }) => query);
  const workspace = workspaceOn(relayed, [...EVERY_RULE, WRITTEN]);

  await planRun(workspaceOn(relayed, []), {});
  const connecting = takeSent();
  const { plan } = await planRun(workspace, {});
  const planning = takeSent();

  await t.step("sends nothing but what connecting does, and counts", () => {
    const further = planning.filter((query) => !connecting.includes(query));
    assert.ok(further.length > 0);
    assert.deepEqual(further.filter((query) => !COUNTS.test(query)), []);
  });

  await t.step("accounts for every check", () => {
    const { scans, settled, rule_queries, user_queries, skipped, errors } = plan;
    const listed = [...settled, ...rule_queries, ...user_queries, ...skipped];
    const names = [...scans.flatMap(({ checks }) => checks), ...listed.map(({ check }) => check)];
    assert.deepEqual(errors, []);
    assert.equal(new Set(names).size, plan.checks);
  });

  await t.step("lists only queries that a run sends, to the letter", async () => {
    await evaluate(workspace, {});
    const sent = takeSent();
    const scans = plan.scans.flatMap(({ queries }) => queries);
    const listed = [...scans, ...plan.rule_queries, ...plan.user_queries].map(({ query }) => query);
    assert.ok(scans.length > 1 && plan.rule_queries.length > 1);
    assert.deepEqual(listed.filter((query) => !sent.includes(query)), []);
  });

  await t.step("says that an account which can write would be refused", async () => {
    Object.assign(relay, { edition: "enterprise", privileges: ADMIN });
    const { plan } = await planRun(workspaceOn(relayed, [WRITTEN]), {});
    assert.equal(plan.refusal.code, "neo4j.credential_not_read_only");
    assert.equal(plan.user_queries.length, 1);
  });

  await t.step("is not made if the count store does not answer", async () => {
    relay.faults.push({ query: COUNTS, code: "Neo.DatabaseError.General.UnknownError" });
    await assert.rejects(planRun(workspace, {}), { name: "GraphcheckError" });
  });
});

Deno.test("a plan masks secrets that a scan sends as the keys of a map", async () => {
  await using db = await scratchNeo4j("CREATE (:User {password: 'x'})");
  const suite = `conformance:
  - id: known
    check: value_in_set
    with: { label: User, property: password, values: [letmein, swordfish, opensesame] }`;
  const paramsOf = async (options) => {
    const { plan } = await planRun(workspaceOn(db, [suite]), options);
    return JSON.stringify(plan.scans[0].queries[0].params);
  };
  assert.match(await paramsOf({ reveal: true }), /"swordfish":true/);
  assert.doesNotMatch(await paramsOf({}), /letmein|swordfish|opensesame/);
});

Deno.test("a plan of two checks on the same degrees ends, and has both", async () => {
  await using db = await scratchNeo4j("CREATE (:A)-[:R]->(:A)");
  const check = (quantile) =>
    `  - { id: ${quantile}, metric: degree_distribution, target: { label: A, quantile: ${quantile} }, tolerance: { max_delta: 1 } }`;
  const suite = `drift:\n${check("p50")}\n${check("p95")}`;
  await using project = await scratchProject({ "checks/a.yml": suite }, db);
  await project.cli("profile");
  const plan = await planSuites({ cwd: project.root });
  assert.deepEqual([plan.errors, plan.rule_queries.length], [[], 2]);
});
