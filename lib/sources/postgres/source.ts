import { messageOf } from "../../values/problem.ts";
import { howToAllow } from "../fixes.ts";
import type { Connection, SqlSource } from "../source.ts";
import type { FailureKind, SqlCatalog } from "../sql/dialect.ts";
import { codeOf } from "../sql/errors.ts";
import { sqlSource } from "../sql/source.ts";
import { postgresAddress } from "./address.ts";
import { PostgresSession } from "./session.ts";
import { syntax } from "./syntax.ts";

const catalog: SqlCatalog = {
  version: "SELECT split_part(current_setting('server_version'), ' ', 1)",
  // The standard's catalog leaves materialized views out. Theirs have its names for types.
  columns: `
    SELECT table_schema, table_name, column_name, data_type, is_nullable FROM (
      SELECT table_schema::text, table_name::text, column_name::text, data_type::text,
        is_nullable::text, ordinal_position::integer
      FROM information_schema.columns
      UNION ALL
      SELECT n.nspname, c.relname, a.attname,
        CASE WHEN t.typcategory = 'A' THEN 'ARRAY'
          WHEN t.typnamespace = 'pg_catalog'::regnamespace THEN pg_catalog.format_type(t.oid, NULL)
          ELSE 'USER-DEFINED' END,
        'YES', a.attnum
      FROM pg_catalog.pg_class c
        JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
        JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0
        JOIN pg_catalog.pg_type own ON own.oid = a.atttypid
        JOIN pg_catalog.pg_type t ON t.oid = coalesce(nullif(own.typbasetype, 0), own.oid)
      WHERE c.relkind = 'm' AND pg_catalog.has_column_privilege(c.oid, a.attnum, 'SELECT')
    ) AS columns
    WHERE coalesce(table_schema = $schema, table_schema NOT IN ('pg_catalog', 'information_schema'))
    ORDER BY ordinal_position`,
  relations: `
    SELECT n.nspname, c.relname, pg_catalog.pg_table_is_visible(c.oid)::integer
    FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
    WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f')`,
  named: () => `
    SELECT n.nspname, c.relname
    FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
    WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND c.relname = $table::text
      AND coalesce(n.nspname = $schema::text, pg_catalog.pg_table_is_visible(c.oid))`,
  view: () => "SELECT pg_catalog.pg_get_viewdef(pg_catalog.to_regclass($name))",
  system: /^(pg_|information_schema\.)/,
  lookalike: `
    SELECT 1 FROM pg_catalog.pg_class
    WHERE oid = pg_catalog.to_regclass($name) AND relnamespace <> 'pg_catalog'::regnamespace`,
};

const HIDDEN = `
  SELECT oid::regclass::text FROM pg_catalog.pg_class
  WHERE relrowsecurity AND pg_catalog.row_security_active(oid) ORDER BY 1`;

/** By SQLSTATE. */
const FAILURES: [RegExp, FailureKind][] = [
  [/^25006$/, "write_rejected"],
  [/^28/, "auth_failed"],
  [/^3D000$/, "database_not_found"],
  [/^42501$/, "permission_denied"],
  [/^(0800|57P0|53300)/, "unreachable"],
];

function classify(error: unknown): FailureKind | undefined {
  if (error instanceof Error && "severity" in error) {
    // These two share their SQLSTATE with a missing privilege and with a cancelled query.
    if ("routine" in error && error.routine === "check_enable_rls") return "data_hidden";
    if (codeOf(error) === "57014" && /timeout/.test(error.message)) return "timeout";
    return FAILURES.find(([state]) => state.test(codeOf(error)))?.[1] ?? "query_failed";
  }
  return messageOf(error).startsWith("SASL") ? "auth_failed" : undefined;
}

/** A PostgreSQL database. It connects on first use. */
export function openPostgres(connection: Connection): SqlSource {
  const address = postgresAddress(connection);
  const connectSeconds = Number(address.options.get("connect_timeout"));
  const { host, port, user = "postgres", database = user } = address;
  return sqlSource(connection.name, {
    provider: "postgres",
    identity: { host, port, database },
    syntax,
    catalog: connection.allowHiddenData ? { ...catalog, hidden: HIDDEN } : catalog,
    fixes: {
      data_hidden: "Use an account that sees every row, such as one with BYPASSRLS. To check " +
        `only the rows that this one sees, ${howToAllow("allow_hidden_data", connection)}.`,
    },
    classify,
    connectTimeoutMs: connectSeconds * 1000 || undefined,
    session: () =>
      new PostgresSession({ ...address, user, database }, !!connection.allowHiddenData),
  });
}
