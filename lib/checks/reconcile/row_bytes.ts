import type { Cell } from "../../values/cell.ts";

const QUOTE = 34;
const BACKSLASH = 92;
const COMMA = 44;
const OPEN = 91;
const CLOSE = 93;
const SPACE = 32;
const LAST_ASCII = 126;

/** The longest JSON of a number, a boolean or null. */
const SCALAR_BYTES = 32;

/**
 * Writes the UTF-8 of `JSON.stringify(row)` without making that text, and gives its length. It
 * gives 0 for a row that may not fit, or that holds more than scalars and plain ASCII text.
 */
export function writePlainRow(row: readonly Cell[], bytes: Uint8Array): number {
  let end = 0;
  for (const cell of row) {
    const isText = typeof cell === "string";
    if (!isText && cell !== null && typeof cell === "object") return 0;
    if (end + SCALAR_BYTES + (isText ? cell.length : 0) > bytes.length) return 0;
    bytes[end] = end === 0 ? OPEN : COMMA;
    end++;
    if (isText) bytes[end++] = QUOTE;
    const text = isText ? cell : String(cell);
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code < SPACE || code > LAST_ASCII || code === QUOTE || code === BACKSLASH) return 0;
      bytes[end++] = code;
    }
    if (isText) bytes[end++] = QUOTE;
  }
  if (end > 0) bytes[end++] = CLOSE;
  return end;
}
