import { syntax } from "../../sources/mysql/syntax.ts";
import type { Fetch } from "../../sources/sql/inspect.ts";
import type { CalendarType, Column, Reading, TableDialect, TableShape } from "../dialect.ts";
import { rawSql, type Sql, sql } from "../sql.ts";

// The catalog may ignore letter case where the server does not, so the names are compared again.
const COLUMNS = `
  SELECT CAST(column_name AS CHAR), CAST(column_type AS CHAR), CAST(data_type AS CHAR),
    numeric_scale, is_nullable = 'NO'
  FROM information_schema.columns
  WHERE table_schema = $schema AND table_name = $table
    AND CAST(table_name AS BINARY) = CAST($table AS BINARY)
  ORDER BY ordinal_position`;

// Only the primary key is trusted: a load with `unique_checks = 0` may break any other. A MERGE or
// FEDERATED table does not enforce even that.
const TABLE = `
  SELECT table_type LIKE '%VIEW', engine IN ('InnoDB', 'MyISAM', 'Aria', 'MEMORY'),
    VERSION() LIKE '%MariaDB%'
  FROM information_schema.tables
  WHERE table_schema = $schema AND table_name = $table
    AND CAST(table_name AS BINARY) = CAST($table AS BINARY)`;

const PRIMARY_KEY = `
  SELECT CAST(column_name AS CHAR) FROM information_schema.statistics
  WHERE table_schema = $schema AND table_name = $table AND index_name = 'PRIMARY'
    AND CAST(table_name AS BINARY) = CAST($table AS BINARY)
  ORDER BY seq_in_index`;

type ColumnRow = [
  name: string,
  declared: string,
  type: string,
  scale: bigint | null,
  isRequired: bigint,
];

const TEXT_TYPE = /^(char|varchar|\w*text|enum|set|uuid)$/;
const INTEGER_TYPE = /^(\w*(?<!po)int|year|bit)$/;
const BINARY_TYPE = /^(\w*binary|\w*blob)$/;

/** What `BOOLEAN` is short for, and the other usual way to store one. */
const BOOLEAN_TYPE = /^(tinyint|bit)\(1\)/;

const CALENDAR_TYPES = new Map<string, CalendarType>([
  ["date", "date"],
  ["datetime", "localdatetime"],
  // Each of our sessions is in UTC.
  ["timestamp", "datetime"],
]);

async function describe([schema, table]: string[], fetch: Fetch): Promise<TableShape> {
  const params = { schema, table };
  const [[isView, enforcesKeys, isMariadb]] = (await fetch(TABLE, params)).rows;
  const columns = (await fetch(COLUMNS, params)).rows as ColumnRow[];
  const primary = enforcesKeys ? (await fetch(PRIMARY_KEY, params)).rows.flat() as string[] : [];
  // `utf8mb4_bin` would ignore trailing spaces.
  const collation = rawSql(isMariadb ? "utf8mb4_nopad_bin" : "utf8mb4_0900_bin");
  return {
    columns: columns.map((row) => columnOf(row, collation, Boolean(enforcesKeys))),
    uniqueKeys: primary.length > 0 ? [primary] : [],
    mayBeView: Boolean(isView),
  };
}

function columnOf(row: ColumnRow, collation: Sql, isEnforced: boolean): Column {
  const [name, declared, type, , isRequired] = row;
  const stored = rawSql(syntax.quoteName(name));
  const readings = readingsOf(stored, row, collation);
  const isReal = CALENDAR_TYPES.has(type) ? readings[0].when : undefined;
  return {
    name,
    declared,
    isRequired: isEnforced && Boolean(isRequired),
    readings,
    identity: BINARY_TYPE.test(type) ? stored : readings[0]?.value,
    typeName: isReal && sql`IF(${isReal}, '${rawSql(type)}', 'zero date')`,
  };
}

function readingsOf(value: Sql, [, declared, type, scale]: ColumnRow, collation: Sql): Reading[] {
  if (TEXT_TYPE.test(type)) {
    // In the mode PAD_CHAR_TO_FULL_LENGTH, the server leaves the padding on.
    const text = type === "char" ? sql`RTRIM(${value})` : value;
    return [{ type: "string", value: sql`CONVERT(${text} USING utf8mb4) COLLATE ${collation}` }];
  }
  if (INTEGER_TYPE.test(type)) {
    // A YEAR would take 24 for 2024, and a BIT is bytes.
    const integer = type.endsWith("int") ? value : sql`(${value} + 0)`;
    const boolean: Reading = { type: "boolean", value: integer, when: sql`${integer} IN (0, 1)` };
    return [{ type: "integer", value: integer }, ...BOOLEAN_TYPE.test(declared) ? [boolean] : []];
  }
  if (type === "decimal") return [{ type: scale ? "float" : "integer", value }];
  if (type === "float") return [{ type: "float", value, bits: 32 }];
  if (type === "double") return [{ type: "float", value, bits: 64 }];
  if (type === "time") {
    const isOfDay = sql`(${value} >= TIME '00:00:00' AND ${value} < TIME '24:00:00')`;
    return [{ type: "localtime", value, when: isOfDay }, { type: "duration", value }];
  }
  const calendar = CALENDAR_TYPES.get(type);
  if (!calendar) return [];
  // MySQL can store a month or day of zero, which is no date at all.
  const isReal = sql`coalesce(MONTH(${value}) > 0 AND DAYOFMONTH(${value}) > 0, FALSE)`;
  return [{ type: calendar, value, when: isReal }];
}

/** MySQL 8 and MariaDB. */
export const dialect: TableDialect = {
  syntax,
  describe,
  countWhere: (condition) => sql`count(CASE WHEN ${condition} THEN 1 END)`,
  timeDigits: 6,
  time: (type, text) => rawSql(`${type === "date" ? "DATE" : "TIMESTAMP"} '${text}'`),
  now: (type, offsetMinutes) =>
    rawSql(`(UTC_TIMESTAMP(6) + INTERVAL ${type === "datetime" ? 0 : offsetMinutes} MINUTE)`),
  regex: { start: "\\A", end: "\\z", codePoint: (hex) => `\\x{${hex}}` },
  matches: (text, regex) => sql`${text} REGEXP ${regex}`,
};
