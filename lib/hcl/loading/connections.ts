import { resolve } from "node:path";
import { unescape } from "node:querystring";
import type { Provider } from "../../values/codes.ts";
import type { Connection } from "../../sources/source.ts";
import { fail, GraphcheckError, problemOf } from "../../values/problem.ts";
import { quote } from "../../values/text.ts";
import type { Profiles } from "../../project/profiles.ts";
import { locate } from "../../project/uri.ts";
import { ENV_UNSET } from "../evaluation/functions.ts";
import { FLAG, type Reader, stranger } from "./reader.ts";
import { type Block, HclFault } from "../syntax/syntax.ts";

const UNSUPPORTED = /^(athena|bigquery)\b/i;

const ALLOW_HIDDEN_DATA = "allow_hidden_data";
const ATTRIBUTES = ["dsn", ALLOW_HIDDEN_DATA];

/** The steps that reading a connection counts as. */
const COST = 100;

const NAMES_LISTED = 50;

/** The connections of a file, the first being the default. A bad one throws only when asked for. */
export interface Connections extends Profiles {
  /** The provider of a connection that exists and can be used. */
  providerOf(name: string): Provider | undefined;
}

/** Reads the `connection` blocks. A SQLite path starts at `folder`. */
export function readConnections(reader: Reader, blocks: Block[], folder: string): Connections {
  const found = new Map<string, Connection | HclFault>();
  for (const block of blocks.filter((it) => reader.labelled(it, "provider", "name"))) {
    const [, name] = block.labels;
    reader.budget.spend(COST, block.at);
    const connection = found.has(name)
      ? new HclFault(block.at, `Two connections are named ${quote(name)}`, "Rename one of them.")
      : reader.attempt(() => connectionOf(reader, block, folder));
    if (connection instanceof HclFault && connection.code !== ENV_UNSET) reader.warn(connection);
    found.set(name, connection);
  }
  const names = [...found.keys()];
  return {
    names,
    defaultName: names[0],
    providerOf(name) {
      const connection = found.get(name);
      return connection instanceof HclFault ? undefined : connection?.provider;
    },
    connection(name = names[0]) {
      const connection = found.get(name);
      if (connection instanceof HclFault) {
        throw new GraphcheckError(reader.document.problem(connection));
      }
      if (connection) return connection;
      const { code, message, fix } = unknownConnection(name, names, 0);
      fail(code, message, fix);
    },
  };
}

/** The fault of naming a connection that the file lacks, or of having none. */
export function unknownConnection(name: string | undefined, names: string[], at: number): HclFault {
  const code = "hcl.unknown_connection";
  if (name === undefined || names.length === 0) {
    const fix = 'Add one, such as connection "postgres" "main" { dsn = env("DATABASE_URL") }';
    return new HclFault(at, "The file has no connection", fix, code);
  }
  const fix = `Use one of ${names.slice(0, NAMES_LISTED).map(quote).join(", ")}.`;
  return new HclFault(at, `No connection is named ${quote(name)}`, fix, code);
}

function connectionOf(reader: Reader, block: Block, folder: string): Connection {
  const [provider, name] = block.labels;
  const described = `connection ${quote(name)}`;
  const written = block.attributes.get("dsn")?.value;
  const dsn = written && reader.evaluate(written);
  if (dsn instanceof HclFault) throw dsn;
  const other = UNSUPPORTED.exec(typeof dsn === "string" ? dsn : provider)?.[1];
  if (other) {
    throw new HclFault(
      block.at,
      `Cannot use ${described}: ${other} is not supported`,
      "Reach it through Trino, with a dsn such as trino+https://user@host:8443/catalog.",
      "hcl.unsupported_provider",
    );
  }
  const extra = block.attributes.values().find((it) => !ATTRIBUTES.includes(it.name));
  if (extra) throw stranger("attribute", extra.name, extra.at, ATTRIBUTES);
  reader.only(block, ATTRIBUTES);
  const allowedInBlock = reader.get(block, ALLOW_HIDDEN_DATA, FLAG);
  const at = written?.at ?? block.at;
  if (typeof dsn !== "string") {
    throw new HclFault(
      at,
      `The ${described} needs text as its "dsn"`,
      'Write dsn = env("DATABASE_URL")',
    );
  }
  try {
    const consent = splitConsent(dsn.trim());
    const { uri, ...account } = splitNeo4j(consent.dsn, folder);
    const allowHiddenData = allowedInBlock ?? consent.allowHiddenData;
    return {
      name,
      origin: "dsn",
      ...locate(uri, folder, described),
      ...account,
      ...allowHiddenData && { allowHiddenData },
    };
  } catch (error) {
    const { code, message, fix } = problemOf(error);
    throw new HclFault(at, message, fix, code);
  }
}

// `allow_hidden_data` is our own parameter, on any database, so it is removed before a driver sees it.
function splitConsent(dsn: string): { dsn: string; allowHiddenData: boolean } {
  const parameter = /(?<=[?&])allow_hidden_data=(true|false)(&|$)/;
  const allowHiddenData = parameter.exec(dsn)?.[1] === "true";
  return { dsn: dsn.replace(parameter, ""), allowHiddenData };
}

// The SQL sources read their own URIs, but the Neo4j driver takes these apart from the address.
function splitNeo4j(dsn: string, folder: string): Omit<Connection, "name" | "provider" | "origin"> {
  if (!/^(bolt|neo4j)/i.test(dsn)) return { uri: dsn };
  const url = URL.parse(dsn);
  // A bare "/", "?" or "#" in a password moves part of it into names that messages show.
  if (!url || (url.pathname + url.search + url.hash).includes("@")) {
    fail(
      "profile.uri_invalid",
      "This is not a valid Neo4j DSN",
      "Write it as neo4j://user:password@host:7687/database, and percent-encode the password.",
    );
  }
  const [user, password, database] = [url.username, url.password, url.pathname.slice(1)]
    .map((part) => unescape(part) || undefined);
  const allowWriteAccess = url.searchParams.get("allow_write_access") === "true";
  const ca = url.searchParams.get("ca_file");
  const caFile = ca ? resolve(folder, ca) : undefined;
  url.username = url.password = url.pathname = "";
  for (const own of ["allow_write_access", "ca_file"]) url.searchParams.delete(own);
  return { uri: url.href, user: user ?? "neo4j", password, database, caFile, allowWriteAccess };
}
