// Keeps a throwaway Neo4j running, and prints the variables that make `deno task test` use it.
import { parseArgs } from "node:util";
import { script } from "./programs.ts";
import { startNeo4j } from "./servers/neo4j.ts";
import { neo4jVariables } from "./servers/variables.ts";

await script(async () => {
  const { values } = parseArgs({
    options: {
      neo4j: { type: "string" },
      heap: { type: "string" },
      "page-cache": { type: "string" },
    },
  });
  const server = await startNeo4j({
    version: values.neo4j,
    heap: values.heap,
    pageCache: values["page-cache"],
    production: values.heap !== undefined,
    tls: true,
  });
  for (const [name, value] of Object.entries(neo4jVariables(server))) {
    console.log(`export ${name}='${value}'`);
  }
  console.log(`# Ready. The tests empty this database. Stop it with Ctrl-C or: kill ${Deno.pid}`);
  return new Promise<never>(() => {});
});
