import { globSync, readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { MissingPrerequisite, ROOT } from "../programs.ts";
import { startMysql } from "../servers/mysql.ts";
import { startNeo4j } from "../servers/neo4j.ts";
import { startPostgres } from "../servers/postgres.ts";
import { startTrino } from "../servers/trino.ts";
import { neo4jFromVariables, neo4jVariables } from "../servers/variables.ts";

/** Each SQL server: the variable that names it, and the file of tests/support that its tests import. */
const SQL_SERVERS = [
  { name: "GRAPHCHECK_TEST_POSTGRES", support: "sql.ts", start: startPostgres },
  { name: "GRAPHCHECK_TEST_MYSQL", support: "sql.ts", start: startMysql },
  { name: "GRAPHCHECK_TEST_TRINO", support: "trino.ts", start: startTrino },
];

/** Starts the servers that the tests in `paths` use and the environment does not name already. */
export async function startServers(
  paths: string[],
  version: string | undefined,
  running: AsyncDisposableStack,
): Promise<Record<string, string>> {
  const modules = testModules(paths);
  const uses = (support: string) => modules.has(join(ROOT, "tests/support", support));
  const variables: Record<string, string> = {};

  async function neo4j(): Promise<void> {
    if (!uses("neo4j.ts") || (neo4jFromVariables() && !version)) return;
    Object.assign(variables, neo4jVariables(running.use(await startNeo4j({ version, tls: true }))));
  }

  async function sql({ name, support, start }: typeof SQL_SERVERS[number]): Promise<void> {
    if (!uses(support) || Deno.env.get(name)) return;
    try {
      variables[name] = running.use(await start()).url;
    } catch (error) {
      if (!(error instanceof MissingPrerequisite) || Deno.env.get("CI") === "true") throw error;
      console.error(`${error.message}\nThe tests that need it are skipped.`);
    }
  }

  await Promise.all([neo4j(), ...SQL_SERVERS.map(sql)]);
  return variables;
}

/** The test files in `paths`, and all that they import by a path. */
function testModules(paths: string[]): Set<string> {
  const modules = new Set(
    paths.map((path) => resolve(path))
      .flatMap((path) => statSync(path).isDirectory() ? globSync(join(path, "**/*.ts")) : [path]),
  );
  for (const file of modules) {
    for (const [, path] of readFileSync(file, "utf8").matchAll(/ from "([./].*\.ts)";$/gm)) {
      const imported = resolve(dirname(file), path);
      if (statSync(imported, { throwIfNoEntry: false })) modules.add(imported);
    }
  }
  return modules;
}
