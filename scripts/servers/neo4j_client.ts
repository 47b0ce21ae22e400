import neo4j from "neo4j-driver";

/** Where a Neo4j server listens, and an account on it. */
export interface Neo4jAccess {
  uri: string;
  user: string;
  password: string;
  /** The CA that signed the server's certificate, if it offers TLS. */
  caFile?: string;
}

/** A connection that may write, for loading and inspecting throwaway servers. */
export interface Neo4jClient extends AsyncDisposable {
  /** Runs one auto-commit statement. Integers go in and come out as bigint. */
  run(cypher: string, params?: Record<string, unknown>): Promise<Record<string, unknown>[]>;
}

/** Connects to a throwaway server. */
export function connect({ uri, user, password }: Neo4jAccess, database = "neo4j"): Neo4jClient {
  const driver = neo4j.driver(uri, neo4j.auth.basic(user, password), { useBigInt: true });
  return {
    async run(cypher, params) {
      const session = driver.session({ database });
      try {
        return (await session.run(cypher, params)).records.map((record) => record.toObject());
      } finally {
        await session.close();
      }
    },
    [Symbol.asyncDispose]: () => driver.close(),
  };
}

/** Runs a file of statements, each of which ends with a semicolon at the end of a line. */
export async function loadCypher(
  access: Neo4jAccess,
  file: URL,
  params?: Record<string, unknown>,
): Promise<void> {
  await using client = connect(access);
  for (const statement of (await Deno.readTextFile(file)).split(/;$/m)) {
    if (statement.trim()) await client.run(statement, params);
  }
}
