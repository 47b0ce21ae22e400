import type { Connection, SqlSource } from "../source.ts";
import type { FailureKind, SqlCatalog } from "../sql/dialect.ts";
import { sqlSource } from "../sql/source.ts";
import { SqliteSession } from "./session.ts";
import { syntax } from "./syntax.ts";

const catalog: SqlCatalog = {
  // Naming a table makes SQLite read the file, which shows whether it is a database.
  version: "SELECT sqlite_version(), count(*) FROM sqlite_schema",
  columns: `
    SELECT 'main', t.name, c.name, c.type,
      iif(c."notnull" OR (c.pk AND upper(c.type) = 'INTEGER' AND
        (SELECT max(pk) FROM pragma_table_info(t.name)) = 1), 'NO', 'YES')
    FROM sqlite_schema t, pragma_table_xinfo(t.name) c
    WHERE t.type IN ('table', 'view') AND t.name NOT GLOB 'sqlite_*' AND c.hidden <> 1
      AND coalesce($schema, 'main') = 'main'
    ORDER BY c.cid`,
  relations: "SELECT 'main', name, 1 FROM sqlite_schema WHERE type IN ('table', 'view')",
  view: () => "SELECT sql FROM sqlite_schema WHERE type = 'view' AND name = $table COLLATE NOCASE",
  system: /^(\w+\.)?(sqlite|pragma)_/,
};

const READ_ONLY = 8;

/** By SQLite's primary result code. */
const FAILURES: Record<number, FailureKind> = {
  5: "unreadable", // BUSY
  [READ_ONLY]: "write_rejected",
  11: "database_not_found", // CORRUPT
  14: "database_not_found", // CANTOPEN
  23: "write_rejected", // AUTH
  26: "database_not_found", // NOTADB
};

function classify(error: unknown): FailureKind {
  if (!(error instanceof Error && "errcode" in error)) return "unreachable";
  const code = Number(error.errcode);
  const primary = code & 0xff;
  // An extended "read-only" code is about a file that needs recovery, not about the query.
  if (primary === READ_ONLY && code !== primary) return "unreadable";
  return FAILURES[primary] ?? "query_failed";
}

/** A SQLite file. It is opened on first use, and never created. */
export function openSqlite({ name, uri }: Connection): SqlSource {
  const file = uri.slice("sqlite:".length);
  return sqlSource(name, {
    provider: "sqlite",
    identity: { host: "localhost", port: null, database: file },
    syntax,
    catalog,
    classify,
    fixes: {
      database_not_found: "Correct the path in the URI. It must name a readable SQLite database.",
      unreadable: "Run graphcheck as the file's owner, who may write to it and to its folder, " +
        'or check a copy made with sqlite3\'s ".backup".',
      unreachable: "SQLite is read in a child process: check that one may start and has memory.",
    },
    session: () => new SqliteSession(file),
  });
}
