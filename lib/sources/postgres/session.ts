import { once } from "node:events";
import { connect } from "node:net";
import { join } from "node:path";
// @ts-types="@types/pg"
import pg from "pg";
import { fail, messageOf } from "../../values/problem.ts";
import { quote } from "../../values/text.ts";
import type { Value } from "../../values/value.ts";
import { briefly } from "../../work/limits.ts";
import { withPadded } from "../padding.ts";
import type { Address } from "../sql/address.ts";
import type { RowListener, ServerLimit, SqlSession } from "../sql/dialect.ts";
import type { Settings, SqlStatement } from "../sql/statement.ts";
import { type Tls, tlsOptions } from "../sql/tls.ts";
import { compactJson, jsonValue } from "../sql/values.ts";
import { channelBindingOf } from "./address.ts";
import { connectBound } from "./channel_binding.ts";
import { syntax } from "./syntax.ts";
import { ARRAY_TYPES, PADDED_TYPES, parserOf, toPostgres } from "./values.ts";

/** What the driver keeps of the server's greeting, which its types leave out. */
type Client = pg.Client & { processID: number; secretKey: number };

const CANCEL_REQUEST = 80_877_102;
const CANCEL_REQUEST_BYTES = 16;

/** The server's own limits for this account in milliseconds, where 0 is none. */
const SERVER_LIMITS = `SELECT
  extract(epoch FROM current_setting('statement_timeout')::interval) * 1000,
  extract(epoch FROM current_setting('idle_in_transaction_session_timeout')::interval) * 1000`;

const SERVER_ROLE =
  "SELECT CASE WHEN pg_catalog.pg_is_in_recovery() THEN 'standby' ELSE 'primary' END";

/**
 * The server that each `target_session_attrs` asks for. Every session of ours is read-only, so
 * `read-only` fits any server, and `read-write` only asks for one that is not behind.
 */
const WANTED_ROLES: Record<string, string | undefined> = {
  primary: "primary",
  "read-write": "primary",
  standby: "standby",
};

/** The schemas that the account searches, if it may use the schema `$1`. */
const USABLE_PATH = `SELECT pg_catalog.current_schemas(false)::text[] AS path
  FROM pg_catalog.pg_namespace WHERE nspname = $1 AND pg_catalog.has_schema_privilege(oid, 'USAGE')`;

/** After a rollback, this is all that `DISCARD ALL` would undo. That needs a round trip of its own. */
const RESET =
  "ROLLBACK; SELECT pg_catalog.pg_advisory_unlock_all(); DEALLOCATE ALL; DISCARD SEQUENCES";

/** A connection on which each statement has a read-only transaction that is never committed. */
export class PostgresSession implements SqlSession {
  readonly #address: Address;
  readonly #allowHiddenData: boolean;
  serverLimitMs?: number;
  #idleLimitMs = Infinity;
  #client?: Client;
  #itemTypes = new Map<number, number>();
  #running = false;
  /** The URI's `search_path`, or its `schema` and then the account's own path. */
  #searchPath?: string;

  constructor(address: Address, allowHiddenData: boolean) {
    this.#allowHiddenData = allowHiddenData;
    this.#address = address;
  }

