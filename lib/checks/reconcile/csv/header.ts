import { nearest, quote } from "../../../values/text.ts";
import { importName } from "./import_name.ts";
import { type CsvFile, isBlankField, readRecords, refuse } from "./records.ts";

/** A file's header, and how its fields are set apart. */
export interface Header {
  /** For a file that has none, the line before its first row. */
  line: number;
  names: string[];
  delimiter: string;
  /** Whether a space follows each delimiter, as in a file that was typed. */
  spaced: boolean;
  /** Where each of the wanted columns is. */
  positions: number[];
}

const DELIMITERS = [",", ";", "\t", "|"];

/** How many records may stand above the header, such as a title or Excel's `sep=;`. */
const PREAMBLE = 20;

/** Finds the first line that names every wanted column, and with it the delimiter. */
export async function findHeader(
  file: CsvFile,
  wanted: readonly string[],
  signal: AbortSignal,
): Promise<Header> {
  const candidates: Header[] = [];
  for (const delimiter of DELIMITERS) {
    let records = 0;
    await readRecords(file, { delimiter }, signal, ({ fields }, line) => {
      if (fields.every(isBlankField)) return;
      const spaced = fields.length > 1 && fields.slice(1).every((name) => name.startsWith(" "));
      const names = fields.map((name) => name.trim().replace(/^"(.*)"$/, "$1"));
      const positions = positionsOf(wanted, names);
      candidates.push({ line, names, delimiter, spaced, positions });
      records++;
      return file.columns !== undefined || !positions.includes(-1) || records > PREAMBLE;
    });
  }
  if (file.columns) return givenHeader(file, file.columns, wanted, candidates);
  const found = ({ positions }: Header): number => positions.filter((at) => at >= 0).length;
  const [best] = candidates.sort((a, b) => found(b) - found(a) || a.line - b.line);
  if (!best) refuse(file, 1, "it has no header", "Start it with a line that names its columns.");
  wanted.forEach((name) => checkColumn(file, best, name));
  return best;
}

/** The header that `columns` stands for, given the first record as each delimiter reads it. */
function givenHeader(
  file: CsvFile,
  columns: readonly string[],
  wanted: readonly string[],
  firstRecords: Header[],
): Header {
  const first = firstRecords.find(({ names }) => names.length === columns.length) ??
    firstRecords.toSorted((a, b) => b.names.length - a.names.length).at(0);
  const { line = 1, delimiter = ",", spaced = false } = first ?? {};
  const isHeader = first && positionsOf(columns, first.names).every((at, place) => at === place);
  const names = [...columns];
  const header = { line, names, delimiter, spaced, positions: positionsOf(wanted, names) };
  wanted.forEach((name) => checkColumn(file, header, name));
  return isHeader ? header : { ...header, line: line - 1 };
}

function positionsOf(wanted: readonly string[], names: string[]): number[] {
  return wanted.map((name) => matches(name, names)[0] ?? -1);
}

/** Ways to compare two names, strictest first. */
const SPELLINGS = [
  (name: string) => name,
  (name: string) => name.normalize().toLowerCase(),
  (name: string) => name.normalize().toLowerCase().replace(/[\s_-]/g, ""),
];

/** The positions of the names that are closest in spelling to `wanted`. */
function matches(wanted: string, names: string[]): number[] {
  for (const namesOf of [(heading: string) => [heading], importedAs]) {
    for (const spell of SPELLINGS) {
      const fits = (name: string): boolean => spell(name) === spell(wanted);
      const found = [...names.keys()].filter((at) => namesOf(names[at]).some(fits));
      if (found.length > 0) return found;
    }
  }
  return [];
}

/** What a query may call a column such as `shopId:ID(Shop)` or `:LABEL`. */
function importedAs(heading: string): string[] {
  const declared = importName(heading);
  if (!declared) return [];
  return declared.type === "label" ? [declared.name, "labels"] : [declared.name];
}

function checkColumn(file: CsvFile, header: Header, name: string): void {
  const { line, names } = header;
  const { length } = matches(name, names);
  if (length > 1) refuse(file, line, `two columns are named ${quote(name)}`, "Rename one of them.");
  if (length === 1) return;
  const namer = file.columns ? '"columns"' : "the header";
  const cause = `${namer} has no column ${quote(name)}, which the query returns`;
  refuse(file, line, cause, fixForMissing(file, header, name));
}

function fixForMissing(file: CsvFile, { names, positions }: Header, name: string): string {
  // A line that names none of the columns is likely a row, whose cells must not be quoted.
  if (!file.columns && positions.every((at) => at < 0)) {
    return 'If the file has no header, name its columns in order, as in "columns: [id, name]" ' +
      'beside "file". Otherwise return the names in its header, using AS.';
  }
  const near = nearest(name, names.map((heading) => importName(heading)?.name ?? heading));
  return near ? `Return it AS ${quote(near)}.` : "Return only the file's columns, using AS.";
}
