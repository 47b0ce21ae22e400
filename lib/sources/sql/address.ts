import { unescape } from "node:querystring";
import type { Connection } from "../source.ts";
import { COMMON_PARAMETERS, readParameters, refuseUri, type UriParameters } from "./parameters.ts";
import { type Tls, tlsOf } from "./tls.ts";

// As in `/crm;password=secret`, which a message would show as the name of a database.
const BURIED_PASSWORD = /[;?,\s](password|pwd)=/i;

/** Where a SQL server listens and how to sign in. */
export interface Address {
  host: string;
  port: number;
  user?: string;
  password?: string;
  database?: string;
  tls?: Tls;
  /** The URI's query, by the usual spelling of each name. */
  options: Map<string, string>;
}

/**
 * Reads the connection to a SQL server, whose URI may also have the `parameters` of its
 * own dialect. The profile's keys win over its URI. `defaultTls` applies if neither sets TLS,
 * but not on a Unix socket, which has none.
 */
export function addressOf(
  connection: Connection,
  defaultPort: number,
  parameters: UriParameters,
  defaultTls = new URLSearchParams(),
): Address {
  const url = parseUri(connection);
  const known = { ...COMMON_PARAMETERS, ...parameters };
  const written = readParameters(connection, url.searchParams, known);
  const setsTls = connection.caFile || written.has("sslmode") || written.has("sslrootcert");
  const isSocket = (written.get("host") || unescape(url.hostname)).startsWith("/");
  const defaults = setsTls || isSocket ? [] : readParameters(connection, defaultTls, known);
  const options = new Map([...defaults, ...written]);
  const pick = (option: string, part: string): string | undefined =>
    options.get(option) || unescape(part) || undefined;
  return {
    host: pick("host", url.hostname.replace(/^\[|\]$/g, "")) ?? "localhost",
    port: Number(pick("port", url.port) ?? defaultPort),
    user: connection.user ?? pick("user", url.username),
    password: connection.password ?? pick("password", url.password),
    database: connection.database ?? pick("dbname", url.pathname.slice(1)),
    tls: tlsOf(connection, options),
    options,
  };
}

function parseUri(connection: Connection): URL {
  const url = URL.parse(connection.uri.trim().replace(/@(?=\/|$)/, "@localhost"));
  if (url && isReadWhole(url)) return url;
  const scheme = connection.provider === "trino" ? "trino+https" : connection.provider;
  refuseUri(
    connection,
    "its URI is not valid",
    `Write it as ${scheme}://user:password@host:port/database?a=1&b=2, with one host, and ` +
      'percent-encode any "/", "?" or "#" in the password.',
  );
}

/** Whether every part of a URI is read as what it was meant to be. */
function isReadWhole({ hash, pathname, search }: URL): boolean {
  // What follows a "#", or an "&" with no "?" before it, would not be read as parameters.
  if (hash || /&.*=/.test(pathname)) return false;
  // A bare "/", "?" or "#" in a password moves part of it into names that messages show.
  const shown = pathname + search.replace(/(^\?|&)(user|password)=[^&]*/gi, "");
  return !shown.includes("@") && !BURIED_PASSWORD.test(unescape(shown));
}
