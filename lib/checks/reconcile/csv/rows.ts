import { plural } from "../../../values/text.ts";
import type { Header } from "./header.ts";
import type { Quoting } from "./quoting.ts";
import { type CsvFile, isBlankField, readRecords, refuse } from "./records.ts";
import type { CsvRecord } from "./syntax.ts";

/** Streams the wanted cells of each row below the header, as text or null. A ragged row is refused. */
export async function readRows(
  file: CsvFile,
  header: Header,
  { syntax, tellsEmptyText, quotedNulls }: Quoting,
  signal: AbortSignal,
  sink: (cells: (string | null)[], line: number) => void,
): Promise<void> {
  const { names, positions } = header;
  const nulls = file.nulls ?? [];
  // A spreadsheet pads the header with empty cells as far as any column was ever used.
  const least = names.findLastIndex((name) => name !== "") + 1;

  function cellAt({ fields, quoted }: CsvRecord, at: number): string | null {
    const text = fields[at];
    if (text === "" && !(quoted[at] && tellsEmptyText)) return null;
    const isNull = quoted[at] ? quotedNulls.has(text) : nulls.includes(text);
    return isNull ? null : text;
  }

  await readRecords(file, syntax, signal, (record, line) => {
    const { fields, quoted } = record;
    if (line <= header.line) return;
    if (fields.every(isBlankField) && !(tellsEmptyText && quoted.includes(true))) return;
    const spills = fields.length > names.length && !fields.slice(names.length).every(isBlankField);
    if (fields.length < least || spills) {
      const namer = file.columns ? '"columns"' : "the header";
      refuse(
        file,
        line,
        `it has ${plural(fields.length, "field")} where ${namer} has ${names.length}`,
        "Give it one field for each column, quoting any that holds the delimiter, or remove it.",
      );
    }
    sink(positions.map((at) => cellAt(record, at)), line);
  });
}
