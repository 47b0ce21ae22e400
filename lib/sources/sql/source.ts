import { basename } from "node:path";
import { targetFingerprint } from "../../results/graphcheck/fingerprint.ts";
import type { Target } from "../../results/results.ts";
import { quote } from "../../values/text.ts";
import type { Value } from "../../values/value.ts";
import type { SqlSource } from "../source.ts";
import type { Limits } from "../../work/limits.ts";
import { type Answers, contributing, sharing } from "./answers.ts";
import type { Dialect } from "./dialect.ts";
import { sqlError } from "./errors.ts";
import { type Fetch, findTable, listTables, sampleTable } from "./inspect.ts";
import { Pool } from "./pool.ts";
import { prepare, type SqlQuery } from "./statement.ts";
import { stream } from "./stream.ts";

/** How many tables a note about hidden data lists. */
const TABLES_NAMED = 5;

/** A read-only source on a SQL database. `profile` names it in messages. */
export function sqlSource(profile: string, dialect: Dialect): SqlSource {
  const { provider, syntax } = dialect;
  const pool = new Pool(dialect.session, dialect.connectTimeoutMs);
  const run: SqlSource["read"] = async (query, limits, sink) => {
    const statement = prepare(query, provider, syntax);
    return await stream(
      pool,
      statement,
      limits,
      sink,
      (error) => sqlError(error, profile, dialect, query.text),
    );
  };
  const fetcher = (limits: Limits, isOfCatalog = false): Fetch => async (text, params = {}) => {
    const rows: Value[][] = [];
    const query: SqlQuery = { text, params, jsonAsText: true, isOfCatalog };
    const { columns } = await run(query, limits, (row) => {
      rows.push(row);
    });
    return { columns, rows };
  };
  const catalogFetcher = (limits: Limits): Fetch => fetcher(limits, true);
  // A run has one signal, so a table is looked up once in a run, and afresh in the next.
  const answersOfRun = new WeakMap<AbortSignal, Answers>();
  const answersOf = ({ signal }: Limits): Answers =>
    answersOfRun.getOrInsertComputed(signal, () => new Map());
  const read: SqlSource["read"] = async (query, limits, sink) => {
    let gaveRows = false;
    const summary = await run(query, limits, (row, columns) => {
      gaveRows = true;
      return sink(row, columns);
    });
    return {
      ...summary,
      async whyVacuous(limits, testsRows = false) {
        const { whySqlIsVacuous } = await import("./vacuity/why.ts");
        const passed = { text: query.text, gaveRows, testsRows };
        return await whySqlIsVacuous(passed, dialect, sharing(fetcher(limits), answersOf(limits)));
      },
    };
  };
  return {
    provider,
    read,
    async probe(limits) {
      const { rows } = await catalogFetcher(limits)(dialect.catalog.version);
      const { identity } = dialect;
      const [version] = rows[0] as [string];
      // A result gets shared, so it names a SQLite file without its folder.
      const name = provider === "sqlite" ? basename(identity.database) : identity.database;
      const hiddenData = await hiddenDataNote(profile, dialect, fetcher(limits));
      return { identity, target: targetOf(provider, name, version), hiddenData };
    },
    tables: (schema, limits) => listTables(dialect, fetcher(limits), schema),
    sample: (table, limit, limits) => sampleTable(dialect, fetcher(limits), table, limit),
    pathOf: (table, limits) => findTable(dialect, catalogFetcher(limits), table),
    async viewDefinition(path, limits) {
      const { viewDefinition } = await import("./views.ts");
      const fetch = contributing(catalogFetcher(limits), answersOf(limits));
      return await viewDefinition(dialect, fetch, path);
    },
    close: () => pool.close(),
  };
}

async function hiddenDataNote(
  profile: string,
  { catalog }: Dialect,
  fetch: Fetch,
): Promise<string | undefined> {
  if (!catalog.hidden) return undefined;
  const tables = (await fetch(catalog.hidden)).rows.map(([name]) => quote(String(name)));
  if (tables.length === 0) return undefined;
  const named = tables.slice(0, TABLES_NAMED).join(", ");
  const more = tables.length > TABLES_NAMED ? ` and ${tables.length - TABLES_NAMED} more` : "";
  return `Data may be hidden from ${quote(profile)}: row-level security applies to ${named}${more}`;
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
