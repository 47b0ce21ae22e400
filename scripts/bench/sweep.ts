// Times every command, MCP tool and library call at one size and at ten times that size, to show
// whether anything grows faster than its job.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { Client } from "@modelcontextprotocol/sdk/client";
// @ts-types="@modelcontextprotocol/sdk/client/stdio"
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { assembleResults } from "../../lib/results/assemble.ts";
import { shortenEvidence } from "../../lib/results/shorten.ts";
import { publishRun } from "../../lib/results/store.ts";
import { openRun } from "../../lib/run/history.ts";
import { loadResults, loadSuite, runSuites, scanGraph, watchSuites } from "../../mod.ts";
import { freshExecutable } from "../build/executable.ts";
import { script } from "../programs.ts";
import { writeProject } from "../project.ts";
import { scratchFolder } from "../servers/process.ts";
import { serveGraph } from "./graph.ts";
import { median } from "./measure.ts";
import { suiteFile } from "./row.ts";
import { manyChecks } from "./rows/many_checks.ts";
import { sample } from "./sample.ts";

const { values: options } = parseArgs({
  options: {
    runs: { type: "string", default: "3" },
    keep: { type: "boolean" },
    // What the sizes are multiplied by. 0.02 tries the sweep out.
    scale: { type: "string", default: "1" },
  },
});

const SIZES = [1, 10].map((times) => {
  const scaled = (size: number): number => Math.ceil(size * times * Number(options.scale));
  return { nodes: scaled(50_000), labels: scaled(20), runs: scaled(500) };
});

const COMMANDS = [
  "--version",
  "schema",
  "init",
  "debug",
  "list many.yml",
  "validate many.yml",
  "check many.yml",
  "run --suite library",
  "run --suite library --project .",
  "run --suite library --notify",
  "try checks/library.yml",
  "scan",
  "scan --all",
  "profile",
  "baseline set",
  "diff",
  "changes",
  "report --list",
  "report --format markdown",
  "redact .graphcheck/runs/latest -o redacted.json",
];

function toolCalls(many: string, draft: string): Record<string, Record<string, unknown>> {
  return {
    list_checks: {},
    run_suite: { suite: "library" },
    get_results: {},
    run_checks: {},
    run_check: { name: "entity-described" },
    explain_failure: { name: "entity-confidence-type" },
    list_offenders: { name: "entity-confidence-type" },
    check_connection: {},
    describe_schema: {},
    sample_table: { table: "Chunk" },
    run_query: { query: "MATCH (c:Chunk) RETURN c", limit: 100 },
    describe_rules: {},
    validate_suite: { text: many },
    try_suite: { text: draft },
    scan: {},
    "scan draft": { draft: true },
  };
}

await script(async () => {
  const program = await freshExecutable();
  const [small, large] = [await sweep(program, SIZES[0]), await sweep(program, SIZES[1])];
  console.log("| Work | Small | Ten times that |\n| --- | --: | --: |");
  for (const [name, ms] of small) console.log(`| ${name} | ${ms} ms | ${large.get(name)} ms |`);
  return 0;
});

async function sweep(program: string, size: typeof SIZES[0]): Promise<Map<string, number>> {
  await using server = await serveGraph({ name: "library", nodes: size.nodes }, options.keep);
  using scratch = scratchFolder("sweep");
  const cwd = scratch.path;
  const [draft] = Object.values(suiteFile("library.yml")) as string[];
  const [many] = Object.values(manyChecks(size.labels)) as string[];
  await writeProject(cwd, { "checks/library.yml": draft, "many.yml": many }, server);
  await storeRuns(cwd, size.runs);

  const times = new Map<string, number>();
  const time = async (name: string, work: () => unknown): Promise<void> => {
    const taken: number[] = [];
    for (let round = 0; round <= Number(options.runs); round++) {
      const start = performance.now();
      await work();
      taken.push(performance.now() - start);
    }
    times.set(name, Math.round(median(taken.slice(1))));
  };
  const succeed = async (args: string[]): Promise<void> => {
    const { code, stderr } = await sample({ program, cwd, env: {} }, args);
    if (code > 1 || stderr) throw new Error(`${args.join(" ")} exited with ${code}: ${stderr}`);
  };
  for (const command of COMMANDS) {
    await time(`\`${command.replace(/ -o .*/, "")}\``, () => succeed(command.split(" ")));
  }
  await time("`scan --write`", async () => {
    await succeed(["scan", "--write", "draft.yml"]);
    await Deno.remove(join(cwd, "draft.yml"));
  });
  await time("`watch`, until it listens", () => startWatching(program, cwd));

  const client = new Client({ name: "bench", version: "1" });
  const args = ["mcp", "serve", "--inspect", "--project", cwd, "--answer-within", "1h"];
  await client.connect(new StdioClientTransport({ command: program, args, cwd: "/" }));
  const call = async (name: string, input: Record<string, unknown>): Promise<string> => {
    const { isError, content } = await client.callTool({ name, arguments: input });
    const [{ text }] = content as { text: string }[];
    if (isError) throw new Error(`${name} failed: ${text}`);
    return text;
  };
  for (const [label, input] of Object.entries(toolCalls(many, draft))) {
    const [name] = label.split(" ");
    await time(`MCP \`${label}\``, () => call(name, input));
  }
  const { job } = JSON.parse(await call("try_suite", { text: manyPages() }));
  await time("MCP `collect`", () => call("collect", { job, page: 2 }));
  await client.close();
  await time("`loadSuite`", () => loadSuite(many));
  await time("`loadResults`", () => loadResults(join(cwd, ".graphcheck/runs/latest")));
  await time("`runSuites`", () => runSuites({ cwd, suites: ["library"] }));
  await time("`scanGraph`", () => scanGraph({ cwd, draft: true }));
  await time("`watchSuites`, one round", async () => {
    await using watch = await watchSuites({ cwd });
    await watch.idle();
  });
  return times;
}

// A suite whose trial answers in several pages at any size.
function manyPages(): string {
  const conformance = Array.from({ length: 500 }, (_, at) => (
    { id: `check-${at}`, check: "completeness", with: { label: "Chunk", property: "id" } }
  ));
  return JSON.stringify({ conformance });
}

// Starts a watch, and stops it when its log gives its address.
async function startWatching(program: string, cwd: string): Promise<void> {
  const args = ["watch", "--addr", "127.0.0.1:0"];
  await using child = new Deno.Command(program, { args, cwd, stderr: "piped" }).spawn();
  let log = "";
  for await (const text of child.stderr.pipeThrough(new TextDecoderStream())) {
    log += text;
    if (log.includes("http://")) return;
  }
  throw new Error(`watch did not start: ${log}`);
}

// One real run, stored again and again with little evidence so as to spare the disk.
async function storeRuns(cwd: string, count: number): Promise<void> {
  const artifacts = join(cwd, ".graphcheck");
  await runSuites({ cwd });
  const { results, identity } = await openRun(artifacts, "latest");
  const { run, checks, suites } = shortenEvidence(results, 1);
  const facts = {
    ...run,
    error: undefined,
    checks,
    suites: suites.map(({ id, source_sha }) => ({ id, sha: source_sha })),
    partialReasons: [],
  };
  for (let stored = 1; stored < count; stored++) {
    const results = assembleResults({ ...facts, startedAt: new Date() });
    await publishRun(artifacts, { results, html: "", identity });
  }
}
