import { isUtf8 } from "node:buffer";
import { createReadStream, readFileSync } from "node:fs";
import { fail, messageOf } from "../../../values/problem.ts";
import { escapeControls, quote } from "../../../values/text.ts";
import { type CsvRecord, recordAt, type Syntax } from "./syntax.ts";

/** A CSV file: where it is, what messages call it, and what the check says about it. */
export interface CsvFile {
  path: string;
  name: string;
  /** The cell texts that mean null. */
  nulls?: readonly string[];
  /** The names of its columns, if it has no header. */
  columns?: readonly string[];
}

/** Takes a record and the line on which it starts. Returning `true` stops the reading. */
export type RecordSink = (record: CsvRecord, line: number) => boolean | void;

/** The longest record. An open quote would otherwise swallow a file of any size. */
const MAX_RECORD_LENGTH = 16 * 1024 * 1024;

const CHUNK_BYTES = 256 * 1024;

/** How Excel's "Unicode Text" and PowerShell's exports start. */
const UTF16_MARK = [0xff, 0xfe];

/** Refuses a file for what stands on one of its lines. */
export function refuse(file: CsvFile, line: number, cause: string, fix: string): never {
  fail("csv.invalid", `Cannot read ${quote(file.name)}, line ${line}: ${cause}`, fix);
}

/** Streams the records of a file. If a quote is never closed, it stops and gives that line. */
export async function readRecords(
  file: CsvFile,
  syntax: Syntax,
  signal: AbortSignal,
  sink: RecordSink,
): Promise<{ openQuoteLine?: number }> {
  const checkEncoding = encodingCheck(file);
  let line = 1;
  let text = "";
  for await (const chunk of textOf(file)) {
    signal.throwIfAborted();
    text += chunk;
    const isSuspect = text.includes("\ufffd");
    let at = 0;
    while (true) {
      const record = recordAt(text, at, syntax);
      if (!record) break;
      if (isSuspect && text.slice(at, record.end).includes("\ufffd")) checkEncoding(line);
      if (sink(record, line) === true) return {};
      line += 1 + record.innerLines;
      at = record.end;
    }
    text = text.slice(at);
    if (text.length > MAX_RECORD_LENGTH) break;
  }
  return text === "" ? {} : { openQuoteLine: line };
}

/** Whether a field has nothing but white space. */
export function isBlankField(field: string): boolean {
  return field.trim() === "";
}

/** The text of a file in pieces, and then a line end, which the file itself may lack. */
async function* textOf(file: CsvFile): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  try {
    for await (const bytes of createReadStream(file.path, { highWaterMark: CHUNK_BYTES })) {
      const isUtf16 = UTF16_MARK.every((byte, at) => bytes[at] === byte);
      decoder ??= new TextDecoder(isUtf16 ? "utf-16le" : "utf-8");
      yield decoder.decode(bytes, { stream: true });
    }
  } catch (error) {
    fail(
      "csv.unreadable",
      `Cannot read ${quote(file.name)}: ${escapeControls(messageOf(error))}`,
      "Check that it exists and that you may read it. Its path starts at the project's root.",
    );
  }
  yield `${decoder?.decode() ?? ""}\n`;
}

// Bytes that are not UTF-8 decode to a mark that a valid file may hold too.
function encodingCheck(file: CsvFile): (line: number) => void {
  let valid = false;
  return (line) => {
    valid ||= isUtf8(readFileSync(file.path));
    if (!valid) refuse(file, line, "it is not UTF-8 text", "Save it with the UTF-8 encoding.");
  };
}
