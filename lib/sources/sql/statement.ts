import type { Provider } from "../../values/codes.ts";
import { fail } from "../../values/problem.ts";
import { quote } from "../../values/text.ts";
import type { Value, ValueMap } from "../../values/value.ts";
import type { UserQuery } from "../source.ts";
import { type Quoting, type SqlToken, tokenizeSql } from "./tokens.ts";

/** A query, with what only a SQL database heeds. */
export interface SqlQuery extends UserQuery {
  /** Gives a JSON column as its compact text, not as maps and lists. */
  jsonAsText?: boolean;
  /** PostgreSQL's settings for this query alone, by name. They are ours, and never a user's. */
  settings?: Settings;
  /** It is ours, and reads only the catalog. So Trino is not asked whether it hides rows from it. */
  isOfCatalog?: boolean;
}

/** Settings of a server, by name. */
export type Settings = Readonly<Record<string, string | number>>;

/** One statement from its first word to its last, and the values of its placeholders in order. */
export interface SqlStatement {
  text: string;
  values: Value[];
  jsonAsText?: boolean;
  settings?: Settings;
  isOfCatalog?: boolean;
}

/** How a dialect's statements are written. */
export interface Syntax extends Quoting {
  /** The words that a statement which only reads starts with. */
  verbs: readonly string[];
  /** Why a statement is refused that the database's read-only mode would let through, if it is. */
  refusal?(tokens: SqlToken[], sql: string): string | undefined;
  /** The placeholder for the value at a position counted from 1. Default: `?`, never reused. */
  numbered?(position: number, value: Value): string;
  /** A placeholder in the driver's own style, which no value would be bound to. */
  foreignPlaceholder: RegExp;
  quoteName(name: string): string;
}

/** The fix for a query that does more than read, whether we refuse it or the server does. */
export const READ_ONLY_FIX =
  "Checks only read. Write one statement that selects rows and changes nothing.";

/** Text that was pasted from a page has these, and a server takes one for part of a word. */
export const NO_BREAK_SPACE = "\u00a0";
/** The fix for a query that fails on one. */
export const NO_BREAK_SPACE_FIX =
  "The query has a no-break space. Replace each with a plain space.";

/** How much of a placeholder in another style is read, to name it in a message. */
const MAX_PLACEHOLDER_LENGTH = 64;

/** The first words of statements that do more than read. */
const OTHER_VERBS = new Set(
  ("abort alter analyze attach begin call checkpoint cluster comment commit copy create " +
    "deallocate declare delete detach discard do drop end execute flush grant handler import " +
    "insert install kill listen load lock merge notify optimize prepare purge reassign refresh " +
    "reindex release rename repair replace reset revoke rollback savepoint set shutdown start " +
    "truncate uninstall unlock update use vacuum xa").split(" "),
);

/** Checks that a query is one reading statement, and binds its `$name` parameters. */
export function prepare(query: SqlQuery, provider: Provider, syntax: Syntax): SqlStatement {
  const tokens = tokenizeSql(query.text, syntax);
  while (tokens.at(-1)?.text === ";") tokens.pop();
  const verb = tokens.find(({ text }) => text !== "(")?.text ?? "";
  const refusal = whyRefused(verb, tokens, query.text, syntax);
  if (refusal) {
    fail(`${provider}.write_rejected`, `The query was refused: ${refusal}`, READ_ONLY_FIX);
  }
  if (!syntax.verbs.includes(verb.toUpperCase())) {
    const message = verb
      ? `The query starts with ${quote(verb)}, which is not a SQL query`
      : "The query is empty";
    const verbs = syntax.verbs.join(", ");
    const fix = `Start it with one of ${verbs}, or name a profile that speaks its language.`;
    const stumblesOnSpace = verb.includes(NO_BREAK_SPACE);
    fail(`${provider}.query_failed`, message, stumblesOnSpace ? NO_BREAK_SPACE_FIX : fix);
  }
  const statement = bind(query, tokens, syntax);
  if (query.jsonAsText) statement.jsonAsText = true;
  if (query.settings) statement.settings = query.settings;
  if (query.isOfCatalog) statement.isOfCatalog = true;
  return statement;
}

function whyRefused(
  verb: string,
  tokens: SqlToken[],
  sql: string,
  syntax: Syntax,
): string | undefined {
  if (OTHER_VERBS.has(verb.toLowerCase())) return `it starts with ${verb.toUpperCase()}`;
  if (tokens.some(({ text }) => text === ";")) return "it holds a second statement";
  return syntax.refusal?.(tokens, sql);
}

function bind({ text: sql, params }: UserQuery, tokens: SqlToken[], syntax: Syntax): SqlStatement {
  const values: Value[] = [];
  const place = (value: Value): string => {
    const position = values.push(value);
    return syntax.numbered?.(position, value) ?? "?";
  };
  // PostgreSQL matches an expression to its GROUP BY only if both use the same placeholder.
  const placed = new Map<string, string>();
  let text = "";
  let copied = tokens[0].start;
  tokens.forEach((token, index) => {
    if (token.kind === "mark") {
      checkMark(sql.slice(token.start, token.start + MAX_PLACEHOLDER_LENGTH), syntax);
    }
    if (token.kind !== "parameter") return;
    const value = valueOf(token.text.slice(1), params);
    text += sql.slice(copied, token.start);
    copied = token.start + token.text.length;
    if (Array.isArray(value) && isWholeInList(tokens, index)) {
      text += itemsOf(token, value).map(place).join(", ");
      return;
    }
    if (!syntax.numbered || !placed.has(token.text)) placed.set(token.text, place(value));
    text += placed.get(token.text);
  });
  const last = tokens.at(-1)!;
  return { text: text + sql.slice(copied, last.start + last.text.length), values };
}

function checkMark(ahead: string, { foreignPlaceholder }: Syntax): void {
  const [placeholder] = foreignPlaceholder.exec(ahead) ?? [];
  if (!placeholder) return;
  fail(
    "engine.parameter_missing",
    `The query has the placeholder ${quote(placeholder)}, which is given no value`,
    'Write it as $name, and give its value under "params".',
  );
}

function valueOf(name: string, params: ValueMap): Value {
  if (Object.hasOwn(params, name)) return params[name];
  fail(
    "engine.parameter_missing",
    `The query uses the parameter ${quote(`$${name}`)}, which is given no value`,
    `Add ${quote(name)} under "params".`,
  );
}

function isWholeInList(tokens: SqlToken[], index: number): boolean {
  const around = [-2, -1, 1].map((step) => tokens[index + step]?.text);
  return around.join(" ").toUpperCase() === "IN ( )";
}

function itemsOf({ text }: SqlToken, list: Value[]): Value[] {
  if (list.length > 0) return list;
  fail(
    "engine.parameter_missing",
    `The list ${quote(text)} is empty, and SQL has no empty IN (...)`,
    "Give the list an item, or remove the condition.",
  );
}

/** A name between quote marks, which stays a name whatever it holds. */
export function quotedWith(mark: string): (name: string) => string {
  return (name) => mark + name.replaceAll(mark, mark + mark) + mark;
}
