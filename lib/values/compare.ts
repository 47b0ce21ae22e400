import { epochNanos } from "./time.ts";
import { Decimal, GraphNode, GraphPath, GraphRel, Opaque, TimeValue, type Value } from "./value.ts";

/**
 * Text that is the same for two values exactly when they are equal: `1` equals `1.0` and the decimal
 * `1.00`, zoned times are instants, maps have no order, and nodes are their element ids.
 */
export function valueKey(value: Value): string {
  switch (typeof value) {
    case "string":
      return `s${value.length}:${value}`;
    case "bigint":
    case "boolean":
      return String(value);
    case "number":
      if (Number.isInteger(value)) return String(BigInt(value));
      return Number.isFinite(value) ? plainDigits(String(value)) : String(value);
  }
  if (value === null) return "null";
  if (Array.isArray(value)) return `[${value.map(valueKey).join()}]`;
  if (value instanceof Decimal) return plainDigits(value.text);
  if (value instanceof TimeValue) return `${value.type}(${epochNanos(value) ?? value.text})`;
  if (value instanceof Opaque) return `${value.type}(${valueKey(value.text)})`;
  if (value instanceof Uint8Array) return `bytes(${value.toHex()})`;
  if (value instanceof GraphNode) return `node(${value.id})`;
  if (value instanceof GraphRel) return `rel(${value.id})`;
  if (value instanceof GraphPath) return `path${valueKey(value.elements)}`;
  const entries = Object.keys(value).sort().map((key) => valueKey(key) + valueKey(value[key]));
  return `{${entries.join()}}`;
}

/** A decimal number with no exponent and no spare zeros. */
function plainDigits(text: string): string {
  const parts = /^([+-]?)(\d*)\.?(\d*)(?:e([+-]?\d{1,5}))?$/i.exec(text);
  if (!parts) return text;
  const [, sign, whole, fraction, exponent = "0"] = parts;
  const point = whole.length + +exponent;
  const digits = "0".repeat(Math.max(0, -point)) + (whole + fraction).padEnd(point, "0");
  const before = digits.slice(0, Math.max(0, point)).replace(/^0+/, "") || "0";
  const after = digits.slice(Math.max(0, point)).replace(/(?<!0)0+$/, "");
  const plain = after ? `${before}.${after}` : before;
  return sign === "-" && plain !== "0" ? `-${plain}` : plain;
}

/** Orders text by code point, as the stored formats require; `sort()` orders by UTF-16 unit. */
export function byCodePoint(a: string, b: string): number {
  for (let i = 0; i < a.length && i < b.length; i++) {
    if (a[i] !== b[i]) return a.codePointAt(i)! - b.codePointAt(i)!;
  }
  return a.length - b.length;
}
