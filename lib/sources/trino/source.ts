import { howToAllow } from "../fixes.ts";
import type { Connection, SqlSource } from "../source.ts";
import type { Dialect } from "../sql/dialect.ts";
import { sqlSource } from "../sql/source.ts";
import { trinoAddress } from "./address.ts";
import { catalog } from "./catalog.ts";
import { classify } from "./errors.ts";
import { type TrinoAccount, TrinoSession } from "./session.ts";
import { syntax } from "./syntax.ts";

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
