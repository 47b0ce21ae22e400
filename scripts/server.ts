// Keeps a throwaway Neo4j running and prints the variables that reach it: an empty one for
// `deno task test`, or with `--load shop:1000` one of the benchmark's graphs for graphcheck itself.
import { parseArgs } from "node:util";
import { serveGraph } from "./bench/graph.ts";
import { script } from "./programs.ts";
import { startNeo4j } from "./servers/neo4j.ts";
import { neo4jVariables } from "./servers/variables.ts";

const { values: { neo4j: version, heap, "page-cache": pageCache, load, keep } } = parseArgs({
  options: {
    neo4j: { type: "string" },
    heap: { type: "string" },
    "page-cache": { type: "string" },
    load: { type: "string" },
    keep: { type: "boolean" },
  },
});
const options = { version, heap, pageCache };

await script(async () => {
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
