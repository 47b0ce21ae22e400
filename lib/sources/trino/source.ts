import { howToAllow } from "../fixes.ts";
import type { Connection, SqlSource } from "../source.ts";
import type { Dialect, SqlCatalog } from "../sql/dialect.ts";
import { sqlSource } from "../sql/source.ts";
import { trinoAddress } from "./address.ts";
import { classify } from "./errors.ts";
import { type TrinoAccount, TrinoSession } from "./session.ts";
import { syntax } from "./syntax.ts";

/** Trino keeps every name in lower case. */
const SCHEMA = "lower(coalesce($schema, current_schema))";

/** Each catalog has one of its own. */
function informationSchemaOf(path: string[]): string {
  const prefix = path.length > 2 ? `${syntax.quoteName(path[0])}.` : "";
  return `${prefix}information_schema`;
}

// Each condition folds to an equality. Otherwise Trino would list a whole lake to find one name.
const catalog: SqlCatalog = {
  // Naming a table shows whether the catalog exists.
  version: "SELECT version(), count(*) FROM information_schema.schemata WHERE false",
  columns: `
    SELECT table_schema, table_name, column_name, data_type, is_nullable
    FROM information_schema.columns
    WHERE table_schema = $schema OR ($schema IS NULL AND table_schema <> 'information_schema')
    ORDER BY ordinal_position`,
  relations: `
    SELECT table_schema, table_name, table_schema = current_schema FROM information_schema.tables`,
  named: (path) => `
    SELECT table_catalog, table_schema, table_name FROM ${informationSchemaOf(path)}.tables
    WHERE table_schema = ${SCHEMA} AND table_name = lower($table)`,
  view: (path) => `
    SELECT view_definition FROM ${informationSchemaOf(path)}.views
    WHERE table_schema = ${SCHEMA} AND table_name = lower($table)
    UNION ALL
    SELECT definition FROM system.metadata.materialized_views
    WHERE catalog_name = lower(coalesce($catalog, current_catalog))
      AND schema_name = ${SCHEMA} AND name = lower($table)`,
  viewsKeepShortNames: true,
  system: /^(system\.[^.]+\.|([^.]+\.)?information_schema\.)/,
};

const FIXES: Dialect["fixes"] = {
  unreachable: "Check that the coordinator is running, and the scheme, host and port in the URI.",
  auth_failed: "Check the user and password. A password needs trino+https://.",
  database_not_found:
    "Check the names of the catalog and schema, and that the account may use them.",
  tls_mismatch:
    'Name the CA that signed the server\'s certificate in "ca_file" or "sslrootcert", ' +
    "connect by a host name that it lists, or use trino+http:// if the port has no TLS.",
};

/** A catalog of a Trino cluster. It connects on first use. */
export function openTrino(connection: Connection): SqlSource {
  const address = trinoAddress(connection);
  const { host, port, schema } = address;
  const database = schema ? `${address.catalog}/${schema}` : address.catalog;
  const account: TrinoAccount = { allowHiddenData: connection.allowHiddenData };
  return sqlSource(connection.name, {
    provider: "trino",
    identity: { host, port, database },
    syntax,
    catalog,
    classify,
    fixes: {
      ...FIXES,
      data_hidden: "Use an account without row filters and column masks. To check only what " +
        `this one sees, ${howToAllow("allow_hidden_data", connection)}.`,
    },
    session: () => new TrinoSession(address, account),
  });
}
