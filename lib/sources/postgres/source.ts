import { messageOf } from "../../values/problem.ts";
import type { Connection, SqlSource } from "../source.ts";
import { addressOf } from "../sql/address.ts";
import type { Catalog } from "../sql/dialect.ts";
import { codeOf, type FailureKind } from "../sql/errors.ts";
import { sqlSource } from "../sql/source.ts";
import { PostgresSession } from "./session.ts";
import { syntax } from "./syntax.ts";

const catalog: Catalog = {
  version: "SELECT split_part(current_setting('server_version'), ' ', 1)",
  columns: `
    SELECT table_schema, table_name, column_name, data_type, is_nullable
    FROM information_schema.columns
    WHERE coalesce(table_schema::text = $schema, table_schema NOT IN ('pg_catalog', 'information_schema'))
    ORDER BY ordinal_position`,
  relations: `
    SELECT n.nspname, c.relname, pg_catalog.pg_table_is_visible(c.oid)::integer
    FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
    WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f')`,
};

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
    return FAILURES.find(([state]) => state.test(codeOf(error)))?.[1] ?? "query_failed";
  }
  return messageOf(error).startsWith("SASL") ? "auth_failed" : undefined;
}

/** A PostgreSQL database. It connects on first use. */
export function openPostgres(connection: Connection): SqlSource {
  const address = addressOf(connection, 5432);
  const { host, port, user = "postgres", database = user } = address;
  return sqlSource(connection.name, {
    provider: "postgres",
    identity: { host, port, database },
    syntax,
    catalog,
    classify,
    session: () => new PostgresSession({ ...address, user, database }),
  });
}
