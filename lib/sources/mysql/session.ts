import { connect, type Socket } from "node:net";
import mysql, { type Connection, type FieldPacket } from "mysql2";
import type { Value } from "../../values/value.ts";
import { briefly } from "../../work/limits.ts";
import type { Address } from "../sql/address.ts";
import type { RowListener, ServerLimit, SqlSession } from "../sql/dialect.ts";
import { codeOf } from "../sql/errors.ts";
import type { SqlStatement } from "../sql/statement.ts";
import type { Tls } from "../sql/tls.ts";
import { type Converter, converterOf, toMysql } from "./values.ts";

/** MySQL's error number for a statement that ran out of time. */
export const TIMED_OUT = 3024;

const NO_ROW_LIMIT = 2n ** 64n - 1n;

/** A connection that is made read-only before each statement and wiped after it. */
export class MysqlSession implements SqlSession {
  readonly #address: Address;
  serverLimitMs?: number;
  #timeoutMs = Infinity;
  #socket?: Socket;
  #connection?: Connection;
  #mariadb = false;
  #running = false;
  /** Fails whatever is being waited for. The driver reports a broken link on the side. */
  #fail: (error: unknown) => void = () => {};

  constructor(address: Address) {
    this.#address = address;
  }

  async connect(): Promise<void> {
    await this.#signIn();
    const rows = await this.#query(
      "SHOW VARIABLES WHERE variable_name IN ('version', 'max_execution_time', 'max_statement_time')",
    );
    const variables = Object.fromEntries(rows as string[][]);
    this.#mariadb = /mariadb/i.test(variables.version);
    const limitMs = this.#mariadb
      ? Number(variables.max_statement_time) * 1000
      : Number(variables.max_execution_time);
    this.serverLimitMs = limitMs || undefined;
  }

  async #signIn(): Promise<void> {
    const { tls } = this.#address;
    await this.#open(tls).catch((error) => {
      if (tls?.required !== false || codeOf(error) !== "HANDSHAKE_NO_SSL_SUPPORT") throw error;
      this.#socket?.destroy();
      return this.#open(undefined);
    });
  }

  async #open(tls: Tls | undefined): Promise<void> {
    const { host, port, user, password, database, options } = this.#address;
    const path = options.get("socket");
    this.#socket = path ? connect(path) : connect({ host, port, noDelay: true, keepAlive: true });
    const connection = mysql.createConnection({
      // The driver gives TLS no host when it is an IP address, so TLS takes the socket's.
      stream: Object.assign(this.#socket, { _host: host }),
      host,
      user,
      password,
      database,
      connectTimeout: 0,
      allowPublicKeyRetrieval: options.get("allowPublicKeyRetrieval")?.toLowerCase() === "true",
      flags: ["-LOCAL_FILES", "-IGNORE_SPACE"],
      rowsAsArray: true,
      supportBigNumbers: true,
      bigNumberStrings: true,
      dateStrings: true,
      jsonStrings: true,
      ssl: tls && !path
        ? {
          ...tls.pem,
          rejectUnauthorized: tls.verify !== "nothing",
          verifyIdentity: tls.verify === "issuer and host",
        }
        : undefined,
    });
    this.#connection = connection;
    connection.on("error", (error) => {
      if (connection === this.#connection) this.#fail(error);
    });
    await this.#ask((done) => connection.connect(done));
    // The driver watches only the plain socket, which is silent once TLS has taken it over.
    this.#socket = (connection as Connection & { stream: Socket }).stream;
    this.#socket.on("close", () => this.#fail(new Error("the server closed the connection")));
  }

  async begin({ timeoutMs }: ServerLimit): Promise<void> {
    this.#timeoutMs = timeoutMs;
    const timeout = this.#mariadb
      ? `max_statement_time = ${timeoutMs / 1000}`
      : `max_execution_time = ${timeoutMs}`;
    // A reset brings back the server's character set, and the server may cap every SELECT.
    await this.#query(
      `SET NAMES utf8mb4, time_zone = '+00:00', sql_select_limit = ${NO_ROW_LIMIT}, ${timeout}`,
    );
    // A read-only transaction would not do: DROP TABLE commits it, and then runs.
    await this.#query("SET SESSION TRANSACTION READ ONLY");
  }

  run({ text, values, jsonAsText }: SqlStatement, onRow: RowListener): Promise<readonly string[]> {
    this.#running = true;
    // MySQL ends an interrupted SLEEP, BENCHMARK or GET_LOCK with a value, and no error.
    const hidesTimeout = /\b(sleep|benchmark|get_lock)\b/i.test(text);
    const deadline = performance.now() + this.#timeoutMs;
    return new Promise((resolve, reject) => {
      let columns: string[] = [];
      let converters: Converter[] = [];
      this.#fail = reject;
      this.#connection!.execute({ sql: text, values: values.map(toMysql) })
        .on("fields", (fields?: FieldPacket[]) => {
          columns = fields?.map(({ name }) => name) ?? [];
          converters = fields?.map((field) => converterOf(field, jsonAsText)) ?? [];
        })
        .on("result", (row: unknown) => {
          try {
            if (!Array.isArray(row)) return;
            const convert = (raw: unknown, at: number): Value =>
              raw === null ? null : converters[at](raw as never);
            onRow(row.map(convert), columns);
          } catch (error) {
            reject(error);
          }
        })
        .on("error", reject)
        .on("end", () => {
          this.#running = false;
          if (hidesTimeout && performance.now() >= deadline) reject(timedOut());
          else resolve(columns);
        });
    });
  }

  async reset(): Promise<void> {
    await this.#ask((done) => this.#connection!.reset(done));
  }

  async close(): Promise<void> {
    const running = this.#running;
    if (!running) this.#connection?.end(() => {});
    this.#connection?.destroy();
    this.#socket?.destroy();
    this.#fail(new Error("the connection was closed"));
    if (running) await this.#kill(this.#connection!.threadId);
  }

  async #kill(thread: number): Promise<void> {
    const other = new MysqlSession(this.#address);
    await briefly(other.#signIn().then(() => other.#query(`KILL QUERY ${thread}`)));
    await other.close();
  }

  #query(sql: string): Promise<unknown> {
    return this.#ask((done) => this.#connection!.query(sql, done));
  }

  #ask(start: (done: (error: unknown, answer?: unknown) => void) => void): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.#fail = reject;
      start((error, answer) => error ? reject(error) : resolve(answer));
    });
  }
}

function timedOut(): Error {
  const sqlMessage = "maximum statement execution time exceeded";
  return Object.assign(new Error(sqlMessage), { errno: TIMED_OUT, sqlMessage });
}
