// Times the executable, and GraphCheck 0.4.0 by turns with it, as whole processes on a warm server.
import { cpus, totalmem } from "node:os";
import { parseArgs } from "node:util";
import { serveGraph } from "./bench/graph.ts";
import { measure } from "./bench/measure.ts";
import { installRival } from "./bench/rival.ts";
import type { Row } from "./bench/row.ts";
import { ROWS } from "./bench/rows.ts";
import { HEADING, tableLine } from "./bench/table.ts";
import { freshExecutable } from "./build/executable.ts";
import { cachePath } from "./cache.ts";
import { script } from "./programs.ts";
import { DEFAULT_VERSION } from "./servers/neo4j.ts";
import { scratchFolder } from "./servers/process.ts";

const USAGE = `deno task bench [ROW...] [OPTION...]

  --runs N         timed runs of each row (default 5); 0 only prepares, for use with --keep
  --keep           keep the loaded stores and GraphCheck in ${cachePath()}
  --alone          leave GraphCheck out
  --max-nodes N    shrink larger graphs to N nodes, to try out a row
  --neo4j VERSION  the server's release (default ${DEFAULT_VERSION})

Rows: ${ROWS.map(({ name, onRequest }) => onRequest ? `${name} (if named)` : name).join(", ")}`;

const { values: options, positionals: names } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: "string", default: "5" },
    keep: { type: "boolean" },
    alone: { type: "boolean" },
    "max-nodes": { type: "string", default: "Infinity" },
    neo4j: { type: "string", default: DEFAULT_VERSION },
    help: { type: "boolean" },
  },
});

await script(async () => {
  const rows = selectedRows();
  if (options.help || rows.length < new Set(names).size) {
    console.log(USAGE);
    return options.help ? 0 : 2;
  }
  using scratch = scratchFolder("venv");
  const ours = await freshExecutable();
  const rival = !options.alone && rows.some(({ goal }) => goal)
    ? await installRival(options.keep ? cachePath("graphcheck-0.4.0") : scratch.path)
    : undefined;

  const runs = Number(options.runs);
  const machine = `${cpus().length} x ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB`;
  console.log(`Median of ${runs} on Neo4j ${options.neo4j}; ${machine}\n\n${HEADING}`);
  let refused = false;
  for (const group of Map.groupBy(rows, ({ graph }) => `${graph.name}:${graph.nodes}`).values()) {
    await using server = await serveGraph(group[0].graph, options.keep, { version: options.neo4j });
    for (const row of runs > 0 ? group : []) {
      const measured = await measure(row, server, rival && row.goal ? [ours, rival] : [ours], runs);
      console.log(tableLine(row, measured));
      refused ||= measured.problems.length > 0;
    }
  }
  return refused ? 1 : 0;
});

function selectedRows(): Row[] {
  const most = Number(options["max-nodes"]);
  return ROWS.filter((row) => names.length > 0 ? names.includes(row.name) : !row.onRequest)
    .map((row) => ({ ...row, graph: { ...row.graph, nodes: Math.min(row.graph.nodes, most) } }));
}
