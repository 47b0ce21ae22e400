import { resolve } from "node:path";
import type { Connection } from "../sources/source.ts";
import { fail } from "../values/problem.ts";

const NEO4J_SCHEME = /^(bolt|neo4j)(\+s|\+ssc)?:\/\//i;
const TLS_PARAMETER = /ssl|tls|encrypt|trust|cert|^ca/i;

/** SQLAlchemy names a Python driver after the database, as in `postgresql+psycopg2://`. */
const DRIVER_SUFFIX = /^(postgres|postgresql|mysql|mariadb|sqlite)\+(\w+):\/\//i;
/** A suffix that asks for a safer link is no driver, and must not be dropped. */
const SECURITY_SUFFIX = /ssl|tls|ssh|https|cipher|^s$|^ssc$/i;

/** Whether a URI is that of a SQL database. */
export function isSqlUri(uri: string): boolean {
  return /^(sqlite|postgres|postgresql|mysql|mariadb|trino)(\+\w+)?:/i.test(uri.trim());
}

/** The provider of a URI, and the URI with a SQLite path made absolute. No error repeats it. */
export function locate(
  written: string,
  root: string,
  place: string,
): Pick<Connection, "provider" | "uri"> {
  const uri = withoutDriver(written.trim());
  const refuse = (why: string, fix: string): never =>
    fail("profile.uri_invalid", `The URI of ${place} ${why}`, fix);
  const file = /^sqlite:(?:\/\/)?(.+)$/i.exec(uri)?.[1];
  if (file) return { provider: "sqlite", uri: `sqlite:${resolve(root, file)}` };
  if (/^postgres(ql)?:\/\//i.test(uri)) return { provider: "postgres", uri };
  if (/^(mysql|mariadb):\/\//i.test(uri)) return { provider: "mysql", uri };
  if (/^trino\+https?:\/\//i.test(uri)) return { provider: "trino", uri };
  if (!NEO4J_SCHEME.test(uri)) {
    refuse(
      "has no supported scheme",
      "Start it with bolt://, neo4j:// (either with +s or +ssc), postgres://, mysql://, " +
        "trino+https://, trino+http:// or sqlite:.",
    );
  }
  const url = URL.parse(uri);
  if (!url?.hostname || url.port === "0") {
    refuse("needs a host, and any port from 1 to 65535", "Write it like bolt://localhost:7687.");
  }
  if (url!.username || url!.password) {
    refuse("holds credentials", 'Give them as "user" and "password" instead.');
  }
  // The driver would pass these on to the server as routing hints, and connect unencrypted.
  if (url!.searchParams.keys().some((name) => TLS_PARAMETER.test(name))) {
    refuse(
      "sets TLS by a parameter, which Neo4j would ignore",
      'Remove it. Ask for TLS with neo4j+s:// or bolt+s://, and name a CA with "ca_file".',
    );
  }
  return { provider: "neo4j", uri: url!.href };
}

function withoutDriver(uri: string): string {
  const [start, database, driver] = DRIVER_SUFFIX.exec(uri) ?? [];
  if (!start || SECURITY_SUFFIX.test(driver)) return uri;
  const rest = uri.slice(start.length);
  // For SQLAlchemy, `///shop.db` is a relative path and `////data/shop.db` an absolute one.
  if (database.toLowerCase() === "sqlite") return `sqlite:${rest.replace(/^\//, "")}`;
  return `${database}://${rest}`;
}
