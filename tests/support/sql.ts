import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import mysql from "mysql2/promise";
// @ts-types="@types/pg"
import pg from "pg";
import { showError } from "../../lib/evidence/errors.ts";
import { openMysql } from "../../lib/sources/mysql/source.ts";
import { openPostgres } from "../../lib/sources/postgres/source.ts";
import type { Connection, SqlSource } from "../../lib/sources/source.ts";
import type { Limits } from "../../lib/work/limits.ts";
import { openSqlite } from "../../lib/sources/sqlite/source.ts";
import { openTrino } from "../../lib/sources/trino/source.ts";
import type { Value, ValueMap } from "../../lib/values/value.ts";

/** A kind of SQL database. */
export type SqlProvider = "postgres" | "mysql" | "sqlite" | "trino";

/** The kinds whose server starts for any test that imports this file. For Trino, see trino.ts. */
export const SERVERS = ["postgres", "mysql"] as const;

/** Those, and SQLite. */
export const PROVIDERS = [...SERVERS, "sqlite"] as const;

/** A new, empty database, dropped on disposal. */
export interface ScratchSql extends AsyncDisposable {
  uri: string;
  /** The database's name, or the SQLite file. */
  name: string;
  /** Runs one statement, which may write, and returns rows as lists of text. */
  run(sql: string): Promise<string[][]>;
  /** The database as graphcheck sees it. */
  source: SqlSource;
}

type Admin = Omit<ScratchSql, "source">;

/** The URL of the server that the test command has started, if it has. */
export function serverUrl(provider: SqlProvider): string | undefined {
  return Deno.env.get(`GRAPHCHECK_TEST_${provider.toUpperCase()}`) || undefined;
}

/** A test that is skipped by name when the server that it needs was not started. */
export function sqlTest(provider: SqlProvider, name: string, fn: () => Promise<void>): void {
  const ignore = provider !== "sqlite" && !serverUrl(provider);
  Deno.test({ name: `${provider} ${name}`, ignore, fn });
}

/** Makes a database and runs the statements in it. */
export async function scratchSql(
  provider: typeof PROVIDERS[number],
  ...statements: string[]
): Promise<ScratchSql> {
  await using stack = new AsyncDisposableStack();
  const admin = stack.use(await (provider === "sqlite" ? sqliteFile() : serverDatabase(provider)));
  for (const statement of statements) await admin.run(statement);
  const source = stack.use(openSql(admin.uri));
  const kept = stack.move();
  return { ...admin, source, [Symbol.asyncDispose]: () => kept.disposeAsync() };
}

const OPENERS = { postgres: openPostgres, mysql: openMysql, sqlite: openSqlite, trino: openTrino };

/** Opens a source by its URI, to be closed on disposal. */
export function openSql(uri: string, keys: Partial<Connection> = {}): SqlSource & AsyncDisposable {
  const provider = uri.split(/[:+]/)[0] as SqlProvider;
  const source = OPENERS[provider]({ name: "crm", provider, uri, ...keys });
  // As in a run, the server's words are put into an error on its way out.
  const shown = <T>(work: Promise<T>): Promise<T> =>
    work.catch((it) => Promise.reject(showError(it)));
  return {
    ...source,
    read: (...args) => shown(source.read(...args)),
    probe: (...args) => shown(source.probe(...args)),
    sample: (...args) => shown(source.sample(...args)),
    [Symbol.asyncDispose]: source.close,
  };
}

/** Limits that no test's query reaches, unless it gives its own. */
export function limits(timeoutMs = 60_000, signal = new AbortController().signal): Limits {
  return { timeoutMs, signal };
}

/** All the rows of a query. */
export async function rowsOf(
  source: SqlSource,
  text: string,
  params: ValueMap = {},
  within = limits(),
): Promise<Value[][]> {
  const rows: Value[][] = [];
  await source.read({ text, params }, within, (row) => void rows.push(row));
  return rows;
}

