import { syntax } from "../../sources/postgres/syntax.ts";
import type { Fetch } from "../../sources/sql/inspect.ts";
import type {
  Column,
  FoundTable,
  Reading,
  ReadType,
  TableDialect,
  TableShape,
} from "../dialect.ts";
import { rawSql, type Sql, sql, TRUE, unlessTrue } from "../sql.ts";

// An index does not cover the rows of tables that inherit, though a query reads them.
const UNIQUE_KEYS = `
  SELECT pg_catalog.json_agg(ARRAY(
      SELECT attname::text FROM pg_catalog.pg_attribute
      WHERE attrelid = c.oid AND attnum = ANY (indkey[0:indnkeyatts - 1]) ORDER BY attnum)
    ORDER BY indisprimary DESC, indexrelid)
  FROM pg_catalog.pg_index JOIN pg_catalog.pg_class c ON c.oid = indrelid
  WHERE c.oid = pg_catalog.to_regclass($name) AND indisunique AND indisvalid
    AND indpred IS NULL AND indexprs IS NULL AND (c.relkind = 'p' OR NOT c.relhassubclass)`;

// A domain is followed to its base type, and an array to that of its items. NOT NULL is trusted
// only on a plain table: a child or a foreign table may lack it, and it may be NOT VALID.
const COLUMNS = `
  WITH RECURSIVE typed AS (
    SELECT attnum, atttypid AS type, atttypmod AS modifier, false AS is_list
    FROM pg_catalog.pg_attribute
    WHERE attrelid = pg_catalog.to_regclass($name) AND attnum > 0 AND NOT attisdropped
    UNION ALL
    SELECT attnum, CASE typtype WHEN 'd' THEN typbasetype ELSE typelem END,
      greatest(modifier, typtypmod), is_list OR typtype <> 'd'
    FROM typed JOIN pg_catalog.pg_type t ON t.oid = type WHERE typtype = 'd' OR typcategory = 'A'
  )
  SELECT a.attname, pg_catalog.format_type(a.atttypid, a.atttypmod),
    CASE t.typtype WHEN 'e' THEN 'enum' ELSE t.typname END, modifier, is_list,
    a.attnotnull AND c.relkind = 'r' AND NOT c.relhassubclass AND NOT EXISTS (
      SELECT FROM pg_catalog.pg_constraint
      WHERE conrelid = c.oid AND contype = 'n' AND NOT convalidated),
    current_setting('server_encoding') = 'UTF8', c.relkind IN ('v', 'm'), (${UNIQUE_KEYS}),
    n.nspname, c.relname
  FROM typed JOIN pg_catalog.pg_type t ON t.oid = type
    JOIN pg_catalog.pg_class c ON c.oid = pg_catalog.to_regclass($name)
    JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
    JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid AND a.attnum = typed.attnum
  WHERE t.typtype <> 'd' AND t.typcategory <> 'A' AND c.relkind IN ('r', 'p', 'v', 'm', 'f')
  ORDER BY a.attnum`;

type ColumnRow = [
  name: string,
  declared: string,
  baseType: string,
  modifier: bigint,
  isList: boolean,
  isRequired: boolean,
  isUnicode: boolean,
  isView: boolean,
  uniqueKeys: string[][] | null,
  schema: string,
  table: string,
];

/** A schema and a table. */
const MAX_NAME_PARTS = 2;

const TEXT_TYPES = ["text", "varchar", "bpchar", "char", "name", "citext", "uuid", "enum"];

/** The types whose own `=` may ignore letter case or accents, or takes a month for 30 days. */
const LENIENT_TYPES = ["text", "varchar", "bpchar", "name", "citext", "interval"];

/** The types that have no reading, and can be compared all the same. */
const COMPARABLE_TYPES = ["bytea", "jsonb", "inet", "cidr", "macaddr", "money", "bit", "varbit"];

const PLAIN_TYPES = new Map<string, ReadType>([
  ["int2", "integer"],
  ["int4", "integer"],
  ["int8", "integer"],
  ["bool", "boolean"],
  ["date", "date"],
  ["timestamp", "localdatetime"],
  ["timestamptz", "datetime"],
  ["time", "localtime"],
  ["point", "point"],
]);

/** The modifier of a `numeric`, less this header, has the scale in its low 11 bits, with a sign. */
const MODIFIER_HEADER = 4n;
const SCALE_BITS = 11;

async function find(parts: string[], fetch: Fetch): Promise<FoundTable | undefined> {
  if (parts.length > MAX_NAME_PARTS || parts.includes("")) return undefined;
  const rows = await readColumns(parts, fetch);
  const path = (rows[0]?.slice(-MAX_NAME_PARTS) ?? []) as string[];
  // The server cuts a long name short, and might find another table by it.
  const isExact = path.slice(-parts.length).join(".") === parts.join(".");
  return isExact ? { path, shape: shapeOf(rows) } : undefined;
}

async function readColumns(path: string[], fetch: Fetch): Promise<ColumnRow[]> {
  const params = { name: path.map(syntax.quoteName).join(".") };
  return (await fetch(COLUMNS, params)).rows as ColumnRow[];
}

