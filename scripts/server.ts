// Keeps a throwaway Neo4j running and prints the variables that reach it: an empty one for
// `deno task test`, or with `--load shop:1000` one of the benchmark's graphs for graphcheck itself.
import { parseArgs } from "node:util";
import { serveGraph } from "./bench/graph.ts";
import { script } from "./programs.ts";
import { DEFAULT_VERSION, startNeo4j } from "./servers/neo4j.ts";
import { neo4jVariables } from "./servers/variables.ts";

const USAGE = `deno task server [OPTION...]

Keeps a Neo4j running on a free port, and prints the variables that reach it.

  --load GRAPH[:NODES]  serve a graph of scripts/bench/graphs/ (default 1000 nodes), not an empty one
  --keep                with --load, keep the loaded store for the next start
  --neo4j VERSION       the server's release (default ${DEFAULT_VERSION})
  --heap SIZE           the server's heap, such as 3g
  --page-cache SIZE     its page cache, such as 2g`;

const { values: { neo4j: version, heap, "page-cache": pageCache, load, keep, help } } = parseArgs({
  options: {
    neo4j: { type: "string" },
    heap: { type: "string" },
    "page-cache": { type: "string" },
    load: { type: "string" },
    keep: { type: "boolean" },
    help: { type: "boolean" },
  },
});
const options = { version, heap, pageCache };

await script(async () => {
  if (help) {
    console.log(USAGE);
    return 0;
  }
  const variables = load ? await withGraph(load) : await forTests();
  for (const [name, value] of Object.entries(variables)) console.log(`export ${name}='${value}'`);
  console.log(`# Ready. Stop it with Ctrl-C or: kill ${Deno.pid}`);
  return new Promise<never>(() => {});
});

async function forTests(): Promise<Record<string, string>> {
  return neo4jVariables(await startNeo4j({ ...options, tls: true, production: Boolean(heap) }));
}

async function withGraph(graph: string): Promise<Record<string, string>> {
  const [name, nodes = 1000] = graph.split(":");
  const { uri, user, password } = await serveGraph({ name, nodes: Number(nodes) }, keep, options);
  return { NEO4J_URI: uri, NEO4J_USERNAME: user, NEO4J_PASSWORD: password };
}
