import type { Neo4jAccess } from "./neo4j_client.ts";

const NAMES = {
  uri: "GRAPHCHECK_TEST_NEO4J_URI",
  user: "GRAPHCHECK_TEST_NEO4J_USER",
  password: "GRAPHCHECK_TEST_NEO4J_PASSWORD",
  caFile: "GRAPHCHECK_TEST_NEO4J_CA_FILE",
};

/** The environment variables that hand a Neo4j server to the tests. */
export function neo4jVariables(
  { uri, user, password, caFile }: Neo4jAccess,
): Record<string, string> {
  return {
    [NAMES.uri]: uri,
    [NAMES.user]: user,
    [NAMES.password]: password,
    [NAMES.caFile]: caFile ?? "",
  };
}

/** The Neo4j server that the environment names for tests, if it names one. */
export function neo4jFromVariables(): Required<Neo4jAccess> | undefined {
  const [uri, user, password, caFile] = Object.values(NAMES).map((n) => Deno.env.get(n) ?? "");
  return uri ? { uri, user, password, caFile } : undefined;
}
