import { narrow } from "../../project/hcl/operators.ts";
import type { Provider } from "../../sources/source.ts";
import { valueKey } from "../../values/compare.ts";
import { type JsonMap, toJson } from "../../values/json.ts";
import { show, type ShowOptions } from "../../values/show.ts";
import { escapeControls } from "../../values/text.ts";
import { epochNanos } from "../../values/time.ts";
import {
  Decimal,
  GraphNode,
  GraphPath,
  GraphRel,
  isMap,
  mapValues,
  TimeValue,
  type Value,
  type ValueMap,
} from "../../values/value.ts";

const UTC = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.(\d+))?(?:Z|\+00:00)?$/;

/**
 * A stored value as conditions and rules see it. A whole number is an integer, a timestamp is text
 * in UTC, a SQL JSON document is its text, and a node or relationship is its properties.
 */
export function cellOf(value: Value, provider: Provider): Value {
  if (typeof value !== "object" && typeof value !== "number") return value;
  return isDocument(value, provider) ? JSON.stringify(toJson(value)) : plain(value);
}

/** A cell as the text that `allowed`, `matches` and `unique` compare. */
export function textOf(cell: Value): string {
  if (typeof cell !== "object") return String(cell);
  return cell instanceof Decimal ? cell.text : JSON.stringify(toJson(cell));
}

/** A stored row with the values of {@linkcode cellOf}, fit to show. */
export function showRow(row: ValueMap, provider: Provider, options: ShowOptions): JsonMap {
  return Object.fromEntries(
    Object.entries(row).map(([name, value]) => {
      // A document is masked first, while its keys can still be told apart.
      const shown = show(plain(value), name, options);
      const asText = isDocument(value, provider) && typeof shown !== "string";
      return [escapeControls(name), asText ? JSON.stringify(shown) : shown];
    }),
  );
}

// A list of scalars may be a SQL array, and stays a list.
function isDocument(value: Value, provider: Provider): boolean {
  return provider !== "neo4j" && (isMap(value) || (Array.isArray(value) && value.some(isMap)));
}

function plain(value: Value): Value {
  if (typeof value === "number") return narrow(value);
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof Decimal) return plainDecimal(value);
  if (value instanceof TimeValue) return value.type.endsWith("datetime") ? utc(value) : value.text;
  if (Array.isArray(value)) return value.map(plain);
  if (value instanceof GraphPath) return plain(value.elements);
  if (value instanceof GraphNode || value instanceof GraphRel) return plain(value.properties);
  return isMap(value) ? mapValues(value, plain) : toJson(value) as string;
}

function plainDecimal(decimal: Decimal): Value {
  if (/^-?(?:0|[1-9]\d*)\.\d*[1-9]$/.test(decimal.text)) return decimal;
  const digits = valueKey(decimal);
  return /^-?\d+$/.test(digits) ? BigInt(digits) : new Decimal(digits);
}

function utc(time: TimeValue): string {
  const [, seconds, fraction = ""] = UTC.exec(time.text) ?? shifted(time) ?? [];
  if (!seconds) return time.text;
  const digits = fraction.padEnd(9, "0").replace(/(?:000)+$/, "");
  return `${seconds}${digits && "."}${digits}+00:00`;
}

function shifted(time: TimeValue): RegExpExecArray | null {
  const nanos = epochNanos(time) ?? 0n;
  const fraction = (nanos % 1_000_000_000n + 1_000_000_000n) % 1_000_000_000n;
  const whole: string | null = new Date(Number((nanos - fraction) / 1_000_000n)).toJSON();
  return UTC.exec(`${whole?.slice(0, -4)}${String(fraction).padStart(9, "0")}`);
}
