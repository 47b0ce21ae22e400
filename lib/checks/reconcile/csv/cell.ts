import { parse as parseArray } from "postgres-array";
import { Decimal, type Value } from "../../../values/value.ts";
import { jsonValueIn } from "../../../sources/sql/values.ts";
import { type CellKind, itemKindOf, type SimpleKind } from "../kinds.ts";
import { Ambiguous, type Conventions } from "./conventions.ts";
import type { ImportName } from "./import_name.ts";
import { readNumber } from "./number.ts";
import { readTime } from "./time.ts";

/** What is known of a cell's column and file. */
export interface CellContext {
  conventions: Conventions;
  declared?: ImportName;
}

/** A value, or why the cell reads in two ways. */
export type CellReading = Value | Ambiguous;

/** A cell as a value of one kind. What is not of that kind stays text, or is null if blank. */
export function readCell(cell: string | null, kind: CellKind, context: CellContext): CellReading {
  if (cell === null || kind === "text" || kind === "null") return cell;
  const itemKind = itemKindOf(kind);
  if (itemKind) return readList(cell, itemKind, context);
  const text = cell.trim();
  return text === "" ? null : readAs(text, kind as SimpleKind, context) ?? cell;
}

function readAs(text: string, kind: SimpleKind, context: CellContext): CellReading | undefined {
  const { conventions, declared } = context;
  switch (kind) {
    case "null":
    case "text":
      return text;
    case "number":
      return readNumber(text, conventions, declared);
    case "float":
      return asFloat(readNumber(text, conventions, declared), context);
    case "boolean":
      if (/^(true|t|yes|y|1)$/i.test(text)) return true;
      return /^(false|f|no|n|0)$/i.test(text) ? false : text;
    case "bytes":
      return /^[0\\]x([\da-f]{2})*$/i.test(text) ? Uint8Array.fromHex(text.slice(2)) : undefined;
    case "map":
      return jsonValueIn(text);
    default:
      return readTime(text, kind, conventions, declared?.timezone);
  }
}

/** The float that loading a number gives. The import tool keeps a `float[]` in 32 bits. */
function asFloat(number: CellReading | undefined, context: CellContext): CellReading | undefined {
  if (typeof number !== "bigint" && !(number instanceof Decimal)) return number;
  const float = Number(number instanceof Decimal ? number.text : number);
  const { declared } = context;
  return declared?.type === "float" && declared.isArray ? Math.fround(float) : float;
}

/** A list written as JSON, as PostgreSQL's `{a,b}`, or as the import tool's `a;b`. */
function readList(cell: string, kind: SimpleKind, context: CellContext): CellReading {
  const isDeclared = context.declared?.isArray;
  const text = cell.trim();
  if (text === "") return null;
  const items = (isDeclared ? undefined : bracketedItems(text)) ?? cell.split(";");
  let unsure: Ambiguous | undefined;
  const read = (item: Value): Value => {
    if (Array.isArray(item)) return item.map(read);
    let reading: CellReading = item;
    if (typeof item === "string") reading = readCell(item, kind, context);
    else if (kind === "float") reading = asFloat(item, context) ?? null;
    if (!(reading instanceof Ambiguous)) return reading;
    unsure = reading;
    return null;
  };
  const list = items.map(read);
  return unsure ?? list;
}

function bracketedItems(text: string): Value[] | undefined {
  if (text.startsWith("[")) return jsonValueIn(text) as Value[] | undefined;
  if (!text.startsWith("{") || !text.endsWith("}")) return undefined;
  try {
    return parseArray(text);
  } catch {
    return undefined;
  }
}
