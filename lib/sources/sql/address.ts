import { readFileSync } from "node:fs";
import { unescape } from "node:querystring";
import { fail, messageOf } from "../../values/problem.ts";
import { escapeControls, quote } from "../../values/text.ts";
import type { Connection } from "../source.ts";

/** How to encrypt a link. */
export interface Tls {
  /** Whether a server without TLS is refused. */
  required: boolean;
  verify: "nothing" | "issuer" | "issuer and host";
  /** PEM text of the trusted CA and of the client's certificate and key. */
  pem: { ca?: string; cert?: string; key?: string };
}

/** Where a SQL server listens and how to sign in. */
export interface Address {
  host: string;
  port: number;
  user?: string;
  password?: string;
  database?: string;
  tls?: Tls;
  /** The URI's query, each name in lower case without `-` and `_`. */
  options: Map<string, string>;
}

// PostgreSQL's names for each mode, then MySQL's.
const MODES: [RegExp, Omit<Tls, "pem"> | undefined][] = [
  [/^(disable|disabled|false|0)$/, undefined],
  [/^(allow|prefer|preferred)$/, { required: false, verify: "nothing" }],
  [/^(require|required)$/, { required: true, verify: "nothing" }],
  [/^verify[-_]ca$/, { required: true, verify: "issuer" }],
  [/^(verify[-_](full|identity)|true|1)$/, { required: true, verify: "issuer and host" }],
];

/** Reads a `postgres://` or `mysql://` connection. The profile's own keys win over its URI. */
export function addressOf(connection: Connection, defaultPort: number): Address {
  const url = parseUri(connection);
  const options = new Map(
    [...url.searchParams].map(([name, value]) => [name.toLowerCase().replace(/[-_]/g, ""), value]),
  );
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
  // A bare "/", "?" or "#" in a password moves part of it into names that messages show.
  const stray = url && url.pathname + url.search.replace(/\b(user|password)=[^&]*/g, "") + url.hash;
  if (url && !stray?.includes("@")) return url;
  invalid(
    connection,
    "its URI is not valid",
    `Write it as ${connection.provider}://user:password@host:port/database, with one host, and ` +
      'percent-encode any "/", "?" or "#" in the password.',
  );
}

function tlsOf(connection: Connection, options: Map<string, string>): Tls | undefined {
  const rootCert = options.get("sslrootcert") ?? options.get("sslca");
  const caFile = connection.caFile ?? (rootCert === "system" ? undefined : rootCert);
  const name = options.get("sslmode") ?? options.get("ssl") ??
    (caFile ?? rootCert ? "verify-full" : "prefer");
  const [, mode] = MODES.find(([pattern]) => pattern.test(name.toLowerCase())) ?? invalid(
    connection,
    `${quote(name)} is not a TLS mode`,
    'Set "sslmode" to disable, prefer, require, verify-ca or verify-full.',
  );
  if (!mode) return undefined;
  const [ca, cert, key] = [caFile, options.get("sslcert"), options.get("sslkey")]
    .map((file) => file && readPem(connection, file));
  // Whoever names a CA expects it to be checked, whatever the mode.
  const checked = ca && mode.verify === "nothing";
  return { ...checked ? { required: true, verify: "issuer" } : mode, pem: { ca, cert, key } };
}

function readPem(connection: Connection, file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch (error) {
    const message = `Cannot use ${quote(connection.name)}: ${escapeControls(messageOf(error))}`;
    fail("profile.invalid", message, "Correct the path of the certificate or key file.");
  }
}

function invalid({ name }: Connection, cause: string, fix: string): never {
  fail("profile.uri_invalid", `Cannot use ${quote(name)}: ${cause}`, fix);
}
