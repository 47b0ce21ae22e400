// Turns the text of a query into what masking follows.

import type { Provider } from "../../values/codes.ts";
import { cypherComments, tokenizeCypher } from "../../graph/syntax/tokens.ts";
import { sqlComments, sqlTokens } from "../../sources/sql/terms.ts";
import type { Quoting } from "../../sources/sql/tokens.ts";
import { is, type Token } from "../../values/terms.ts";
import type { ValueMap } from "../../values/value.ts";
import { isSensitiveName } from "../personal.ts";
import type { WrittenQuery } from "./query.ts";

const DIALECTS: Record<Exclude<Provider, "neo4j">, () => Promise<{ syntax: Quoting }>> = {
  postgres: () => import("../../sources/postgres/syntax.ts"),
  mysql: () => import("../../sources/mysql/syntax.ts"),
  sqlite: () => import("../../sources/sqlite/syntax.ts"),
  trino: () => import("../../sources/trino/syntax.ts"),
};

const DOUBLE_QUOTED_WORD = /^"[\p{L}_][\p{L}\p{N}_]*"$/u;

/** Reads a query in the language of a provider. */
export async function readQuery(
  text: string,
  provider: Provider = "neo4j",
  params: ValueMap = {},
): Promise<WrittenQuery> {
  if (provider === "neo4j") return readCypher(text, params);
  const { syntax } = await DIALECTS[provider]();
  const tokens = sqlTokens(text, syntax).map(asNameIfSensitive);
  return { provider, params, tokens, comments: sqlComments(text, syntax) };
}

/** Reads a query or a condition in Cypher. A string that is never closed is still a text. */
export function readCypher(text: string, params: ValueMap = {}): WrittenQuery {
  const tokens = tokenizeCypher(text).map((token): Token =>
    token.kind === "unclosed" ? { kind: "text", text: token.text.slice(1, -1) } : token
  );
  return { provider: "neo4j", params, tokens, comments: cypherComments(text) };
}

/** The query that gives all the rows of a table, given the parts of its name. */
export function selectAllFrom(path: string[], provider: Provider): WrittenQuery {
  const name = path.flatMap((
    text,
  ): Token[] => [{ kind: "mark", text: "." }, { kind: "name", text }]).slice(1);
  const tokens: Token[] = [{ kind: "word", text: "SELECT" }, { kind: "mark", text: "*" }, {
    kind: "word",
    text: "FROM",
  }, ...name];
  return { provider, params: {}, tokens, comments: [] };
}

// With ANSI_QUOTES, MySQL reads "password" as a name, which is the safer guess.
function asNameIfSensitive(token: Token, at: number, tokens: Token[]): Token {
  const mayBeName = token.kind === "text" && DOUBLE_QUOTED_WORD.test(token.written!) &&
    !is(tokens[at - 1], "=") && isSensitiveName(token.written!);
  return mayBeName ? { ...token, kind: "name" } : token;
}
