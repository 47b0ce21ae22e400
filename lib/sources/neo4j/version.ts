import { valueKey } from "../../values/compare.ts";
import type { Limits } from "../../work/limits.ts";
import type { Link } from "../link.ts";
import type { Neo4jSource } from "./source.ts";

// A composite database has no transactions of its own for a bookmark to count.
const DATABASE = `SHOW DATABASES YIELD name, type, databaseID, lastStartTime
WHERE name = $name AND type = 'standard'`;

// `lastStartTime` is that of the last START DATABASE. A restart of the server leaves it as it is.
const SERVER_START = `CALL dbms.queryJmx('java.lang:type=Runtime') YIELD attributes
RETURN attributes.StartTime.value`;

/**
 * Text that stays the same for as long as a graph does, from one connection to the next. It is
 * undefined if that cannot be told. The link's source must have been opened for this one probe.
 *
 * The bookmark names the newest transaction. A restored backup can reach the same number with other
 * data, but not without a restart, so the database's id and the start times of both it and the
 * server are part of it.
 */
export async function graphVersion(link: Link, limits: Limits): Promise<string | undefined> {
  const { identity, hiddenData } = link.probe;
  // Privileges are kept in another database, so what is hidden can change with no transaction here.
  if (link.source.provider !== "neo4j" || hiddenData) return undefined;
  const { client } = link.source as Neo4jSource;
  const bookmark = client.onlyBookmark;
  if (bookmark === undefined) return undefined;
  const statement = { text: DATABASE, params: { name: identity.database }, system: true };
  const answers = await Promise.all(
    [statement, { text: SERVER_START }].map((it) => client.rows(it, limits).catch(() => [])),
  );
  if (answers.some((rows) => rows.length === 0 || rows.flat().includes(null))) return undefined;
  const starts = answers.flat().map(valueKey).sort();
  return JSON.stringify([identity, starts, bookmark, client.missingConsent?.code]);
}
