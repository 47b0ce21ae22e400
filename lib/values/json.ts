import {
  Decimal,
  GraphNode,
  GraphPath,
  GraphRel,
  isMap,
  mapValues,
  Opaque,
  TimeValue,
  type Value,
} from "./value.ts";

/** A number that a JavaScript number would change: `1.0`, or an integer past 2^53. */
export interface RawNumber {
  readonly rawJSON: string;
}

/** JSON data. `JSON.stringify` writes each {@linkcode RawNumber} digit for digit. */
export type Json = null | boolean | number | string | RawNumber | Json[] | JsonMap;

/** A JSON object. */
export interface JsonMap {
  [key: string]: Json;
}

// TypeScript's library has no types yet for JSON's source text access.
const native = JSON as unknown as {
  rawJSON(text: string): RawNumber;
  isRawJSON(value: unknown): value is RawNumber;
  parse(text: string, reviver: (key: string, value: Json, at: { source: string }) => Json): Json;
};

/** Whether `value` is a {@linkcode RawNumber}. */
export const isRawNumber: (value: unknown) => value is RawNumber = native.isRawJSON;

/** Whether `value` is a JSON object. */
export function isJsonMap(value: unknown): value is JsonMap {
  return isMap(value) && !isRawNumber(value);
}

/** A float, which keeps a fraction when it is whole. NaN and the infinities become those words. */
export function float(value: number): Json {
  if (!Number.isFinite(value)) return String(value);
  const text = Object.is(value, -0) ? "-0" : String(value);
  return /[.e]/.test(text) ? value : native.rawJSON(`${text}.0`);
}

/** The number in a piece of JSON, or undefined if it holds something else. */
export function numberOf(json: Json | undefined): number | undefined {
  return typeof json === "number" ? json : isRawNumber(json) ? Number(json.rawJSON) : undefined;
}

/** A value as JSON, whole and unmasked. Stored data goes through `show()` instead. */
export function toJson(value: Value): Json {
  if (typeof value === "number") return float(value);
  if (typeof value === "bigint") {
    return Number.isSafeInteger(Number(value)) ? Number(value) : native.rawJSON(String(value));
  }
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(toJson);
  if (value instanceof Decimal) {
    return /^-?(0|[1-9]\d*)(\.\d+)?$/.test(value.text) ? native.rawJSON(value.text) : value.text;
  }
  if (value instanceof TimeValue || value instanceof Opaque) return value.text;
  if (value instanceof Uint8Array) return `0x${value.toHex()}`;
  if (value instanceof GraphNode) return { kind: "node", id: value.id, labels: value.labels };
  if (value instanceof GraphRel) return { kind: "rel", id: value.id, type: value.type };
  if (value instanceof GraphPath) return value.elements.map(toJson);
  return mapValues(value, toJson);
}

/** `JSON.parse` that keeps every number as it was written. */
export function parseJson(text: string): Json {
  return native.parse(text, (_, value, { source }) => {
    if (typeof value !== "number") return value;
    const exact = String(value) === source && Math.abs(value) <= Number.MAX_SAFE_INTEGER;
    return exact ? value : native.rawJSON(source);
  });
}

/** A copy for programs, in which a raw number is a `bigint` if it is an integer, else a `number`. */
export function toPlain<T>(json: T): T {
  if (isRawNumber(json)) {
    return (/^-?\d{2,}$/.test(json.rawJSON) ? BigInt(json.rawJSON) : Number(json.rawJSON)) as T;
  }
  if (Array.isArray(json)) return json.map(toPlain) as T;
  return isMap(json) ? mapValues(json, toPlain) as T : json;
}
