// Runs suites on SQL tables, and stores rows that are given as data in each database's own types.
import assert from "node:assert/strict";
import { evaluate } from "../../lib/run/evaluate.ts";
import { SourcePool } from "../../lib/sources/pool.ts";
import { toPlain } from "../../lib/values/json.ts";
import { TimeValue, type Value } from "../../lib/values/value.ts";
import { parseSuite } from "../../lib/project/suite/load.ts";
import { bareWorkspace } from "../../lib/run/workspace.ts";

// deno-lint-ignore no-explicit-any
type Any = any;

/** By our name for a kind of column, its type. A database that has no such type is left out. */
const COLUMN_TYPES: Record<string, Record<string, string | undefined>> = {
  postgres: {
    string: "text",
    caseless: "text COLLATE caseless",
    padded: "char(6)",
    uuid: "uuid",
    integer: "bigint",
    float: "float8",
    float32: "real",
    decimal: "numeric(12, 2)",
    boolean: "boolean",
    date: "date",
    localdatetime: "timestamp",
    datetime: "timestamptz",
    "list<string>": "text[]",
    "list<integer>": "bigint[]",
  },
  mysql: {
    string: "text CHARACTER SET utf8mb4",
    caseless: "varchar(20) CHARACTER SET latin1 COLLATE latin1_swedish_ci",
    padded: "char(6)",
    uuid: "char(36)",
    integer: "bigint",
    float: "double",
    float32: "float",
    decimal: "decimal(12, 2)",
    boolean: "boolean",
    date: "date",
    localdatetime: "datetime(6)",
    datetime: "timestamp(6) NULL",
  },
  sqlite: {
    string: "TEXT",
    caseless: "TEXT COLLATE NOCASE",
    padded: "TEXT COLLATE RTRIM",
    uuid: "TEXT",
    integer: "INTEGER",
    float: "REAL",
    float32: "REAL",
    decimal: "REAL",
    boolean: "BOOLEAN",
    date: "DATE",
    localdatetime: "DATETIME",
    datetime: "DATETIME",
    mixed: "",
  },
  trino: {
    string: "varchar",
    caseless: "varchar(20)",
    padded: "char(6)",
    uuid: "uuid",
    integer: "bigint",
    float: "double",
    float32: "real",
    decimal: "decimal(12, 2)",
    boolean: "boolean",
    date: "date",
    localdatetime: "timestamp(6)",
    datetime: "timestamp(6) with time zone",
    "list<string>": "array(varchar)",
    "list<integer>": "array(bigint)",
  },
};

/** What a database needs before it has all those types. */
export const PREPARATIONS: Record<string, string[] | undefined> = {
  postgres: [
    "CREATE COLLATION caseless (provider = icu, locale = 'und-u-ks-level1', deterministic = false)",
  ],
  mysql: ["SET time_zone = '+00:00', sql_mode = 'NO_BACKSLASH_ESCAPES'"],
};

/** The rows of a table. `types` names the kinds of column that their values do not show. */
export interface TableData {
  rows: Record<string, Value>[];
  types?: Record<string, string>;
}

/** The statements that make a table of the rows. Undefined if the database cannot hold them. */
export function tableStatements(provider: string, name: string, { rows, types = {} }: TableData) {
  const columns = [...new Set([...Object.keys(types), ...rows.flatMap(Object.keys)])];
  const declared = columns.map((column) =>
    COLUMN_TYPES[provider][types[column] ?? kindOfAll(rows.map((row) => row[column] ?? null))]
  );
  if (declared.includes(undefined) || columns.some((it) => /\W/.test(it))) return undefined;
  const literals = rows.map((row) =>
    columns.map((column, at) => literalOf(provider, row[column] ?? null, declared[at]!))
  );
  if (literals.flat().includes(undefined)) return undefined;
  if (provider === "trino" && rows.length > 0) {
    // Trino converts nothing by itself, and is much quicker to make and read a view than a table.
    const typed = literals.map((row) =>
      `ROW(${row.map((it, at) => `CAST(${it} AS ${declared[at]})`)})`
    );
    return [`CREATE VIEW ${name} AS SELECT * FROM (VALUES ${typed}) AS t(${columns})`];
  }
  const create = `CREATE TABLE ${name} (${columns.map((it, at) => `${it} ${declared[at]}`)})`;
  const insert = `INSERT INTO ${name} VALUES ${literals.map((row) => `(${row})`)}`;
  return rows.length > 0 ? [create, insert] : [create];
}

