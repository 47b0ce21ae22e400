import type { Asserted, Vacuity } from "../graph/vacuity/vacuity.ts";
import type { Limits } from "../work/limits.ts";
import type { Provider } from "../values/codes.ts";
import type { DatabaseIdentity, Target } from "../results/results.ts";
import type { Value, ValueMap } from "../values/value.ts";

/** Where a database is and how to sign in, with the password already looked up. */
export interface Connection {
  /** The profile's name. */
  name: string;
  provider: Provider;
  /** For SQLite, `sqlite:` and an absolute path. A SQL URI may hold a password: never show it. */
  uri: string;
  user?: string;
  password?: string;
  database?: string;
  /** An absolute path. */
  caFile?: string;
  allowWriteAccess?: boolean;
  /** Accepts an account from which the server hides some data. */
  allowHiddenData?: boolean;
  /** Where it was written, so that a fix can say what to change. By default, in profiles.yml. */
  origin?: "profile" | "variables" | "dsn";
  /** The variable that the password is looked up in, if its name is safe to show. */
  passwordVariable?: string;
}

/** A query that a person or an agent wrote. */
export interface UserQuery {
  text: string;
  params: ValueMap;
  /** Procedures and functions that it may call beyond the built-in allow-list (Cypher only). */
  allowProcedures?: readonly string[];
}

/** Takes rows as they arrive. Returning `true` stops the query. */
export type RowSink = (row: Value[], columns: readonly string[]) => boolean | void;

/** The names of a result's columns. */
export interface ColumnNames extends ReadonlyArray<string> {
  /** Those that the database pads with spaces that mean nothing, as for `char(6)`, if any. */
  padded?: readonly string[];
}

/** What is known once a query has ended. */
export interface ReadSummary {
  /** Known even when there were no rows. */
  columns: ColumnNames;
  /** False if the sink stopped it. */
  finished: boolean;
  /** Names in the query that nothing in the database has (Cypher only). */
  missing: MissingName[];
  /**
   * Looks up whether the data made the query, or a condition in it, unable to find anything. It may
   * run further queries, so it is called only for a check that would otherwise pass.
   * `testsRows` says that the check tests each row itself, as `unique` does.
   */
  whyVacuous?: (limits: Limits, testsRows: boolean, asserted: Asserted) => Promise<Vacuity[]>;
}

/** A label or type with no members, or a property that the server has never seen. */
export interface MissingName {
  kind: "label" | "relationship type" | "property";
  name: string;
  /** The existing name that it is closest to. */
  nearest?: string;
}

/** What a database is, and what the account may do in it. */
export interface SourceProbe {
  identity: DatabaseIdentity;
  target: Target;
  /** What the server hides from the account, which `allowHiddenData` has accepted. */
  hiddenData?: string;
}

/** A table or view. */
export interface Table {
  schema: string;
  table: string;
  columns: { name: string; type: string; nullable: boolean }[];
}

/**
 * An open, read-only database. Every failure is a `GraphcheckError` with a fix and no password. A
 * lost connection has the code `<provider>.unreachable`, and a write `<provider>.write_rejected`.
 */
export interface Source {
  readonly provider: Provider;
  /** Connects, verifies the account and reads what is in the database now. Nothing is cached. */
  probe(limits: Limits): Promise<SourceProbe>;
  /** Runs one statement that cannot write, and streams its rows in constant memory. */
  read(query: UserQuery, limits: Limits, sink: RowSink): Promise<ReadSummary>;
  /** Up to `limit` rows of a table, in no order. */
  sample(table: string, limit: number, limits: Limits): Promise<ValueMap[]>;
  /** The schema and name of the SQL table or view that `sample` takes this name for. */
  pathOf?(table: string, limits: Limits): Promise<string[]>;
  /** The SQL that defines a view. Undefined for a table, or if the account may not read it. */
  viewDefinition?(path: string[], limits: Limits): Promise<string | undefined>;
  close(): Promise<void>;
}

/** A source whose tables are declared. A graph's shape has to be measured instead. */
export interface SqlSource extends Source {
  /** The tables of one schema, or of all but the system's own. */
  tables(schema: string | undefined, limits: Limits): Promise<Table[]>;
}
