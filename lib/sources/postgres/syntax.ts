import { quotedWith, type Syntax } from "../sql/statement.ts";
import type { SqlToken } from "../sql/tokens.ts";
import { placeholder } from "./values.ts";

/**
 * Functions that a read-only transaction lets through although they act on the server or run SQL
 * given as text. Before PostgreSQL 16, `set_config` can even end the read-only mode.
 */
const SIDE_EFFECTS = new RegExp(
  "^(set_config|dblink\\w*|query_to_xml\\w*|ts_stat|ts_rewrite|lowrite|" +
    "lo_(creat|create|export|from_bytea|import|put|truncate|truncate64|unlink)|" +
    "brin_(de)?summarize_\\w+|gin_clean_pending_list|heap_force_\\w+|" +
    "pg_(cancel_backend|terminate_backend|reload_conf|rotate_logfile|promote|switch_wal|notify|" +
    "backup_st(art|op)|st(art|op)_backup|create_restore_point|wal_replay_(pause|resume)|" +
    "(create|copy|drop)_\\w*replication_slot|replication_slot_advance|logical_emit_message|" +
    "replication_origin_(create|drop|advance)|logical_slot_get_\\w+|stat_\\w*reset\\w*|" +
    "file_(write|rename|unlink)|read_(binary_)?file|import_system_collations))$",
  "i",
);

/** Between two quotes, a line break joins two texts. Only spaces and line comments may be beside it. */
const JOIN = /'[ \t\f\v]*(?:--[^\n\r]*)?[\n\r](?:[ \t\f\v\n\r]|--[^\n\r]*[\n\r])*'/;

/** In `E'…'` a backslash escapes a quote, and so it does in the texts that are joined to it. */
const ESCAPED_TEXT = String.raw`[Ee]'[^'\\]*(?:(?:\\[^]|''|${JOIN.source})[^'\\]*)*'?`;

const OTHER_TEXT = /'[^']*'?|\$(?<tag>(?!\d)[\w\x80-\uffff]*)\$[^]*?(?:\$\k<tag>\$|$)/;

/** PostgreSQL's SQL, with `standard_conforming_strings` on. */
export const syntax: Syntax = {
  text: new RegExp(`${ESCAPED_TEXT}|${OTHER_TEXT.source}`),
  name: /(?:[Uu]&)?"[^"]*"?/,
  lineComment: /--[^\n\r]*/,
  nestedComments: true,
  verbs: ["SELECT", "WITH", "VALUES", "TABLE", "SHOW", "EXPLAIN"],
  refusal,
  numbered: placeholder,
  foreignPlaceholder: /^\$\d+/,
  quoteName: quotedWith('"'),
};

/** The first words of all that EXPLAIN takes. */
const EXPLAINABLE =
  /^(select|with|values|table|create|refresh|declare|execute|insert|update|delete|merge)$/i;

function refusal(tokens: SqlToken[]): string | undefined {
  const name = tokens.filter((_, at) => isCall(tokens, at)).map(unquoted)
    .find((name) => SIDE_EFFECTS.test(name) || /^u&/i.test(name));
  if (name) return `it calls ${name}(), which can do more than read tables`;
  return analyzesWrite(tokens) ? "EXPLAIN ANALYZE would carry out a write" : undefined;
}

function unquoted({ text }: SqlToken): string {
  return text.replaceAll('"', "");
}

// A function of one argument can also be called as if it were a field: `pid.pg_cancel_backend`.
function isCall(tokens: SqlToken[], at: number): boolean {
  if (tokens[at].kind === "text") return false;
  if (tokens[at + 1]?.text === "(") return true;
  if (tokens[at - 1]?.text !== ".") return false;
  return tokens[at - 2]?.text === ")" || /^(pg|lo)_/i.test(unquoted(tokens[at]));
}

// Under EXPLAIN ANALYZE, a read-only transaction lets `CREATE TABLE … AS` and `SELECT … INTO` run.
function analyzesWrite(tokens: SqlToken[]): boolean {
  if (tokens[0]?.text.toUpperCase() !== "EXPLAIN") return false;
  const start = tokens.findIndex(({ text }) => EXPLAINABLE.test(text));
  const analyzes = tokens.slice(0, start).some((it) => /^(analy[sz]e$|u&)/i.test(unquoted(it)));
  if (start < 0 || !analyzes) return false;
  const reads = syntax.verbs.includes(tokens[start].text.toUpperCase());
  return !reads || tokens.some(({ text }) => text.toUpperCase() === "INTO");
}
