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
import { loadResults, loadSuite, runSuites } from "../../mod.ts";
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
  options: { runs: { type: "string", default: "3" }, keep: { type: "boolean" } },
});

const SIZES = [1, 10].map((it) => ({ nodes: 50_000 * it, labels: 20 * it, runs: 500 * it }));

const COMMANDS = [
  "--version",
  "schema",
  "init",
  "debug",
  "list many.yml",
  "validate many.yml",
  "run --suite library",
  "try checks/library.yml",
  "scan",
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
    run_check: { name: "entity-described" },
    explain_failure: { name: "entity-confidence-type" },
    check_connection: {},
    describe_schema: {},
    sample_table: { table: "Chunk" },
    describe_rules: {},
    validate_suite: { text: many },
    try_suite: { text: draft },
    scan: {},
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
  for (const command of COMMANDS) {
    await time(`\`${command.replace(/ -o .*/, "")}\``, async () => {
      const { code, stderr } = await sample({ program, cwd, env: {} }, command.split(" "));
      if (code > 1 || stderr) throw new Error(`${command} exited with ${code}: ${stderr}`);
    });
  }
  const client = new Client({ name: "bench", version: "1" });
  const args = ["mcp", "serve", "--inspect"];
  await client.connect(new StdioClientTransport({ command: program, args, cwd }));
  for (const [name, input] of Object.entries(toolCalls(many, draft))) {
    await time(`MCP \`${name}\``, async () => {
      const { isError, content } = await client.callTool({ name, arguments: input });
      if (isError) throw new Error(`${name} failed: ${JSON.stringify(content)}`);
    });
  }
  await client.close();
  await time("`loadSuite`", () => loadSuite(many));
  await time("`loadResults`", () => loadResults(join(cwd, ".graphcheck/runs/latest")));
  await time("`runSuites`", () => runSuites({ cwd, suites: ["library"] }));
  return times;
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
