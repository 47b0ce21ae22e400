import { basename } from "node:path";
import { targetFingerprint } from "../../results/fingerprint.ts";
import type { Target } from "../../results/results.ts";
import type { Value } from "../../values/value.ts";
import type { Limits, SqlSource } from "../source.ts";
import type { Dialect } from "./dialect.ts";
import { explain } from "./errors.ts";
import { type Fetch, listTables, sampleTable } from "./inspect.ts";
import { Pool } from "./pool.ts";
import { prepare, type SqlQuery } from "./statement.ts";
import { stream } from "./stream.ts";

/** A read-only source on a SQL database. `profile` names it in messages. */
export function sqlSource(profile: string, dialect: Dialect): SqlSource {
  const { provider, syntax } = dialect;
  const pool = new Pool(dialect.session);
  const read: SqlSource["read"] = async (query, limits, sink) => {
    const statement = prepare(query, provider, syntax);
    return await stream(
      pool,
      statement,
      limits,
      sink,
      (error) => explain(error, profile, dialect, query.text),
    );
  };
  const fetcher = (limits: Limits): Fetch => async (text, params = {}) => {
    const rows: Value[][] = [];
    const query: SqlQuery = { text, params, jsonAsText: true };
    const { columns } = await read(query, limits, (row) => void rows.push(row));
    return { columns, rows };
  };
  return {
    provider,
    read,
    async probe(limits) {
      const { rows } = await fetcher(limits)(dialect.catalog.version);
      const { identity } = dialect;
      const [version] = rows[0] as [string];
      // A result gets shared, so it names a SQLite file without its folder.
      const name = provider === "sqlite" ? basename(identity.database) : identity.database;
      return { identity, target: targetOf(provider, name, version) };
    },
    tables: (schema, limits) => listTables(dialect, fetcher(limits), schema),
    sample: (table, limit, limits) => sampleTable(dialect, fetcher(limits), table, limit),
    close: () => pool.close(),
  };
}

function targetOf(edition: string, database: string, version: string): Target {
  return {
    database,
    server_version: version,
    edition,
    fingerprint: targetFingerprint({ labels: [], types: [], nodes: null, relationships: null }),
    capabilities: { apoc: false, count_store: false },
    nodes: null,
    relationships: null,
    labels: [],
    relationship_types: [],
  };
}
