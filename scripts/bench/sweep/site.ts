import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client";
// @ts-types="@modelcontextprotocol/sdk/client/stdio"
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { assembleResults } from "../../../lib/results/assemble.ts";
import { shortenEvidence } from "../../../lib/results/shorten.ts";
import { publishRun } from "../../../lib/results/store.ts";
import { openRun } from "../../../lib/run/history.ts";
import { runSuites } from "../../../mod.ts";
import { run } from "../../programs.ts";
import { type Files, profilesYaml, writeProject } from "../../project.ts";
import type { Neo4jAccess } from "../../servers/neo4j_client.ts";
import { scratchFolder } from "../../servers/process.ts";
import { suiteFile } from "../row.ts";
import { manyChecks } from "../rows/many_checks.ts";
import { ANOMALIES, HCL, MODEL, RECONCILE, TABLES, writeDatabase } from "./files.ts";

/** How large a sweep's inputs are. */
export interface Size {
  nodes: number;
  /** many.yml has ten checks for each. */
  labels: number;
  /** Stored runs. */
  runs: number;
}

/** What the entries work on. */
export interface Site extends AsyncDisposable {
  /** The executable. */
  program: string;
  /** The main project. Each folder in it is a project for work that would change this one. */
  cwd: string;
  /** The texts of checks/library.yml and many.yml. */
  library: string;
  many: string;
  /** Clients of `mcp serve --inspect` and of `mcp config.hcl`. */
  inspect: Client;
  groundtruth: Client;
}

/** Writes the projects for a server with the `library` graph, gives them a past, and starts MCP. */
export async function openSite(program: string, server: Neo4jAccess, size: Size): Promise<Site> {
  await using opening = new AsyncDisposableStack();
  const cwd = opening.use(scratchFolder("sweep")).path;
  const [library] = Object.values(suiteFile("library.yml")) as string[];
  const [many] = Object.values(manyChecks(size.labels)) as string[];
  const database = join(cwd, "entities.db");
  writeDatabase(database, size.nodes);
  const profiles = `${profilesYaml(server)}  table:\n    uri: sqlite:${database}\n`;
  const webhook = opening.use(
    Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, accept),
  );
  const projects: Record<string, Files> = {
    ".": { "checks/library.yml": library, "many.yml": many, "config.hcl": HCL },
    model: { "checks/model.yml": MODEL },
    anomalies: { "checks/anomalies.yml": ANOMALIES },
    tables: { "checks/tables.yml": TABLES },
    reconcile: { "checks/reconcile.yml": RECONCILE },
    waived: { "checks/library.yml": library },
    notifying: { "checks/library.yml": library },
    pruned: {},
  };
  for (const [folder, files] of Object.entries(projects)) {
    await writeProject(join(cwd, folder), { ...files, "profiles.yml": profiles });
  }
  const notify = `notify: [{ url: "http://127.0.0.1:${webhook.addr.port}" }]\n`;
  await Deno.writeTextFile(join(cwd, "notifying/graphcheck.yml"), notify, { append: true });

  await storeRuns(cwd, size.runs);
  for (const command of ["profile", "baseline set", "profile", "profile --project anomalies"]) {
    await run(program, command.split(" "), { cwd });
  }

  async function serve(...args: string[]): Promise<Client> {
    const client = new Client({ name: "bench", version: "1" });
    await client.connect(new StdioClientTransport({ command: program, args, cwd }));
    return opening.adopt(client, () => client.close());
  }
  const inspect = await serve("mcp", "serve", "--inspect", "--answer-within", "1h");
  const groundtruth = await serve("mcp", "config.hcl");
  const open = opening.move();
  const close = (): Promise<void> => open.disposeAsync();
  return { program, cwd, library, many, inspect, groundtruth, [Symbol.asyncDispose]: close };
}

function accept(): Response {
  return new Response();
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
