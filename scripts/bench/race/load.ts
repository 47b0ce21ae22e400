import { connect, type Neo4jAccess } from "../../servers/neo4j_client.ts";
import { Loader } from "../detect/loader.ts";
import type { GraphDesign } from "./design.ts";
import { statementsOf } from "./statements.ts";

/** Erases the database, and loads a graph into it. */
export async function loadDesign(server: Neo4jAccess, design: GraphDesign): Promise<void> {
  await using client = connect(server);
  await Loader.erasing(client);
  for (const statement of statementsOf(design)) await client.run(statement);
}
