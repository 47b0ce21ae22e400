import type { Connection, SqlSource } from "../source.ts";
import { addressOf } from "../sql/address.ts";
import type { FailureKind, SqlCatalog } from "../sql/dialect.ts";
import { harmless, oneOf, refuseUri, type UriParameters } from "../sql/parameters.ts";
import { sqlSource } from "../sql/source.ts";
import { MysqlSession, TIMED_OUT } from "./session.ts";
import { syntax } from "./syntax.ts";

const PARAMETERS: UriParameters = {
  socket: { only: [/./, "the path of a socket"] },
  allowPublicKeyRetrieval: oneOf("true", "false"),
  // Text always travels as UTF-8.
  charset: oneOf("utf8mb4", "utf8"),
  encoding: oneOf("utf8mb4", "utf8"),
  ...harmless("parseTime", "interpolateParams", "connect_timeout"),
};

// Some releases give the catalog's text as bytes unless it is cast.
const catalog: SqlCatalog = {
  version: "SELECT VERSION()",
  columns: `
    SELECT CAST(table_schema AS CHAR), CAST(table_name AS CHAR), CAST(column_name AS CHAR),
      CAST(data_type AS CHAR), CAST(is_nullable AS CHAR)
    FROM information_schema.columns
    WHERE COALESCE(CAST(table_schema AS BINARY) = CAST($schema AS BINARY),
      table_schema NOT IN ('information_schema', 'mysql', 'performance_schema', 'sys'))
    ORDER BY ordinal_position`,
  relations: `
    SELECT CAST(table_schema AS CHAR), CAST(table_name AS CHAR), table_schema <=> DATABASE()
    FROM information_schema.tables`,
  view: () => `
    SELECT CAST(view_definition AS CHAR) FROM information_schema.views
    WHERE table_schema = COALESCE($schema, DATABASE()) AND table_name = $table`,
  system: /^(information_schema|mysql|performance_schema|sys)\./,
};

/** By the server's error number. */
const FAILURES: [number[], FailureKind][] = [
  [[1792], "write_rejected"],
  [[1045, 1130, 1251, 1698, 1820, 1862, 3118], "auth_failed"],
  [[1044, 1046, 1049], "database_not_found"],
  [[1142, 1143, 1227, 1370], "permission_denied"],
  [[1040, 1053, 1927, 4031], "unreachable"],
  [[1969, TIMED_OUT], "timeout"],
  [[3159], "tls_mismatch"],
];

function classify(error: unknown): FailureKind | undefined {
  if (!(error instanceof Error && "sqlMessage" in error && "errno" in error)) return undefined;
  return FAILURES.find(([numbers]) => numbers.includes(Number(error.errno)))?.[1] ?? "query_failed";
}

/** A MySQL or MariaDB database. It connects on first use. */
export function openMysql(connection: Connection): SqlSource {
  const address = addressOf(connection, 3306, PARAMETERS);
  if (address.options.has("socket") && address.tls?.required) {
    const fix = "Connect by a host name, or remove the TLS settings.";
    refuseUri(connection, "it requires TLS, which is not used on a Unix socket", fix);
  }
  const { host, port, database = "" } = address;
  return sqlSource(connection.name, {
    provider: "mysql",
    identity: { host, port, database },
    syntax,
    catalog,
    classify,
    session: () => new MysqlSession(address),
  });
}
