// SQL as the tokens and terms that its readers share: masking, and the search for empty tables.

import { inside, is, isName, type Term, type Token } from "../../values/terms.ts";
import { type Quoting, tokenizeSql } from "./tokens.ts";

/** The keywords that combine two queries. */
export const SET_OPERATORS = ["UNION", "INTERSECT", "EXCEPT"];

/** The whole tokens of a query, with the quotes taken off its names and texts. */
export function sqlTokens(sql: string, quoting: Quoting): Token[] {
  // `tokenizeSql` gives a number digit by digit, and 'it''s' as two texts.
  const joined: Token[] = [];
  let end = -1;
  for (const { kind: piece, text, start } of tokenizeSql(sql, quoting)) {
    const kind = piece === "mark" && /\d/.test(text) ? "number" : piece;
    const last = joined.at(-1);
    const doublesQuote = /["'`]/.test(text[0]) && last?.text.endsWith(text[0]);
    if (start === end && last?.kind === kind && (kind === "number" || doublesQuote)) {
      last.text += text;
    } else {
      joined.push({ kind, text });
    }
    end = start + text.length;
  }
  return joined.map((token) => ({ kind: token.kind, text: unquoted(token), written: token.text }));
}

/** The comments of a query, as they are written. Those that follow each other count as one. */
export function sqlComments(sql: string, quoting: Quoting): string[] {
  const gaps: string[] = [];
  let end = 0;
  for (const { start, text } of tokenizeSql(sql, quoting)) {
    gaps.push(sql.slice(end, start));
    end = start + text.length;
  }
  return [...gaps, sql.slice(end)].map((gap) => gap.trim()).filter((gap) => gap !== "");
}

function unquoted({ kind, text }: Token): string {
  if (kind === "parameter") return text.slice(1);
  if (kind !== "text" && kind !== "name") return text;
  const dollars = /^\$[^$]*\$/.exec(text)?.[0].length;
  if (dollars) return text.slice(dollars, -dollars);
  const inner = text.slice(text.search(/["'`[]/) + 1, -1);
  // A text keeps its escapes, since masking looks for it in the query as it was written.
  if (kind === "text") return inner;
  const mark = text.at(-1)!;
  const name = inner.replaceAll(mark + mark, mark);
  if (!/^u&/i.test(text)) return name;
  // PostgreSQL's U&"d\0061ta" is "data".
  return name.replace(
    /\\(?:\+00)?([\da-f]{4})/gi,
    (_, hex) => String.fromCharCode(parseInt(hex, 16)),
  );
}

/** A token as the query spells it, or the bracket that opens a group. */
export function asWritten(term: Term): string {
  return term.kind === "group" ? term.text : term.written ?? term.text;
}

/** A name as it is compared: names that differ in case are taken for one. */
export function fold(name: string): string {
  // SQLite names the second of two columns "v" as "v:1".
  return name.toLowerCase().replace(/:\d+$/, "");
}

/** Whether these terms are a query, and not an expression or a join. */
export function isQuery(terms: readonly Term[]): boolean {
  const first = inside(terms[0], "(");
  if (!first) return is(terms[0], "SELECT", "WITH", "VALUES", "TABLE");
  const goesOn = is(terms[1], ...SET_OPERATORS, "ORDER", "LIMIT");
  return (terms.length === 1 || goesOn) && isQuery(first);
}

/** A query without the `WITH FUNCTION …` or `WITH SESSION …` that Trino allows before it. */
export function withoutPrelude(terms: Term[]): Term[] {
  // In `WITH session AS (…)`, it is the name of a query.
  const hasPrelude = is(terms[0], "WITH") && is(terms[1], "FUNCTION", "SESSION") &&
    isName(terms[2]) && !is(terms[2], "AS");
  if (!hasPrelude) return terms;
  // A function's body holds no query, but it may name a type such as `TIME WITH TIME ZONE`.
  const start = terms.findIndex((term, at) =>
    at > 0 && isQuery([term]) && !(is(term, "WITH") && is(terms[at + 2], "ZONE"))
  );
  return start < 0 ? terms : withoutPrelude(terms.slice(start));
}