/** A profiles.yml of URIs by name. The first is the default. */
export function sqlProfiles(uris: Record<string, string>): string {
  const profiles = Object.entries(uris).map(([name, uri]) => `  ${name}:\n    uri: ${uri}\n`);
  return `default: ${Object.keys(uris)[0]}\nprofiles:\n${profiles.join("")}`;
}

const asText = (rows: unknown[][]): string[][] => rows.map((row) => row.map(String));

async function sqliteFile(): Promise<Admin> {
  const folder = await Deno.makeTempDir({ prefix: "graphcheck-sqlite-" });
  const name = join(folder, "crm.db");
  const db = new DatabaseSync(name);
  return {
    name,
    uri: `sqlite:${name}`,
    run: (sql) => Promise.try(() => asText(db.prepare(sql).all().map(Object.values))),
    async [Symbol.asyncDispose]() {
      db.close();
      await Deno.remove(folder, { recursive: true });
    },
  };
}

async function serverDatabase(provider: "postgres" | "mysql"): Promise<Admin> {
  const name = `test_${crypto.randomUUID().slice(0, 8)}`;
  const url = new URL(serverUrl(provider)!);
  const server = await connect(url);
  await server.run(`CREATE DATABASE ${name}`);
  url.pathname = name;
  const database = await connect(url);
  return {
    name,
    uri: url.href,
    run: database.run,
    async [Symbol.asyncDispose]() {
      await database.end();
      await server.run(`DROP DATABASE ${name}${provider === "postgres" ? " WITH (FORCE)" : ""}`);
      await server.end();
    },
  };
}

async function connect(url: URL): Promise<{ run: Admin["run"]; end(): Promise<void> }> {
  const config = {
    host: url.hostname,
    port: Number(url.port),
    user: url.username,
    password: url.password,
    database: url.pathname.slice(1),
  };
  if (url.protocol === "mysql:") {
    const ssl = { rejectUnauthorized: false };
    const client = await mysql.createConnection({ ...config, ssl, rowsAsArray: true });
    return {
      async run(sql) {
        const [rows] = await client.query(sql);
        return Array.isArray(rows) ? asText(rows as unknown[][]) : [];
      },
      end: () => client.end(),
    };
  }
  const client = new pg.Client(config);
  await client.connect();
  return {
    run: async (text) => asText((await client.query({ text, rowMode: "array" })).rows),
    end: () => client.end(),
  };
}

/** Some tables for Trino's FROM, with the columns a, b and c. */
export const TRILLION_ROWS = [..."abc"].map((it) => `UNNEST(sequence(1, 10000)) ${it}(${it})`)
  .join();

/** A query that would run for hours. */
export const ENDLESS: Record<SqlProvider, string> = {
  postgres: "SELECT pg_sleep(9999) AS endless",
  mysql: "SELECT SLEEP(9999) AS endless",
  sqlite: "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c) SELECT max(n) FROM c",
  trino: `SELECT max(a * b % c) AS endless FROM ${TRILLION_ROWS}`,
};

/** Waits until the server is running `count` statements on the database, not counting the test's. */
export async function untilRunning(
  db: Pick<ScratchSql, "uri" | "run">,
  count: number,
): Promise<void> {
  const running = db.uri.startsWith("postgres")
    ? `SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()
       AND state = 'active' AND query LIKE '%endless%' AND pid <> pg_backend_pid()`
    : `SELECT count(*) FROM information_schema.processlist WHERE db = DATABASE()
       AND info LIKE '%endless%' AND id <> CONNECTION_ID()`;
  for (let tries = 0; Number(await db.run(running)) !== count; tries++) {
    if (tries > 1500) throw new Error(`The server never came to run ${count} statements`);
    await sleep(20);
  }
}

/** A hint that has MySQL send the rows of a cross join as it makes them. */
export const STREAMED = "/*+ NO_BNL() */";
