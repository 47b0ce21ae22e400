import type { Fetch } from "../../sources/sql/inspect.ts";
import { pathParameters } from "../../sources/sql/paths.ts";
import { entriesOf } from "../../sources/trino/catalog.ts";
import { syntax } from "../../sources/trino/syntax.ts";
import type {
  Column,
  FoundTable,
  Reading,
  ReadType,
  TableDialect,
  TableShape,
} from "../dialect.ts";
import { rawSql, type Sql, sql, TRUE } from "../sql.ts";

/** By the name of a type without its size, as `timestamp` of `timestamp(3)`. */
const PLAIN_TYPES = new Map<string, ReadType>([
  ["varchar", "string"],
  ["tinyint", "integer"],
  ["smallint", "integer"],
  ["integer", "integer"],
  ["bigint", "integer"],
  ["boolean", "boolean"],
  ["date", "date"],
  ["timestamp", "localdatetime"],
  ["time", "localtime"],
  ["time with time zone", "time"],
  ["interval year to month", "duration"],
  ["interval day to second", "duration"],
]);

/** The types that have no reading, and can be compared all the same. */
const COMPARABLE_TYPES = ["varbinary", "json", "ipaddress"];

const ASCII_END = 0x80;

/** A catalog, a schema and a table. */
const MAX_NAME_PARTS = 3;

type ColumnRow = [position: bigint, name: string, declared: string, ...path: string[]];

async function find(parts: string[], fetch: Fetch): Promise<FoundTable | undefined> {
  const rows = parts.length <= MAX_NAME_PARTS ? await readColumns(parts, fetch) : [];
  if (rows.length === 0) return undefined;
  const [[, , , ...path]] = rows;
  return { path, shape: shapeOf(rows) };
}

// DESCRIBE takes the server over twice as long.
async function readColumns(path: string[], fetch: Fetch): Promise<ColumnRow[]> {
  const query = `
    SELECT ordinal_position, column_name, data_type, table_catalog, table_schema, table_name
    FROM ${entriesOf(path, "columns")}`;
  const rows = (await fetch(query, pathParameters(path))).rows as ColumnRow[];
  return rows.sort(([a], [b]) => Number(a - b));
}

// Trino enforces no key, and a lake's files can be written past a NOT NULL.
function shapeOf(rows: ColumnRow[]): TableShape {
  return {
    columns: rows.map(([, name, declared]) => columnOf(name, declared)),
    uniqueKeys: [],
    mayBeView: true,
  };
}

function columnOf(name: string, declared: string): Column {
  const stored = rawSql(syntax.quoteName(name));
  const itemType = /^array\((.*)\)$/.exec(declared)?.[1];
  const readings = readingsOf(itemType ? rawSql("item") : stored, itemType ?? declared);
  const isComparable = readings.length > 0 || COMPARABLE_TYPES.includes(itemType ?? declared);
  const compared = itemType ? stored : readings[0]?.value ?? stored;
  return {
    name,
    declared,
    isRequired: false,
    readings: itemType ? [listOf(stored, readings)] : readings,
    identity: isComparable ? compared : undefined,
  };
}

function listOf(value: Sql, item: Reading[]): Reading {
  const everyItem = (test: (item: Reading[]) => Sql): Sql => {
    const ok = test(item);
    if (ok === TRUE) return TRUE;
    return sql`all_match(${value}, item -> item IS NULL OR coalesce(${ok}, FALSE))`;
  };
  return { type: "list", value, everyItem };
}

function readingsOf(value: Sql, declared: string): Reading[] {
  const type = declared.replace(/\([\d, ]+\)/, "");
  const plain = PLAIN_TYPES.get(type);
  if (plain) return [{ type: plain, value }];
  const float = { type: "float" as const, isNaN: sql`is_nan(${value})`, infinity: sql`infinity()` };
  switch (type) {
    case "char":
      return [{ type: "string", value: sql`rtrim(CAST(${value} AS varchar), ' ')` }];
    case "uuid":
      return [{ type: "string", value: sql`CAST(${value} AS varchar)` }];
    case "decimal":
      return [{ type: /, ?0\)$/.test(declared) ? "integer" : "float", value }];
    case "real":
      // Left as it is, an integer that it is compared with would be rounded to 32 bits.
      return [{ ...float, value: sql`CAST(${value} AS double)`, bits: 32 }];
    case "double":
      return [{ ...float, value, bits: 64 }];
    case "timestamp with time zone":
      // In a named zone, the time that comes back may be either of two instants.
      return [{ type: "datetime", value: sql`(${value} AT TIME ZONE 'UTC')` }];
    default:
      return [];
  }
}

/** Trino. Its sessions run in UTC. */
export const dialect: TableDialect = {
  syntax,
  describe: async (path, fetch) => shapeOf(await readColumns(path, fetch)),
  find,
  // A scan of a warehouse is slow, and often billed.
  maxRowsToRecount: 100_000,
  // Each split fills a page with rows that match before it hands over any.
  maxHeadRows: 100_000,
  comparesCertainly: true,
  countWhere: (condition) => sql`count_if(${condition})`,
  timeDigits: 9,
  time(type, text) {
    if (type === "date") return rawSql(`DATE '${text}'`);
    // A literal's digits are its precision, to which each value would be widened.
    const short = text.replace(/\.?0*$/, "");
    return rawSql(`TIMESTAMP '${short}${type === "datetime" ? " UTC" : ""}'`);
  },
  now(type, offsetMinutes) {
    if (type === "datetime") return sql`current_timestamp(6)`;
    return rawSql(`(localtimestamp(6) + INTERVAL '${offsetMinutes}' MINUTE)`);
  },
  // What both of its engines, Joni and RE2/J, read alike.
  regex: {
    start: "\\A",
    end: "\\z",
    codePoint(hex) {
      const point = parseInt(hex, 16);
      return point < ASCII_END ? `\\x${hex.padStart(2, "0")}` : String.fromCodePoint(point);
    },
    maxRepeats: 1000,
  },
  matches: (text, regex) => sql`regexp_like(${text}, ${regex})`,
};
