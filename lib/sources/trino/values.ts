import { isRawNumber, type Json, type JsonMap, numberOf } from "../../values/json.ts";
import { Decimal, mapValues, TimeValue, type Value } from "../../values/value.ts";
import { compactJson, jsonValue } from "../sql/values.ts";
import { dayInterval, isoDateTime, monthInterval, zonedDateTime } from "./times.ts";

/** A type as the protocol describes it, such as `array` with the type of its items. */
export interface TypeSignature {
  rawType: string;
  arguments: { value: unknown }[];
}

/** The argument of a `row` type. */
interface RowField {
  fieldName?: { name: string };
  typeSignature: TypeSignature;
}

/** Turns the JSON for a value into the value. */
export type Converter = (json: Json) => Value;

/** The same for one type, whose JSON has one shape and is not null. */
type TypedConverter = (json: never) => Value;

const integer = (json: Json): bigint => BigInt(isRawNumber(json) ? json.rawJSON : json as number);

// NaN and the infinities come as those words.
const float = (json: Json): number => numberOf(json) ?? Number(json);

const CONVERTERS: Record<string, TypedConverter> = {
  "boolean": (truth: boolean) => truth,
  "tinyint": integer,
  "smallint": integer,
  "integer": integer,
  "bigint": integer,
  "real": float,
  "double": float,
  "decimal": (digits: string) => new Decimal(digits),
  "varbinary": (base64: string) => Uint8Array.fromBase64(base64),
  "date": (text: string) => new TimeValue("date", isoDateTime(text)),
  "time": (text: string) => new TimeValue("localtime", text),
  "time with time zone": (text: string) => new TimeValue("time", text),
  "timestamp": (text: string) => new TimeValue("localdatetime", isoDateTime(text)),
  "timestamp with time zone": zonedDateTime,
  "interval year to month": monthInterval,
  "interval day to second": dayInterval,
};

/** Whether a type is `char(n)` or an array of it, whose text ends in spaces. */
export function isPadded({ rawType, arguments: [item] }: TypeSignature): boolean {
  return rawType === "array" ? isPadded(item.value as TypeSignature) : rawType === "char";
}

/** The converter for a type. */
export function converterOf(type: TypeSignature, jsonAsText = false): Converter {
  const convert = typedConverterOf(type, jsonAsText);
  return (json) => json === null ? null : convert(json as never);
}

function typedConverterOf(type: TypeSignature, jsonAsText: boolean): TypedConverter {
  const parts = type.arguments.map(({ value }) => value);
  switch (type.rawType) {
    case "json":
      return jsonAsText ? compactJson : jsonValue;
    case "array": {
      const convert = converterOf(parts[0] as TypeSignature, jsonAsText);
      return (items: Json[]) => items.map(convert);
    }
    case "map": {
      const convert = converterOf(parts[1] as TypeSignature, jsonAsText);
      return (entries: JsonMap) => mapValues(entries, convert);
    }
    case "row":
      return rowConverter(parts as RowField[], jsonAsText);
    default:
      return CONVERTERS[type.rawType.toLowerCase()] ?? otherValue;
  }
}

/** A row is a map by its fields' names, or a list if they have none. */
function rowConverter(fields: RowField[], jsonAsText: boolean): TypedConverter {
  const converters = fields.map(({ typeSignature }) => converterOf(typeSignature, jsonAsText));
  const toList = (items: Json[]): Value[] => converters.map((convert, at) => convert(items[at]));
  if (fields.every(({ fieldName }) => !fieldName)) return toList;
  const keys: string[] = [];
  for (const [at, { fieldName }] of fields.entries()) {
    let key = fieldName?.name ?? `field${at}`;
    // Two fields may have one name, and neither may be lost.
    while (keys.includes(key)) key += `_${at}`;
    keys.push(key);
  }
  return (items: Json[]) => Object.fromEntries(toList(items).map((it, at) => [keys[at], it]));
}

/** Text stays text, as a `varchar` or a `uuid` does. A plugin's type may come as any JSON. */
function otherValue(json: Json): Value {
  return typeof json === "string" ? json : jsonValue(JSON.stringify(json));
}
