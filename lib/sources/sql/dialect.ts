import type { DatabaseFailure, Provider } from "../../values/codes.ts";
import type { DatabaseIdentity } from "../../results/results.ts";
import type { Value } from "../../values/value.ts";
import type { Limits } from "../../work/limits.ts";
import type { Settings, SqlStatement, Syntax } from "./statement.ts";

/** What went wrong. A timeout has the same error code on every database. */
export type FailureKind = DatabaseFailure | "timeout";

/** Takes each row of a result. It never throws. */
export type RowListener = (row: Value[], columns: readonly string[]) => void;

/** When a server is to end a statement, and whether the user chose that. */
export type ServerLimit = Pick<Limits, "timeoutMs" | "overridesServer">;

/** One link to a database, which runs one statement at a time. */
export interface SqlSession {
  connect(): Promise<void>;
  /** The time that the server itself allows this account for a statement. Known once connected. */
  readonly serverLimitMs?: number;
  /** Makes the next statement read-only, and has the server itself end it at the limit. */
  begin(limit: ServerLimit, settings?: Settings): Promise<void>;
  /** Resolves to the names of the columns once the last row has been handed over. */
  run(statement: SqlStatement, onRow: RowListener): Promise<readonly string[]>;
  /** Undoes whatever the statement did to the session. */
  reset(): Promise<void>;
  /** Ends the link in any state, and a running statement on the server with it. */
  close(): Promise<void>;
}

/** Queries on a database's own catalog. */
export interface SqlCatalog {
  /** The server's version. */
  version: string;
  /** Schema, table, column, type, `YES` if nullable; in `$schema`, or outside the system's if null. */
  columns: string;
  /** Schema and name of all that can be selected from, and 1 where the name alone reaches it. */
  relations: string;
  /** The whole path of the one table at `path`, where listing them all is slow. See `view`. */
  named?(path: string[]): string;
  /**
   * The SQL of the view at `path`: by `$catalog`, `$schema` (either may be null) and `$table`, or by
   * `$name` as a query writes it.
   */
  view(path: string[]): string;
  /** A view's SQL keeps names as they were typed, so a short one is taken to start from the view. */
  viewsKeepShortNames?: boolean;
  /** The tables in which the account may not see every row, if it has accepted that. */
  hidden?: string;
  /** Matches the names of the server's own tables, in lower case and with any schema. */
  system: RegExp;
  /** Gives a row if the bare `$name`, which matches `system`, is a user's table after all. */
  lookalike?: string;
}

/** All that sets one SQL database apart from the others. */
export interface Dialect {
  provider: Provider;
  identity: DatabaseIdentity;
  syntax: Syntax;
  catalog: SqlCatalog;
  /** A new session, not yet connected. */
  session(): SqlSession;
  /** How long connecting may take, if the URI says. */
  connectTimeoutMs?: number;
  /** What an error of the driver or the server means, unless it is only a network error. */
  classify(error: unknown): FailureKind | undefined;
  /** Fixes that replace the ones written for servers. */
  fixes?: Partial<Record<FailureKind, string>>;
}
