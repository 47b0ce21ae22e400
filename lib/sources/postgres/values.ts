import { parse as parseArray } from "postgres-array";
import { Decimal, Opaque, type TimeType, TimeValue, type Value } from "../../values/value.ts";
import { parameterText } from "../sql/values.ts";

/** Turns the server's text for a value into the value. */
export type Parser = (text: string) => Value;

const asText: Parser = (text) => text;

/** By the object id of the type, which is fixed for built-in types. The rest stay text. */
const PARSERS: Record<number, Parser> = {
  16: (text) => text === "t", // bool
  17: (text) => Uint8Array.fromHex(text.slice(2)), // bytea
  20: BigInt, // int8
  21: BigInt, // int2
  23: BigInt, // int4
  26: BigInt, // oid
  700: Number, // float4
  701: Number, // float8
  1082: (text) => calendar("date", text),
  1083: (text) => new TimeValue("localtime", text),
  1114: (text) => calendar("localdatetime", text),
  1184: (text) => calendar("datetime", text),
  1186: (text) => text[0] === "P" ? new TimeValue("duration", text) : new Opaque("duration", text),
  1266: (text) => new TimeValue("time", withMinutes(text)),
  1700: (text) => /[NI]/.test(text) ? Number(text) : new Decimal(text), // numeric, which may be NaN
};

/** `char(n)` and arrays of it. */
export const PADDED_TYPES = [1042, 1014];

/** json and jsonb. */
const JSON_TYPES = [114, 3802];

/** One list of each array type with the type of its items, as {@linkcode parserOf} needs them. */
export const ARRAY_TYPES = `
  SELECT pg_catalog.json_agg(
    ARRAY[typarray, CASE typtype WHEN 'd' THEN typbasetype ELSE oid END]::bigint[])
  FROM pg_catalog.pg_type WHERE typarray <> 0 AND typtype <> 'c' AND typdelim = ','`;

/** The parser for a type. `json` is the one for JSON. */
export function parserOf(
  type: number,
  itemTypes: ReadonlyMap<number, number>,
  json: Parser,
): Parser {
  if (JSON_TYPES.includes(type)) return json;
  const itemType = itemTypes.get(type);
  if (itemType === undefined) return PARSERS[type] ?? asText;
  const parseItem = parserOf(itemType, itemTypes, json);
  return (text) => parseArray(text, parseItem);
}

function calendar(type: TimeType, text: string): Value {
  // A time in the years 1 to 9999 whose offset has no minutes, which is most of them.
  if (type === "datetime" && text[4] === "-" && text[text.length - 3] === "+") {
    return new TimeValue(type, `${text.slice(0, 10)}T${text.slice(11)}:00`);
  }
  if (text.endsWith("infinity")) return new Opaque(type, text);
  const iso = (text[4] === "-" && !text.endsWith("BC") ? text : withIsoYear(text))
    .replace(" ", "T");
  return new TimeValue(type, type === "datetime" ? withMinutes(iso) : iso);
}

// ISO 8601 has a year 0, which is 1 BC, and signs every year outside 0 to 9999.
function withIsoYear(text: string): string {
  const year = text.endsWith("BC") ? 1 - parseInt(text) : parseInt(text);
  const digits = String(Math.abs(year)).padStart(year ? 6 : 4, "0");
  const sign = year > 0 ? "+" : "-";
  return text.replace(" BC", "").replace(/^\d+/, year === 0 ? digits : sign + digits);
}

function withMinutes(zoned: string): string {
  return zoned.at(-3) === ":" ? zoned : `${zoned}:00`;
}

const TIME_TYPES: Record<TimeType, string> = {
  date: "date",
  datetime: "timestamptz",
  localdatetime: "timestamp",
  time: "timetz",
  localtime: "time",
  duration: "interval",
};

/** A placeholder with the type that the same value would have as a literal. */
export function placeholder(position: number, value: Value): string {
  const type = typeOf(value);
  return type ? `($${position}::${type})` : `$${position}`;
}

// Text, null, lists and maps are left for the server to type from where they stand.
function typeOf(value: Value): string | undefined {
  if (typeof value === "boolean") return "boolean";
  if (typeof value === "number") return Number.isFinite(value) ? "numeric" : "float8";
  if (typeof value === "bigint") {
    if (BigInt.asIntN(32, value) === value) return "integer";
    return BigInt.asIntN(64, value) === value ? "bigint" : "numeric";
  }
  return value instanceof TimeValue ? TIME_TYPES[value.type] : undefined;
}

/** A parameter as the driver takes it. A list becomes an array. */
export function toPostgres(value: Value): unknown {
  if (value === null || value instanceof Uint8Array) return value;
  return Array.isArray(value) ? value.map(toPostgres) : parameterText(value);
}
