// Importing this file is what makes the test command start a Trino.
import { setTimeout as sleep } from "node:timers/promises";
import { trinoAddress } from "../../lib/sources/trino/address.ts";
import { TrinoSession } from "../../lib/sources/trino/session.ts";
import { openSql, type ScratchSql, serverUrl } from "./sql.ts";

/** The server's URI for a catalog, or for `catalog/schema`. */
export function trinoUri(path: string): string {
  const url = new URL(serverUrl("trino")!);
  url.pathname = path;
  return url.href;
}

/** Runs one statement past the guard, and returns rows as lists of text. */
export async function runOnTrino(uri: string, text: string): Promise<string[][]> {
  const address = trinoAddress({ name: "admin", provider: "trino", uri });
  const session = new TrinoSession(address, { allowHiddenData: true });
  const rows: string[][] = [];
  try {
    await session.run({ text, values: [] }, (row) => rows.push(row.map(String)));
    return rows;
  } finally {
    await session.close();
  }
}

/** Makes a schema in the catalog `memory`, and runs the statements in it. */
export async function scratchTrino(...statements: string[]): Promise<ScratchSql> {
  const name = `test_${crypto.randomUUID().slice(0, 8)}`;
  const uri = trinoUri(`memory/${name}`);
  const run = (sql: string) => runOnTrino(uri, sql);
  for (const statement of [`CREATE SCHEMA ${name}`, ...statements]) await run(statement);
  const source = openSql(uri);
  return {
    name,
    uri,
    run,
    source,
    async [Symbol.asyncDispose]() {
      await source.close();
      await run(`DROP SCHEMA ${name} CASCADE`);
    },
  };
}

/** A comment that tells one query from all others in the server's list. */
export function queryMark(): string {
  return `/* ${crypto.randomUUID()} */`;
}

/** Waits until the query with this mark is in a state, or has failed with an error of that name. */
export async function untilQueryIs(mark: string, wanted: string): Promise<void> {
  const lookup = `SELECT coalesce(error_code, state) FROM system.runtime.queries
    WHERE strpos(query, '${mark}') > 0 AND strpos(query, 'system.runtime') = 0`;
  for (let tries = 0;; tries++) {
    const state = String(await runOnTrino(trinoUri("system"), lookup));
    if (state === wanted) return;
    if (tries > 300) throw new Error(`The query is ${state || "unknown"}, and not ${wanted}`);
    await sleep(200);
  }
}
