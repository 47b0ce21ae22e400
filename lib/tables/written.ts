// A condition that a user wrote in SQL: a `where`, or what an `assert` asserts.

import { READ_ONLY_FIX, type Syntax } from "../sources/sql/statement.ts";
import { sqlTokens } from "../sources/sql/terms.ts";
import { type SqlToken, tokenizeSql } from "../sources/sql/tokens.ts";
import { fail } from "../values/problem.ts";
import { is, isName } from "../values/terms.ts";
import type { ValueMap } from "../values/value.ts";
import type { Relation } from "./relation.ts";
import { joinSql, parameter, rawSql, type Sql, sql } from "./sql.ts";

/** A user's condition, as it is spliced into our queries. */
export interface WrittenSql {
  /** In parentheses, without its comments, and with its variables bound. */
  sql: Sql;
  /** The table's columns that it names. */
  columns: string[];
  /** Those of them whose values it reads, and not only whether they are null. */
  compared: string[];
  /** Those of them whose absence makes it true, as in `x IS NULL OR …`. */
  guards: string[];
  /** Whether it has a subquery, or names the whole row. Then it may read what no column shows. */
  readsMore: boolean;
  /** Whether it names no table and has nothing in double quotes, so that any row puts it to the test. */
  isPlain: boolean;
}

/**
 * Reads a condition, and errors the check unless it stays between the parentheses that are put
 * around it. It shares a query with other checks, whose tests it must not be able to change.
 */
export function writtenSql(text: string, vars: ValueMap, table: Relation): WrittenSql {
  const { syntax } = table.dialect;
  const bound = new Map<string, Sql>();
  const pieces = spacedTokens(text, syntax).map(({ gap, token }) => {
    if (token.kind !== "parameter") return rawSql(gap + token.text);
    const name = token.text.slice(1);
    return sql`${rawSql(gap)}${bound.getOrInsertComputed(name, () => variable(name, vars))}`;
  });
  const tokens = sqlTokens(text, syntax);
  const isOwnName = (at: number): boolean => isName(tokens[at]) && !is(tokens[at + 1], "(", ".");
  const columnsAt = (fits: (at: number) => boolean): string[] => [
    ...new Set(
      tokens.flatMap(({ text }, at) => (isOwnName(at) && fits(at) && table.find(text)?.name) || []),
    ),
  ];
  const isGuard = (at: number): boolean =>
    is(tokens[at + 1], "IS") && is(tokens[at + 2], "NULL") &&
    (is(tokens[at + 3], "OR") || is(tokens[at - 1], "OR"));
  const ownName = table.path.at(-1)!.toLowerCase();
  // SQLite also takes `x IN name`.
  const namesTable = tokens.some((token, at) =>
    is(token, "SELECT", "TABLE") || (is(token, "IN") && !is(tokens[at + 1], "("))
  );
  return {
    sql: sql`(${joinSql(pieces, "")})`,
    columns: columnsAt(() => true),
    compared: columnsAt((at) => !is(tokens[at + 1], "IS")),
    guards: columnsAt(isGuard),
    readsMore: tokens.some((token) => is(token, "SELECT")) ||
      tokens.some(({ text }, at) => isOwnName(at) && text.toLowerCase() === ownName),
    isPlain: !namesTable && !text.includes('"'),
  };
}

/** The tokens of a condition, each with the white space that stands for what was before it. */
function spacedTokens(text: string, syntax: Syntax): { gap: string; token: SqlToken }[] {
  const tokens = enclosedTokens(text, syntax);
  const spaced = tokens.map((token, at) => ({ gap: gapOf(text, tokens[at - 1], token), token }));
  // With a space for its comment, MySQL's `--/* */` would itself start a comment.
  const sent = tokenizeSql(spaced.map(({ gap, token }) => gap + token.text).join(""), syntax);
  if (tokens.some((token, at) => token.text !== sent[at]?.text)) {
    refuse("means something else without its comments", "Remove them.");
  }
  return spaced;
}

// A quote or comment that is left open swallows the parenthesis that is added here.
function enclosedTokens(text: string, syntax: Syntax): SqlToken[] {
  const tokens = tokenizeSql(`${text}\n)`, syntax);
  const last = tokens.pop();
  if (last?.start !== text.length + 1) refuse("leaves a quote or a comment open", "Close it.");
  if (tokens.length === 0) refuse("is only a comment", "Write a condition, or remove it.");
  let depth = 0;
  for (const { text } of tokens.filter(({ kind }) => kind === "mark")) {
    if (text === ";") refuse('has a ";"', `Remove it. ${READ_ONLY_FIX}`);
    if (text === "(") depth++;
    if (text === ")") depth--;
    if (depth < 0) break;
  }
  if (depth !== 0) refuse("has parentheses that do not pair up", "Write one whole condition.");
  return tokens;
}

// A line break is kept, since PostgreSQL joins two texts that have one between them.
function gapOf(text: string, before: SqlToken | undefined, token: SqlToken): string {
  const gap = before ? text.slice(before.start + before.text.length, token.start) : "";
  if (gap === "") return "";
  return gap.includes("\n") ? "\n" : " ";
}

function variable(name: string, vars: ValueMap): Sql {
  if (Object.hasOwn(vars, name)) return parameter(vars[name], name);
  const fix = `Add "${name}" to the suite's "vars".`;
  fail("engine.parameter_missing", `The condition uses "$${name}", which has no value`, fix);
}

function refuse(what: string, fix: string): never {
  fail("engine.invalid_check", `The SQL condition ${what}`, fix);
}