  async connect(): Promise<void> {
    const { tls } = this.#address;
    await this.#open(tls).catch((error) => {
      if (tls?.required !== false || !/not support SSL/.test(messageOf(error))) throw error;
      return this.#open(undefined);
    });
    const text = `${ARRAY_TYPES}; ${SERVER_LIMITS}`;
    const results: unknown = await this.#client!.query({ text, rowMode: "array" });
    const [types, limits] = results as pg.QueryArrayResult[];
    this.#itemTypes = new Map(types.rows[0][0]);
    const [statementMs, idleMs] = limits.rows[0].map((ms) => Math.round(Number(ms)));
    this.serverLimitMs = statementMs || undefined;
    this.#idleLimitMs = idleMs || Infinity;
    await this.#verifyRole();
    const { options } = this.#address;
    const schema = options.get("schema");
    this.#searchPath = schema ? await this.#pathStartingWith(schema) : options.get("search_path");
  }

  async #verifyRole(): Promise<void> {
    const attribute = this.#address.options.get("target_session_attrs")?.toLowerCase() ?? "any";
    const wanted = WANTED_ROLES[attribute];
    if (!wanted) return;
    const { rows: [[role]] } = await this.#client!.query({ text: SERVER_ROLE, rowMode: "array" });
    if (role === wanted) return;
    fail(
      "postgres.database_not_found",
      `The server is a ${role}, but the URI has "target_session_attrs=${attribute}"`,
      `Name the host of a ${wanted}, or remove that parameter.`,
    );
  }

  // The server skips a schema that it cannot use, and would find another's tables of the same names.
  async #pathStartingWith(schema: string): Promise<string> {
    const { rows } = await this.#client!.query(USABLE_PATH, [schema]);
    if (rows.length === 0) {
      fail(
        "postgres.database_not_found",
        `The database has no schema ${quote(schema)} that the account may use`,
        'Correct "schema" in the URI, or grant the account USAGE on it.',
      );
    }
    return [schema, ...rows[0].path].map((name) => syntax.quoteName(name)).join(", ");
  }

  async #open(tls: Tls | undefined): Promise<void> {
    const { host, port, user, password, database, options } = this.#address;
    const channelBinding = channelBindingOf(this.#address);
    const encrypted = tls !== undefined && !host.startsWith("/");
    this.#client = new pg.Client({
      host,
      port,
      user,
      password,
      database,
      options: options.get("options"),
      application_name: options.get("application_name") ??
        options.get("fallback_application_name") ?? "graphcheck",
      keepAlive: true,
      enableChannelBinding: encrypted && channelBinding !== "disable",
      ssl: encrypted ? tlsOptions(tls) : false,
    }) as Client;
    // A link that breaks fails the query on it, or the next one.
    this.#client.on("error", () => {});
    await (channelBinding === "require" ? connectBound(this.#client) : this.#client.connect());
  }

  async begin({ timeoutMs }: ServerLimit, settings: Settings = {}): Promise<void> {
    // With row_security off, a query that a policy would filter fails instead of seeing fewer rows.
    const rowSecurity = this.#allowHiddenData ? "on" : "off";
    // As a value, a path from the URI cannot become SQL.
    const setPath = this.#searchPath
      ? `SELECT pg_catalog.set_config('search_path', ${pg.escapeLiteral(this.#searchPath)}, true);`
      : "";
    const own = Object.entries(settings).map(([name, value]) => `SET LOCAL ${name} = ${value};`);
    // Local settings also work behind a pooler. The SELECT settles the mode for the transaction.
    await this.#client!.query(`BEGIN READ ONLY;
      SET LOCAL statement_timeout = ${timeoutMs};
      SET LOCAL idle_in_transaction_session_timeout = ${Math.min(timeoutMs, this.#idleLimitMs)};
      SET LOCAL row_security = ${rowSecurity};
      ${setPath} ${own.join(" ")}
      SET LOCAL standard_conforming_strings = on; SET LOCAL client_encoding = 'UTF8';
      SET LOCAL DateStyle = ISO; SET LOCAL IntervalStyle = iso_8601;
      SET LOCAL extra_float_digits = 3; SET LOCAL bytea_output = hex; SELECT 1`);
  }

  async run(statement: SqlStatement, onRow: RowListener): Promise<readonly string[]> {
    const { text, values, jsonAsText } = statement;
    const json = jsonAsText ? compactJson : jsonValue;
    // The extended protocol takes one statement only; the simple one would run `COMMIT; INSERT`.
    const config = {
      text,
      values: values.map(toPostgres),
      rowMode: "array",
      queryMode: "extended",
      types: { getTypeParser: (type: number) => parserOf(type, this.#itemTypes, json) },
    };
    const names = ({ fields }: pg.ResultBuilder): string[] => fields.map(({ name }) => name);
    this.#running = true;
    return await new Promise((resolve, reject) => {
      let columns: string[];
      this.#client!.query(new pg.Query<Value[]>(config))
        .on("row", (row, result) => {
          columns ??= names(result!);
          onRow(row, columns);
        })
        .on("error", (error) => {
          this.#running = !(error instanceof pg.DatabaseError);
          reject(error);
        })
        .on("end", (result) => {
          this.#running = false;
          const padded = result.fields.filter(({ dataTypeID }) =>
            PADDED_TYPES.includes(dataTypeID)
          );
          resolve(withPadded(names(result), padded));
        });
    });
  }

  async reset(): Promise<void> {
    await this.#client!.query(RESET);
  }

  async close(): Promise<void> {
    const client = this.#client;
    if (!client) return;
    const cancelled = this.#running && this.#cancel(client);
    // The farewell is sent at once, and a frozen link would never answer it.
    if (client.processID) client.end().catch(() => {});
    client.connection.stream.destroy();
    await cancelled;
  }

  /** Sends the protocol's cancel request, which needs neither a sign-in nor a free slot. */
  async #cancel({ processID, secretKey }: Client): Promise<void> {
    const { host, port } = this.#address;
    const request = new DataView(new ArrayBuffer(CANCEL_REQUEST_BYTES));
    request.setInt32(0, CANCEL_REQUEST_BYTES);
    request.setInt32(4, CANCEL_REQUEST);
    request.setInt32(8, processID);
    request.setInt32(12, secretKey);
    const socket = host.startsWith("/")
      ? connect(join(host, `.s.PGSQL.${port}`))
      : connect(port, host);
    socket.write(new Uint8Array(request.buffer));
    await briefly(once(socket.resume(), "close"));
    socket.destroy();
  }
}
