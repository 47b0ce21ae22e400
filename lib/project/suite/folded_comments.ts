import { tokenizeCypher } from "../../graph/syntax/tokens.ts";
import { type Quoting, tokenizeSql } from "../../sources/sql/tokens.ts";

// A suite is loaded without its profiles, so a query's language is told from how it starts.
const LEADING_COMMENTS = /^(?:[\s(]|\/\*[^]*?\*\/|EXPLAIN\b)*/i;
const SQL_VERB = /^(?:--|#|(?:SELECT|VALUES|TABLE|PRAGMA|DESC|DESCRIBE|QUERY\s+PLAN)\b)/i;
// SQL's `WITH name AS (…)`, as opposed to Cypher's `WITH value AS name`.
const SQL_WITH =
  /^WITH\s+(?:RECURSIVE\s+)?(?:"[^"]*"|[^\s(]+)\s*(?:\([^)]*\)\s*)?\bAS\s*(?:\(|NOT\s|MATERIALIZED)/i;
// Both languages have SHOW.
const SHOW = /^SHOW\b/i;
// Only after YIELD can a SHOW hold a pattern such as `(a)--(b)`, and SQL has no YIELD.
const YIELDS = /^(?:(?!--|#)[^])*\bYIELD\b/i;

// `#` opens a comment in MySQL, but `#>`, `#>>`, `#-` and `<#>` are operators of PostgreSQL.
const SQL_COMMENT = /(?:--|#(?!>|-[ '$]))[^\n]*/;
// SQLite also takes a name in brackets, such as [Order #].
const SQL_NAME = /"[^"]*"|`[^`]*`|\[[\w #]+\]/;
/** How SQL databases quote, for a query whose database is not known. */
export const SQL_QUOTINGS: Quoting[] = [
  // In standard SQL a backslash is plain text, as in 'C:\'. But 'it\'s' is not read that way.
  {
    text: /\b[Ee]'(?:[^'\\]|\\[^])*'|'[^']*(?!\\'\w)[^']'|''|\$(?<tag>\w*)\$[^]*?\$\k<tag>\$/,
    name: SQL_NAME,
    lineComment: SQL_COMMENT,
  },
  // In MySQL a backslash escapes a quote.
  { text: /'(?:[^'\\]|\\[^])*'|"(?:[^"\\]|\\[^])*"/, name: /`[^`]*`/, lineComment: SQL_COMMENT },
];

/**
 * The kind of comment that hides code in a query whose lines YAML has joined, if there is one. Thus
 * `n.a > 0 // why` above `AND n.b > 0` becomes `n.a > 0 // why AND n.b > 0`, which tests only `a`.
 */
export function swallowingComment(
  folded: string,
  unfolded: string,
  isSql = false,
): string | undefined {
  if (isSql || looksLikeSql(unfolded)) return sqlComment(folded, unfolded);
  const start = unfolded.replace(LEADING_COMMENTS, "");
  const mayBeSql = SHOW.test(start) && !YIELDS.test(start);
  return cypherComment(folded, unfolded) ?? (mayBeSql ? sqlComment(folded, unfolded) : undefined);
}

/** Whether a query starts as only SQL does. */
export function looksLikeSql(query: string): boolean {
  const start = query.replace(LEADING_COMMENTS, "");
  return SQL_VERB.test(start) || SQL_WITH.test(start);
}

function cypherComment(folded: string, unfolded: string): string | undefined {
  return differ(tokenizeCypher(folded), tokenizeCypher(unfolded)) ? '"//"' : undefined;
}

function sqlComment(folded: string, unfolded: string): string | undefined {
  for (const quoting of SQL_QUOTINGS) {
    const meant = tokenizeSql(unfolded, quoting);
    const leavesQuoteOpen = meant.some(({ text }) => text === "'" || text === '"');
    if (leavesQuoteOpen) continue;
    return differ(tokenizeSql(folded, quoting), meant) ? '"--" or "#"' : undefined;
  }
}

// A string that spans lines differs only in its white space, and a last ";" is not missed.
function differ(a: { text: string }[], b: { text: string }[]): boolean {
  const code = (tokens: { text: string }[]): string =>
    tokens.map(({ text }) => text).join("").replace(/\s|;$/g, "");
  return code(a) !== code(b);
}
