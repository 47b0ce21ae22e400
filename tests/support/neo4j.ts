import { connect, type Neo4jAccess } from "../../scripts/servers/neo4j_client.ts";
import { neo4jFromVariables } from "../../scripts/servers/variables.ts";

/** The test server's one database. Tests that use it run one after another. */
export interface ScratchNeo4j extends Required<Neo4jAccess>, AsyncDisposable {
  /** Runs one statement, which may write. Integers go in and come out as bigint. */
  // deno-lint-ignore no-explicit-any
  run(cypher: string, params?: Record<string, unknown>): Promise<Record<string, any>[]>;
}

/** Empties the test database, drops its constraints and indexes, then runs the statements. */
export async function scratchNeo4j(...statements: string[]): Promise<ScratchNeo4j> {
  const access = neo4jFromVariables();
  if (!access) throw new Error("This test needs Neo4j. Run it with: deno task test FILE");
  const db = { ...access, ...connect(access) };
  try {
    await empty(db);
    for (const statement of statements) await db.run(statement);
    await db.run("CALL db.awaitIndexes()");
  } catch (error) {
    await db[Symbol.asyncDispose]();
    throw error;
  }
  return db;
}

async function empty(db: ScratchNeo4j): Promise<void> {
  for (const { name } of await db.run("SHOW CONSTRAINTS YIELD name")) {
    await db.run("DROP CONSTRAINT $name", { name });
  }
  // The two lookup indexes are part of every new database.
  for (const { name } of await db.run("SHOW INDEXES YIELD name, type WHERE type <> 'LOOKUP'")) {
    await db.run("DROP INDEX $name", { name });
  }
  await db.run("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 10000 ROWS");
}