function shapeOf(rows: ColumnRow[]): TableShape {
  // Every row ends in what holds of the whole table.
  const [, , , , , , , isView, uniqueKeys] = rows[0] ?? [];
  return { columns: rows.map(columnOf), uniqueKeys: uniqueKeys ?? [], mayBeView: isView ?? false };
}

function columnOf(
  [name, declared, type, modifier, isList, isRequired, isUnicode]: ColumnRow,
): Column {
  const stored = rawSql(syntax.quoteName(name));
  const readings = readingsOf(isList ? rawSql("item") : stored, type, modifier)
    .map((it) => it.type === "string" ? { ...it, isNotUnicode: !isUnicode } : it);
  const isComparable = COMPARABLE_TYPES.includes(type) || (readings.length > 0 && type !== "point");
  const exact = LENIENT_TYPES.includes(type)
    ? sql`${stored}::text${rawSql(isList ? "[]" : "")} COLLATE "C"`
    : stored;
  return {
    name,
    declared,
    isRequired,
    readings: isList ? [listOf(stored, readings)] : readings,
    identity: isComparable ? exact : undefined,
  };
}

function listOf(value: Sql, item: Reading[]): Reading {
  const everyItem = (test: (item: Reading[]) => Sql): Sql => {
    const ok = test(item);
    if (ok === TRUE) return TRUE;
    const isBad = sql`item IS NOT NULL AND ${unlessTrue(ok)}`;
    return sql`NOT EXISTS (SELECT FROM (SELECT unnest(${value})) AS items(item) WHERE ${isBad})`;
  };
  return { type: "list", value, everyItem };
}

function readingsOf(value: Sql, type: string, modifier: bigint): Reading[] {
  // The cast drops the padding of a `char(n)`, and the "C" collation compares bytes.
  if (TEXT_TYPES.includes(type)) {
    return [{ type: "string", value: sql`${value}::text COLLATE "C"` }];
  }
  // Its own `=` tells one instant in two zones apart.
  if (type === "timetz") return [{ type: "time", value: sql`(${value} AT TIME ZONE 'UTC')` }];
  if (type === "interval") return [{ type: "duration", value: sql`${value}::text COLLATE "C"` }];
  const plain = PLAIN_TYPES.get(type);
  if (plain) return [{ type: plain, value }];
  const number = { value, isNaN: sql`${value} = 'NaN'`, infinity: sql`'Infinity'::float8` };
  if (type === "float4") return [{ ...number, type: "float", bits: 32 }];
  if (type === "float8") return [{ ...number, type: "float", bits: 64 }];
  if (type !== "numeric") return [];
  const hasFraction = modifier >= 0n && BigInt.asIntN(SCALE_BITS, modifier - MODIFIER_HEADER) > 0n;
  if (hasFraction) return [{ ...number, type: "float" }];
  return [
    { ...number, type: "integer", when: sql`scale(${value}) IS NOT DISTINCT FROM 0` },
    { ...number, type: "float", when: sql`scale(${value}) IS DISTINCT FROM 0` },
  ];
}

// Compiling a query takes longer than it saves until a table has tens of millions of rows.
const COMMON_SETTINGS = { jit_above_cost: 2_000_000 };

const SETTINGS: TableDialect["settings"] = {
  pass: COMMON_SETTINGS,
  // With a group for nearly every row, a hash table spills, and workers only pass all rows on.
  grouping: { ...COMMON_SETTINGS, enable_hashagg: "off", max_parallel_workers_per_gather: 0 },
  // The grouping has one process and takes longest, so the pass leaves it a core.
  passBesideGrouping: { ...COMMON_SETTINGS, parallel_leader_participation: "off" },
  // The planner cannot know how few rows match, and would expect one process to find them soon.
  search: { ...COMMON_SETTINGS, parallel_setup_cost: 0, parallel_tuple_cost: 0 },
  // A scan would start where the last one stopped, and list other offenders in each run.
  other: { ...COMMON_SETTINGS, synchronize_seqscans: "off" },
};

/** PostgreSQL. */
export const dialect: TableDialect = {
  syntax,
  describe: async (path, fetch) => shapeOf(await readColumns(path, fetch)),
  find,
  settings: SETTINGS,
  comparesCertainly: true,
  countWhere: (condition) => sql`count(*) FILTER (WHERE ${condition})`,
  timeDigits: 6,
  time(type, text) {
    if (type === "datetime") return rawSql(`TIMESTAMPTZ '${text}+00'`);
    return rawSql(`${type === "date" ? "DATE" : "TIMESTAMP"} '${text}'`);
  },
  now(type, offsetMinutes) {
    if (type === "datetime") return sql`statement_timestamp()`;
    const offset = rawSql(`INTERVAL '${offsetMinutes} minutes'`);
    return sql`(statement_timestamp() AT TIME ZONE 'UTC' + ${offset})`;
  },
  regex: {
    start: "^",
    end: "$",
    codePoint: (hex) =>
      hex.length > 4 ? `\\U${hex.padStart(8, "0")}` : `\\u${hex.padStart(4, "0")}`,
    maxRepeats: 255,
  },
  matches: (text, regex) => sql`${text} ~ ${regex}`,
};
