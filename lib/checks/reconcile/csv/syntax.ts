// Splits text into records. No library gives both things that a comparison needs:
// - Which fields were quoted, to tell `""` from null. papaparse and udsv do not say.
// - Neo4j's escapes. csv-parse takes `""` or `\"` but not both, and with the second it drops every
//   other backslash too, so that `"C:\a"` would equal `C:a`.

/** How a file sets its fields apart. */
export interface Syntax {
  delimiter: string;
  /** Whether spaces follow each delimiter, as in a file that was typed. */
  spaced?: boolean;
  /** Whether `\"` and `\\` inside quotes stand for `"` and `\`, as in LOAD CSV. */
  backslashes?: boolean;
}

/** One record. */
export interface CsvRecord {
  fields: string[];
  /** By field, whether it stood in quotes. */
  quoted: boolean[];
  /** How many fields have a quote that neither encloses them nor is escaped, as in `5" nails`. */
  strayQuotes: number;
  /** The line ends inside its fields. */
  innerLines: number;
  /** Where the next record starts. */
  end: number;
}

const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;
const SPACE = 32;
const QUOTE = 34;
const BACKSLASH = 92;

/** The record at `start`, or undefined if the text ends before the line end that completes it. */
export function recordAt(text: string, start: number, syntax: Syntax): CsvRecord | undefined {
  const delimiter = syntax.delimiter.charCodeAt(0);
  const record: CsvRecord = { fields: [], quoted: [], strayQuotes: 0, innerLines: 0, end: 0 };
  for (let at = start;; at++) {
    while (syntax.spaced && text.charCodeAt(at) === SPACE) at++;
    const from = at;
    const opens = text.charCodeAt(at) === QUOTE;
    if (opens) at = closingQuote(text, at + 1, syntax) + 1;
    const closed = at;
    let hasQuote = false;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === delimiter || code === LINE_FEED || code === CARRIAGE_RETURN) break;
      if (code === QUOTE) hasQuote = true;
    }
    if (at >= text.length) return undefined;

    // Spreadsheets read a stray quote as itself.
    const isQuoted = opens && (at === closed || text.slice(closed, at).trim() === "");
    const field = isQuoted
      ? unescaped(text.slice(from + 1, closed - 1), syntax)
      : text.slice(from, at);
    record.fields.push(field);
    record.quoted.push(isQuoted);
    if (!isQuoted && (opens || hasQuote)) record.strayQuotes++;
    if (opens) record.innerLines += field.match(/\r\n?|\n/g)?.length ?? 0;

    if (text.charCodeAt(at) === delimiter) continue;
    if (text.charCodeAt(at) === CARRIAGE_RETURN) {
      // A line feed may be yet to come.
      if (at + 1 === text.length) return undefined;
      if (text.charCodeAt(at + 1) === LINE_FEED) at++;
    }
    record.end = at + 1;
    return record;
  }
}

/** The position of the quote that ends a field, or the end of the text. */
function closingQuote(text: string, from: number, { backslashes }: Syntax): number {
  for (let at = from; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE && text.charCodeAt(at + 1) !== QUOTE) return at;
    if (code === QUOTE || (backslashes && code === BACKSLASH)) at++;
  }
  return text.length;
}

function unescaped(inside: string, { backslashes }: Syntax): string {
  return backslashes ? inside.replace(/"(")|\\(["\\])/g, "$1$2") : inside.replaceAll('""', '"');
}
