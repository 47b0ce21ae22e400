import { delimiter, dirname } from "node:path";
import { MissingPrerequisite } from "../programs.ts";
import { startMysql } from "../servers/mysql.ts";
import { startNeo4j } from "../servers/neo4j.ts";
import { startPostgres } from "../servers/postgres.ts";
import { startTrino } from "../servers/trino.ts";
import { neo4jFromVariables, neo4jVariables } from "../servers/variables.ts";
import { CHROMIUM, GIT, NPM, OPENSSL, PROMETHEUS } from "../setup/prerequisites.ts";
import { provide } from "../setup/provide.ts";
import { testModules } from "./modules.ts";

const NEO4J_MODULE = "tests/support/neo4j.ts";

/** Each SQL server: the variable that names it, and the module that its tests import. */
const SQL_SERVERS = [
  { name: "GRAPHCHECK_TEST_POSTGRES", module: "tests/support/sql.ts", start: startPostgres },
  { name: "GRAPHCHECK_TEST_MYSQL", module: "tests/support/sql.ts", start: startMysql },
  { name: "GRAPHCHECK_TEST_TRINO", module: "tests/support/trino.ts", start: startTrino },
];

/** The programs that tests start for themselves, and the module that does so. */
const PROGRAMS = [
  { needed: CHROMIUM, module: "tests/report/browser.ts" },
  { needed: PROMETHEUS, module: "scripts/servers/prometheus.ts" },
  { needed: OPENSSL, module: "scripts/servers/certificates.ts" },
  { needed: GIT, module: "tests/install/package_test.ts" },
  { needed: NPM, module: "tests/install/package_test.ts" },
];

/** Whether a test file needs no program but Deno, and no server but perhaps Neo4j. */
export function needsOnlyNeo4j(file: string): boolean {
  const modules = testModules([file]);
  return ![...SQL_SERVERS, ...PROGRAMS].some(({ module }) => modules.has(module));
}

/** Whether a test file needs no server and no program but Deno. */
export function needsNothing(file: string): boolean {
  return needsOnlyNeo4j(file) && !testModules([file]).has(NEO4J_MODULE);
}

/**
 * Installs what the test `files` use, and starts their servers unless the environment names
 * them already. Returns the variables that tell the tests of it.
 */
export async function prepare(
  files: string[],
  version: string | undefined,
  running: AsyncDisposableStack,
): Promise<Record<string, string>> {
  const modules = testModules(files);
  const variables: Record<string, string> = { PATH: Deno.env.get("PATH") ?? "" };

  async function neo4j(): Promise<void> {
    if (!modules.has(NEO4J_MODULE) || !startsNeo4j(version)) return;
    Object.assign(variables, await startTestNeo4j(version, running));
  }

  async function sql({ name, module, start }: typeof SQL_SERVERS[number]): Promise<void> {
    if (!modules.has(module) || Deno.env.get(name)) return;
    variables[name] = running.use(await start()).url;
  }

  async function program({ needed, module }: typeof PROGRAMS[number]): Promise<void> {
    if (!modules.has(module)) return;
    const folder = dirname(await provide(needed));
    variables.PATH += delimiter + folder;
  }

  const others = [...SQL_SERVERS.map(sql), ...PROGRAMS.map(program)];
  await Promise.all([neo4j(), ...others.map((step) => step.catch(goOnWithout))]);
  return variables;
}

/** False if the tests are to use the Neo4j that the environment names. */
export function startsNeo4j(version: string | undefined): boolean {
  return version !== undefined || !neo4jFromVariables();
}

/** Starts a Neo4j, and returns the variables that tell the tests of it. */
export async function startTestNeo4j(
  version: string | undefined,
  running: AsyncDisposableStack,
): Promise<Record<string, string>> {
  return neo4jVariables(running.use(await startNeo4j({ version, tls: true })));
}

function goOnWithout(error: unknown): void {
  if (!(error instanceof MissingPrerequisite) || Deno.env.get("CI") === "true") throw error;
  console.error(`${error.message}\nGoing on without it.`);
}
