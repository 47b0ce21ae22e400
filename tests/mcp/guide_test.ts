import assert from "node:assert/strict";
import { join } from "node:path";
import { ROOT } from "../../scripts/programs.ts";
import { scratchProject } from "../support/cli.ts";
import { installedExecutable } from "../support/executable.ts";
import { type Answer, type McpSession, mcpSession } from "../support/mcp.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { SHOP, STATUS, suite } from "./shop.ts";

const GUIDE = await Deno.readTextFile(join(ROOT, "docs/agents.md"));
const blocks = (language: string) =>
  [...GUIDE.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, text]) =>
    text
  );

const [DRAFT] = blocks("yaml");
const [READ, EXPLAIN, WRITE] = blocks("js");
const [INSPECT, GROUNDTRUTH] = blocks("json").map((text) =>
  (Object.values(JSON.parse(text).mcpServers)[0] as Answer).args.slice(1)
);

const inspecting = ({ root }: { root: string }) =>
  INSPECT.map((it: string) => it.startsWith("/") ? root : it);

async function follow(mcp: McpSession, calls: string) {
  const texts: string[] = [];
  for (const [, tool, args] of calls.matchAll(/^(\w+)\((.*)\);$/gm)) {
    const draft = () => JSON.stringify(JSON.parse(texts[0]).draft);
    texts.push(await mcp.text(tool, JSON.parse(args.replace("DRAFT", draft))));
  }
  return { bytes: new Blob(texts).size, answers: texts.map((text) => JSON.parse(text)) };
}

Deno.test("the executable, started in /, leads to a tried model in three calls and 30 KB, and explains a failure in one and 4 KB", async () => {
  await using installed = await installedExecutable();
  await using db = await scratchNeo4j(...SHOP);
  await using project = await scratchProject({}, db);
  await using mcp = await mcpSession({ ...project, root: "/" }, inspecting(project), {
    command: [installed.path],
    env: installed.env,
  });

  const drafting = await follow(mcp, WRITE);
  assert.ok(drafting.answers.length === 3 && drafting.bytes < 30_000, `${drafting.bytes} bytes`);
  const [{ draft, draft_checks }, , { checks, totals }] = drafting.answers;
  assert.match(draft, /^generated: true.*^model:.*PLACED/ms);
  assert.doesNotMatch(draft, /@example\.com/);
  assert.equal(totals.checks, draft_checks);
  assert.ok(totals.pass > 10, draft);
  assert.equal(checks.length, totals.checks - totals.pass);

  await project.write("checks/shop.yml", suite([STATUS]));
  const [{ exit_code }, { offenders }, { rows }] = (await follow(mcp, READ)).answers;
  assert.deepEqual([exit_code, offenders.length, rows.length], [1, 4, 2]);
  const [{ hint }] = (await follow(mcp, EXPLAIN)).answers;
  assert.ok(hint.startsWith(/^> (.*)$/m.exec(GUIDE)![1]), hint);

  await db.run("MATCH (o:Order) SET o.status = 'lost'");
  const { bytes, answers: [{ sample }] } = await follow(mcp, EXPLAIN);
  assert.ok(bytes < 4000, `${bytes} bytes`);
  assert.equal(sample.length, 10);
  assert.ok(
    sample.every(({ key, value }: Answer) => /^O-\d+$/.test(key.number) && value === "lost"),
  );
});

Deno.test("the guide's draft passes its loadSuite example, and runs only once it is approved", async () => {
  await using db = await scratchNeo4j(...SHOP);
  await using project = await scratchProject({
    "checks/orders.yml": DRAFT,
    "example.ts": blocks("ts")[0].replace("@graphcheck/graphcheck", join(ROOT, "mod.ts")),
  }, db);
  const args = ["run", "-A", `--config=${join(ROOT, "deno.json")}`, "example.ts"];
  const example = async () =>
    (await new Deno.Command(Deno.execPath(), { args, cwd: project.root }).output()).success;
  const exitCodes = async () => [
    (await project.cli("try", "checks/orders.yml")).code,
    (await project.cli("run")).code,
  ];
  assert.deepEqual([await example(), await exitCodes()], [true, [0, 2]]);
  await project.write("checks/orders.yml", DRAFT.replace("generated: true\n", ""));
  assert.deepEqual([await example(), await exitCodes()], [false, [0, 0]]);
});

Deno.test("the guide names every tool with its arguments", async () => {
  await using project = await scratchProject({ "config.hcl": "" });
  await using inspect = await mcpSession(project, inspecting(project));
  for (
    const { name, inputSchema: { properties, required } } of (await inspect.client.listTools())
      .tools
  ) {
    const args = Object.keys(properties!).map((it) =>
      `\`${it}${required?.includes(it) ? "" : "?"}\``
    );
    assert.ok(GUIDE.replace(/ +/g, " ").includes(`| \`${name}\` | ${args.join(", ")}`), name);
  }
  await using groundtruth = await mcpSession(project, GROUNDTRUTH);
  assert.deepEqual(await groundtruth.call("list_checks"), []);
});
