import type { Connection } from "../source.ts";
import { addressOf } from "../sql/address.ts";
import { oneOf, refuseUri, type UriParameters } from "../sql/parameters.ts";
import type { Tls } from "../sql/tls.ts";

/** With TLS too, as in groundtruth's DSNs. */
const DEFAULT_PORT = 8080;
const DEFAULT_USER = "graphcheck";

const PARAMETERS: UriParameters = { verify: oneOf("true", "false") };

/** What an HTTP header carries unchanged. */
const HEADER_TEXT = /^[ -~]+$/;

/** Where a Trino coordinator listens, and how to sign in. */
export interface TrinoAddress {
  host: string;
  port: number;
  user: string;
  /** Only ever set together with `tls`. */
  password?: string;
  catalog: string;
  schema?: string;
  tls?: Tls;
}

/** Reads a `trino+http://` or `trino+https://` connection. */
export function trinoAddress(connection: Connection): TrinoAddress {
  const isSecure = /^trino\+https:/i.test(connection.uri);
  const defaultTls = new URLSearchParams({ sslmode: isSecure ? "verify-full" : "disable" });
  const address = addressOf(connection, DEFAULT_PORT, PARAMETERS, defaultTls);
  const { host, port, user = DEFAULT_USER, password, database = "", options } = address;
  if (isSecure !== (address.tls?.required ?? false) || (address.tls && !isSecure)) {
    const fix = "Remove them, or choose TLS with trino+https:// and none with trino+http://.";
    refuseUri(connection, "its TLS settings contradict its scheme", fix);
  }
  if (password && !isSecure) {
    const fix = "Start the URI with trino+https://, or remove the password.";
    refuseUri(connection, "its password would be sent unencrypted", fix);
  }
  const [catalog, schema, ...extra] = database.replace(/\/$/, "").split("/");
  if (!catalog || extra.length > 0) {
    const fix = "End the URI in /catalog or /catalog/schema, as in /hive/sales.";
    refuseUri(connection, "it must name one catalog, and at most one schema", fix);
  }
  if (![user, database].every((name) => HEADER_TEXT.test(name))) {
    const fix = "Use a user and a catalog whose names are ASCII, and name a schema in the queries.";
    refuseUri(connection, "its user, catalog or schema cannot be sent in an HTTP header", fix);
  }
  const tls = verifiedAsAsked(connection, address.tls, options.get("verify")?.toLowerCase());
  return { host, port, user, password, catalog, schema, tls };
}

/** Applies `verify`, which is how Trino's Python client and groundtruth spell the TLS mode. */
function verifiedAsAsked(
  connection: Connection,
  tls: Tls | undefined,
  verify: string | undefined,
): Tls | undefined {
  if (!tls || verify === undefined) return tls;
  if (verify === "true") return { ...tls, verify: "issuer and host" };
  if (tls.pem.ca) {
    refuseUri(connection, 'it names a CA, yet has "verify=false"', "Remove one of the two.");
  }
  return { ...tls, verify: "nothing" };
}
