import type { Connection, SqlSource } from "../source.ts";
import type { Catalog } from "../sql/dialect.ts";
import type { FailureKind } from "../sql/errors.ts";
import { sqlSource } from "../sql/source.ts";
import { quotedWith, type Syntax } from "../sql/statement.ts";
import { SqliteSession } from "./session.ts";

const syntax: Syntax = {
  text: /'[^']*'?/,
  name: /"[^"]*"?|`[^`]*`?|\[[^\]]*\]?/,
  lineComment: /--[^\n]*/,
  verbs: ["SELECT", "WITH", "VALUES", "PRAGMA", "EXPLAIN"],
  // SQLite would take each of these as null.
  foreignPlaceholder: /^(\?\d*|[:@$#][\w$\x80-\uffff]+)/,
  quoteName: quotedWith('"'),
};

const catalog: Catalog = {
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
};

/** By SQLite's primary result code. */
const FAILURES: Record<number, FailureKind> = {
  8: "write_rejected",
  11: "database_not_found",
  14: "database_not_found",
  23: "write_rejected",
  26: "database_not_found",
};

function classify(error: unknown): FailureKind {
  if (!(error instanceof Error && "errcode" in error)) return "unreachable";
  return FAILURES[Number(error.errcode) & 0xff] ?? "query_failed";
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
      unreachable: "SQLite is read in a child process: check that one may start and has memory.",
    },
    session: () => new SqliteSession(file),
  });
}
