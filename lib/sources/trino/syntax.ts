import { quotedWith, type Syntax } from "../sql/statement.ts";
import type { SqlToken } from "../sql/tokens.ts";

/** The first words of a query, which in Trino's grammar cannot hold a write. */
const QUERY_VERBS = ["SELECT", "WITH", "VALUES", "TABLE"];

/** Trino's own table functions. A connector's may hand any text to the database behind it. */
const BUILT_IN_FUNCTION = /^(system\.builtin\.)?(sequence|exclude_columns)$/;

/** Trino's SQL. */
export const syntax: Syntax = {
  text: /'[^']*'?/,
  name: /"[^"]*"?/,
  lineComment: /--[^\n\r]*/,
  verbs: [...QUERY_VERBS, "SHOW", "EXPLAIN", "DESCRIBE", "DESC"],
  refusal,
  foreignPlaceholder: /^\?/,
  quoteName: quotedWith('"'),
};

function refusal(tokens: SqlToken[], sql: string): string | undefined {
  // Newer releases take a Python function's code between these, and older ones do not. A quote mark
  // in that code would hide the rest of the statement from the tests below.
  if (tokens.some((token) => opensCode(token, sql))) return "it holds a function's code between $$";
  const words = tokens.map(({ text }) => text.toUpperCase());
  // EXPLAIN ANALYZE runs its statement, and even planning a write calls on the connector.
  if (words[0] === "EXPLAIN" && !QUERY_VERBS.includes(explainedVerb(words))) {
    return "EXPLAIN is followed by something other than a query";
  }
  const called = words.flatMap((word, at) =>
    word === "TABLE" && words[at + 1] === "(" ? functionAt(tokens, at + 2) ?? [] : []
  );
  const foreign = called.find((name) => !BUILT_IN_FUNCTION.test(name));
  if (foreign === undefined) return undefined;
  return `it calls the table function ${foreign}(), which can do more than read tables`;
}

/** Whether a `$$` starts in a token that is not in quotes. It may be the end of a word: `AS$$`. */
function opensCode({ kind, text, start }: SqlToken, sql: string): boolean {
  if (kind === "text" || kind === "name") return false;
  return sql.slice(start, start + text.length + 1).includes("$$");
}

/** The first word of the statement in `EXPLAIN [ANALYZE] [VERBOSE] [(TYPE …, FORMAT …)] statement`. */
function explainedVerb(words: string[]): string {
  let at = 1;
  while (["ANALYZE", "VERBOSE"].includes(words[at])) at++;
  const hasOptions = words[at] === "(" && ["TYPE", "FORMAT"].includes(words[at + 1]);
  if (hasOptions) at = words.indexOf(")", at) + 1;
  while (words[at] === "(") at++;
  return words[at] ?? "";
}

/**
 * The name of the function that is called at `start`, just inside `TABLE(`. Undefined for a table
 * or a query, which is how one is passed to a function: `TABLE(orders)`.
 */
function functionAt(tokens: SqlToken[], start: number): string | undefined {
  if (QUERY_VERBS.includes(tokens[start]?.text.toUpperCase())) return undefined;
  const end = tokens.findIndex(({ text }, at) => at >= start && (text === "(" || text === ")"));
  if (end <= start || tokens[end].text === ")") return undefined;
  const parts = tokens.slice(start, end).map(({ text }) => text.replace(/^"(\w+)"$/, "$1"));
  return parts.join("").toLowerCase();
}
