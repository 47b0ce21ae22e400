import type { Header } from "./header.ts";
import { type CsvFile, readRecords, refuse } from "./records.ts";
import type { Syntax } from "./syntax.ts";

/** How a file uses quotes, which decides what some of its cells mean. */
export interface Quoting {
  syntax: Syntax;
  /** Whether it writes empty text and null in ways that can be told apart. */
  tellsEmptyText: boolean;
  /** The texts that are null in quotes too. If one also occurs bare, quotes make it text. */
  quotedNulls: ReadonlySet<string>;
}

/** What one reading of a whole file finds. */
interface Survey {
  syntax: Syntax;
  strayQuotes: number;
  openQuoteLine?: number;
  hasBareCell: boolean;
  hasQuotedEmpty: boolean;
  bareNulls: Set<string>;
}

/**
 * Reads a file through to learn its quoting. A backslash escapes only if the file is malformed
 * otherwise: `"C:\a, b\"` from PostgreSQL is a whole field, and `"5\" nails"` needs the escape.
 */
export async function findQuoting(
  file: CsvFile,
  header: Header,
  signal: AbortSignal,
): Promise<Quoting> {
  const { delimiter, spaced } = header;
  let best = await survey(file, header, { delimiter, spaced }, signal);
  if (faultsOf(best) > 0) {
    const escaped = await survey(file, header, { delimiter, spaced, backslashes: true }, signal);
    if (faultsOf(escaped) < faultsOf(best)) best = escaped;
  }
  const { syntax, openQuoteLine, hasBareCell, hasQuotedEmpty, bareNulls } = best;
  if (openQuoteLine) {
    const fix = 'End the field with a quote, and write a quote inside it as "".';
    refuse(file, openQuoteLine, "a quoted field is not closed where it should be", fix);
  }
  const { nulls = [] } = file;
  // Once null is `\N`, COPY writes empty text as an empty cell, which other tools load as null.
  const emptyIsEither = nulls.length > 0 && !nulls.includes("") && !hasQuotedEmpty;
  return {
    syntax,
    tellsEmptyText: hasBareCell && !emptyIsEither,
    quotedNulls: new Set(nulls.filter((text) => !bareNulls.has(text))),
  };
}

function faultsOf({ strayQuotes, openQuoteLine }: Survey): number {
  return openQuoteLine ? Infinity : strayQuotes;
}

async function survey(
  file: CsvFile,
  header: Header,
  syntax: Syntax,
  signal: AbortSignal,
): Promise<Survey> {
  const nulls = new Set(file.nulls?.filter((text) => text !== ""));
  const bareNulls = new Set<string>();
  const found: Survey = {
    syntax,
    strayQuotes: 0,
    hasBareCell: false,
    hasQuotedEmpty: false,
    bareNulls,
  };
  const end = await readRecords(file, syntax, signal, ({ fields, quoted, strayQuotes }, line) => {
    const isBlankLine = fields.length === 1 && fields[0] === "" && !quoted[0];
    if (line < header.line || isBlankLine) return;
    found.strayQuotes += strayQuotes;
    // A quote that is left open runs on to the next one, over the rows between them.
    if (strayQuotes > 0 && fields.some((field, at) => !quoted[at] && /[\r\n]/.test(field))) {
      found.openQuoteLine ??= line;
    }
    fields.forEach((field, at) => {
      if (quoted[at]) found.hasQuotedEmpty ||= field === "";
      else found.hasBareCell = true;
      if (!quoted[at] && nulls.size > 0 && nulls.has(field)) bareNulls.add(field);
    });
  });
  return { ...end, ...found };
}