function kindOfAll(values: Value[]): string {
  const present = values.filter((it) => it !== null && !(Array.isArray(it) && it.length === 0));
  const kinds = new Set(present.map(kindOf));
  return kinds.size > 1 ? "mixed" : [...kinds][0];
}

function kindOf(value: Value): string {
  if (Array.isArray(value)) return `list<${kindOf(value[0])}>`;
  if (value instanceof TimeValue) return value.type;
  return { bigint: "integer", number: "float" }[typeof value as string] ?? typeof value;
}

function literalOf(provider: string, value: Value, declared: string): string | undefined {
  if (value === null) return "NULL";
  if (!canHold(provider, value, declared)) return undefined;
  if (typeof value === "string") return `'${value.replaceAll("'", "''")}'`;
  if (Array.isArray(value)) {
    return `CAST(ARRAY[${value.map((it) => literalOf(provider, it, ""))}] AS ${declared})`;
  }
  if (value instanceof TimeValue && provider === "trino") {
    return `'${value.text.replace("T", " ").replace("Z", " UTC")}'`;
  }
  if (value instanceof TimeValue) {
    const inUtc = provider === "mysql" && value.type === "datetime";
    return `'${
      inUtc ? Temporal.Instant.from(value.text).toString().replace("Z", "") : value.text
    }'`;
  }
  if (typeof value !== "number") return String(value);
  if (Number.isFinite(value)) return value.toExponential();
  if (provider === "postgres" || provider === "trino") return `'${value}'`;
  return provider === "sqlite" && !Number.isNaN(value) ? `${Math.sign(value) * 9}e999` : undefined;
}

// SQLite has no lists, times of day or named zones, and its booleans are numbers. The others keep microseconds.
function canHold(provider: string, value: Value, declared: string): boolean {
  const time = value instanceof TimeValue ? value.text : "";
  if (provider !== "sqlite") return !/\.\d{7}|\[/.test(time);
  const isMixedBoolean = typeof value === "boolean" && declared !== "BOOLEAN";
  return !Array.isArray(value) && !/^\d\d:|\[/.test(time) && !isMixedBoolean;
}

/** A workspace whose one profile is the SQL database `db`, and whose suites have these texts. */
export function workspaceOnSql({ uri }: Any, texts: string[], root = Deno.cwd()) {
  const provider = /^[a-z]+/.exec(uri)![0] as Any;
  return {
    ...bareWorkspace(root),
    suites: () => texts.map((text, at) => parseSuite(text, `checks/suite${at || ""}.yml`)),
    profiles: () => ({
      names: ["crm"],
      defaultName: "crm",
      connection: () => ({ name: "crm", provider, uri }),
    }),
  };
}

/** Runs suites on `db`, stores nothing, and returns the checks by id, as plain data. */
export async function runOnSql(db: Any, texts: string | string[], options = {}): Promise<Any> {
  const { results, problems } = await evaluate(workspaceOnSql(db, [texts].flat()), options);
  assert.deepEqual(problems, []);
  return Object.fromEntries(toPlain(results).checks.map((check) => [check.id, check]));
}

/** Runs suites, and returns the queries that read the rows of `orders`. */
export async function queriesOf(db, texts) {
  const sent = [];
  await using real = new SourcePool();
  const open = async (connection) => {
    const source = await real.open(connection);
    const read = (query, ...rest) => {
      sent.push(query.text);
      return source.read(query, ...rest);
    };
    return { ...source, read };
  };
  const { results } = await evaluate(workspaceOnSql(db, texts), { pool: { open } });
  assert.equal(results.totals.errored, 0);
  return sent.filter((text) => /FROM \S+orders/.test(text) && !text.endsWith("LIMIT 0"));
}
