// In SQLite each value has its own type, whatever its column declares, and there is no type for
// booleans or times. As in its own functions, 0 and 1 are also booleans, and ISO 8601 text is also
// the time that it spells.

import type { Fetch } from "../../sources/sql/inspect.ts";
import { syntax } from "../../sources/sqlite/syntax.ts";
import type { Column, Reading, TableDialect, TableShape } from "../dialect.ts";
import { every, negated, rawSql, type Sql, sql } from "../sql.ts";

// A virtual table enforces nothing that it declares.
const COLUMNS = `
  SELECT c.name, c.type, c."notnull" AND t.type = 'table', c.pk AND t.type = 'table', t.type = 'view'
  FROM pragma_table_list($table) t, pragma_table_xinfo($table) c
  WHERE c.hidden <> 1 ORDER BY c.cid`;

// A key on an expression has no name there.
const UNIQUE_INDEXES = `
  SELECT i.name, c.name FROM pragma_index_list($table) i, pragma_index_info(i.name) c
  WHERE i."unique" AND NOT i.partial AND i.origin <> 'pk' ORDER BY i.name, c.seqno`;

type ColumnRow = [
  name: string,
  declared: string,
  isRequired: bigint,
  inKey: bigint,
  isView: bigint,
];

/** A column of such a type stores 14.00 as the integer 14, which must not fail `float`. */
const DECIMAL_TYPE = /^(NUMERIC|DECIMAL)/i;

async function describe(path: string[], fetch: Fetch): Promise<TableShape> {
  const params = { table: path.at(-1)! };
  const columns = (await fetch(COLUMNS, params)).rows as ColumnRow[];
  const indexed = (await fetch(UNIQUE_INDEXES, params)).rows as [string, string | null][];
  const primary = columns.filter(([, , , inKey]) => inKey).map(([name]) => name);
  const others = [...Map.groupBy(indexed, ([index]) => index).values()]
    .map((rows) => rows.map(([, column]) => column));
  return {
    columns: columns.map(columnOf),
    uniqueKeys: [primary, ...others]
      .filter((key) => key.length > 0 && !key.includes(null)) as string[][],
    mayBeView: columns.some((row) => row.at(-1)),
  };
}

function columnOf([name, declared, isRequired]: ColumnRow): Column {
  const stored = rawSql(syntax.quoteName(name));
  // The "+" keeps SQLite from converting what the column is compared with, as '7' to 7.
  const value = sql`+${stored} COLLATE BINARY`;
  const isStoredAs = (type: string): Sql => sql`typeof(${stored}) = '${rawSql(type)}'`;
  const isInteger = isStoredAs("integer");
  const isText = isStoredAs("text");
  const readings: Reading[] = [
    { type: "string", value, when: isText },
    { type: "integer", value, when: isInteger },
    { type: "float", value, when: isStoredAs("real"), bits: 64, infinity: sql`9e999` },
    ...DECIMAL_TYPE.test(declared) ? [{ type: "float" as const, value, when: isInteger }] : [],
    { type: "boolean", value, when: every(isInteger, sql`${value} IN (0, 1)`) },
    ...timeReadings(stored, isText),
  ];
  const typeName = sql`typeof(${stored})`;
  return { name, declared, isRequired: Boolean(isRequired), readings, identity: value, typeName };
}

function timeReadings(text: Sql, isText: Sql): Reading[] {
  const looksLike = (pattern: string): Sql => sql`${text} GLOB '${rawSql(pattern)}'`;
  const day = sql`substr(${text}, 1, 10)`;
  // Adding no days turns 02-30 into a day of March.
  const isRealDay = sql`date(${day}, '+0 days') IS ${day}`;
  const isDate = every(isText, looksLike("????-??-??"), isRealDay);
  const isDatetime = every(
    isText,
    looksLike("????-??-??[T ]??:??*"),
    // SQLite would pass over spaces and line breaks, and take 24:30 for a time.
    sql`substr(${text}, -1) > ' '`,
    negated(looksLike("???????????* *")),
    negated(looksLike("???????????24*")),
    // Parsing is the costly part, and most days are in every month.
    sql`(substr(${text}, 9, 2) <= '28' OR ${isRealDay})`,
    sql`julianday(${text}) IS NOT NULL`,
  );
  const isUtc = sql`substr(${text}, -1) IN ('Z', 'z')`;
  const isZoned = sql`(${isUtc} OR substr(${text}, -6) GLOB '[+-]??:??')`;
  const zoneLength = sql`iif(${isUtc}, 1, 6)`;
  const withoutZone = sql`substr(${text}, 1, length(${text}) - ${zoneLength})`;
  const value = sortable(text);
  return [
    { type: "date", value: day, when: isDate, stated: { day } },
    {
      type: "localdatetime",
      value,
      when: every(negated(isZoned), isDatetime),
      stated: { day, local: value },
    },
    {
      type: "datetime",
      value,
      when: every(isZoned, isDatetime),
      stated: { day, local: sortable(withoutZone) },
    },
  ];
}

// As `2024-01-31 09:00:00.000000000`, in UTC if it has a zone. SQLite would round the fraction to
// milliseconds, so any but JavaScript's usual one is taken out first and put back after.
function sortable(text: Sql): Sql {
  const afterPoint = sql`substr(${text}, 21)`;
  const zone = sql`ltrim(${afterPoint}, '0123456789')`;
  const fraction = sql`substr(${afterPoint}, 1, length(${afterPoint}) - length(${zone}))`;
  return sql`CASE
    WHEN ${text} NOT GLOB '*.*' THEN datetime(${text}) || '.000000000'
    WHEN ${text} GLOB '*.???Z' THEN strftime('%Y-%m-%d %H:%M:%f000000', ${text})
    ELSE datetime(substr(${text}, 1, 19) || ${zone}) || '.' || substr(${fraction} || '00000000', 1, 9)
    END`;
}

/** SQLite. Its `REGEXP` is JavaScript's, which the child process provides. */
export const dialect: TableDialect = {
  syntax,
  describe,
  countWhere: (condition) => sql`count(*) FILTER (WHERE ${condition})`,
  timeDigits: 9,
  time: (_, text) => rawSql(`'${text}'`),
  now(type, offsetMinutes) {
    const minutes = type === "datetime" ? 0 : offsetMinutes;
    return rawSql(`strftime('%Y-%m-%d %H:%M:%f999999', 'now', '${minutes} minutes')`);
  },
  regex: { start: "^", end: "$", codePoint: (hex) => `\\u{${hex}}` },
  matches: (text, regex) => sql`${text} REGEXP ${regex}`,
};
