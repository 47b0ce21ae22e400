// Offenders as lines of CSV or JSON, one at a time.
import type { ShownOffender } from "../results/outcome/offenders.ts";
import { isJsonMap, type Json, type JsonMap, numberOf } from "../values/json.ts";
import { escapeControls } from "../values/text.ts";

/** The formats of `graphcheck offenders`. */
export const EXPORT_FORMATS = ["csv", "jsonl"] as const;

/** Turns offenders into text. */
export interface OffenderWriter {
  /** An offender's line, after the header if it is the first. */
  next(offender: ShownOffender): string;
  /** What a listing with no offender consists of. */
  empty: string;
}

/** The columns that follow the key and the value. */
const LAST_COLUMNS = ["element_id", "masked", "cut", "other"];

/**
 * A spreadsheet runs a cell that starts with one of these signs, also in their full-width forms.
 * Where the separator of lists is ";", it starts a new cell there, whatever the quotes say.
 */
export const FORMULA_START: RegExp = /(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g;

/** A writer for one listing. */
export function offenderWriter(format: typeof EXPORT_FORMATS[number]): OffenderWriter {
  if (format === "jsonl") return { next: (offender) => `${JSON.stringify(offender)}\n`, empty: "" };
  // Later offenders are not known when the header is written. What fits no column goes in "other".
  let columns: string[] | undefined;
  return {
    next(offender) {
      const cells = cellsOf(offender);
      const header = columns ? "" : csvLine([...cells.keys(), ...LAST_COLUMNS]);
      columns ??= [...cells.keys()];
      const row = columns.map((column) => cells.get(column) ?? null);
      for (const column of columns) cells.delete(column);
      const { id, masked = [], cut = [] } = offender;
      const other = cells.size > 0 ? Object.fromEntries(cells) : null;
      return header + csvLine([...row, id, masked.join(" "), cut.join(" "), other]);
    },
    empty: csvLine(["value", ...LAST_COLUMNS]),
  };
}

// Such as `key.id`, `key.from.id` and `value`. The columns of a row are `value.NAME`.
function cellsOf({ kind, key, value, type }: ShownOffender): Map<string, Json> {
  const cells = new Map<string, Json>();
  const spread = (prefix: string, map: JsonMap): void => {
    for (const [name, item] of Object.entries(map)) {
      const isEnd = prefix === "key" && (name === "from" || name === "to");
      if (isEnd && isJsonMap(item)) spread(`key.${name}`, item);
      else cells.set(`${prefix}.${name}`, item);
    }
  };
  if (kind !== undefined) cells.set("difference", kind);
  spread("key", key);
  if (isJsonMap(value)) spread("value", value);
  else cells.set("value", value);
  if (type !== undefined) cells.set("type", type);
  return cells;
}

function csvLine(cells: Json[]): string {
  return `${cells.map(csvCell).join(",")}\n`;
}

function csvCell(json: Json): string {
  if (json === null) return "";
  // A negative number is no formula.
  if (numberOf(json) !== undefined) return JSON.stringify(json);
  const text = escapeControls(typeof json === "string" ? json : JSON.stringify(json));
  const inert = text.replace(FORMULA_START, "$1'");
  return /[",;]|^\s|\s$/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
