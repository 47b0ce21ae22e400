import { valueKey } from "../../values/compare.ts";
import { isJsonMap, isRawNumber, type Json, parseJson, toJson } from "../../values/json.ts";
import { Decimal, mapValues, TimeValue, type Value } from "../../values/value.ts";

/** The text of a JSON column as lists, maps and numbers with every digit. */
export function jsonValue(text: string): Value {
  return fromJson(parseJson(text));
}

/** {@linkcode jsonValue} for text that may not be JSON, which gives undefined. */
export function jsonValueIn(text: string): Value | undefined {
  try {
    return jsonValue(text);
  } catch {
    return undefined;
  }
}

/** The text of a JSON column without its spaces. */
export function compactJson(text: string): string {
  return JSON.stringify(parseJson(text));
}

function fromJson(json: Json): Value {
  if (typeof json === "number") return jsonNumber(String(json));
  if (isRawNumber(json)) return jsonNumber(json.rawJSON);
  if (Array.isArray(json)) return json.map(fromJson);
  return isJsonMap(json) ? mapValues(json, fromJson) : json;
}

function jsonNumber(text: string): Value {
  if (/^-?\d+$/.test(text)) return BigInt(text);
  const exact = new Decimal(text);
  return valueKey(Number(text)) === valueKey(exact) ? Number(text) : exact;
}

/** A parameter as text. A list or map is JSON, and a time loses the zone name after its offset. */
export function parameterText(value: Value): string {
  if (value instanceof TimeValue) return value.text.replace(/\[.*/, "");
  const json = toJson(value);
  return typeof json === "string" ? json : JSON.stringify(json);
}
