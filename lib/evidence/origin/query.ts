import type { Provider } from "../../values/codes.ts";
import type { ValueMap } from "../../values/value.ts";
import { isSensitiveName } from "../personal.ts";
import { traceCypher } from "./cypher.ts";
import { holdersIn } from "./labels.ts";
import { Origin, type SqlView, type Trace } from "./origin.ts";
import { traceSql } from "./sql.ts";
import { is, isName, isWildcard, nest, type Token } from "../../values/terms.ts";

/** A query that a person or an agent wrote, or a `where`. */
export interface WrittenQuery {
  provider: Provider;
  tokens: Token[];
  comments: string[];
  params: ValueMap;
  /** The SQL views that it reads, once they are known. Each comes after those that it reads. */
  views?: SqlView[];
}

/** Where each column of a query comes from. If it cannot be followed, all may be secret. */
export function trace(query: WrittenQuery): Trace {
  const { provider, tokens, params } = query;
  const terms = nest(tokens);
  try {
    if (terms && provider === "neo4j") return traceCypher(terms, params, holdersIn(tokens));
    if (terms) return traceSql(terms, provider === "postgres", query.views);
  } catch {
    // The server has not seen the query yet, so it may lack any part that a valid one has.
  }
  const origin = mayReadSecrets(query) ? Origin.secret : Origin.plain;
  return { originsOf: (columns) => columns.map(() => origin), secretAliases: new Set() };
}

/** Whether a secret may pass through a query at all, if only to be tested. An error could quote it. */
export function mayReadSecrets({ provider, tokens }: WrittenQuery): boolean {
  if (tokens.some(({ text }) => isSensitiveName(text))) return true;
  if (provider === "neo4j") return tokens.some((_, at) => readsAnyProperty(tokens, at));
  const wildcards = tokens.some((_, at) => isWildcard(tokens, at) || is(tokens[at], "TABLE"));
  // Trino has no whole rows, but it too can rename a table's columns by their position.
  return wildcards || (["postgres", "trino"].includes(provider) && readsWholeRow(tokens));
}

// `u[key]`, `u {.*}`, `properties(u)`, or a function or procedure of a library.
function readsAnyProperty(tokens: Token[], at: number): boolean {
  const before = tokens[at - 1];
  const followsValue = (isName(before) && !is(before, "IN", "UNWIND", "RETURN", "WITH")) ||
    is(before, ")", "]");
  return is(tokens[at], "PROPERTIES") ||
    (is(tokens[at], "*") && is(before, ".")) ||
    (is(tokens[at], "[") && followsValue && tokens[at + 1]?.kind !== "number") ||
    (is(tokens[at], "(") && is(tokens[at - 2], "."));
}

// `u::text` or `f(u)`, where `u` is declared in `FROM users u`; or `users (a, b)`, which renames.
function readsWholeRow(tokens: Token[]): boolean {
  const tables = new Set<string>();
  for (const [at, token] of tokens.entries()) {
    if (!is(token, "FROM", "JOIN")) continue;
    let last = at + 1;
    while (is(tokens[last + 1], ".")) last += 2;
    const alias = is(tokens[last + 1], "AS") ? last + 2 : last + 1;
    if (is(tokens[alias + 1], "(", ",") || is(tokens[last + 1], ",")) return true;
    for (const name of [tokens[last], tokens[alias]]) {
      if (isName(name)) tables.add(name.text.toLowerCase());
    }
  }
  return tokens.some((token, at) =>
    tables.has(token.text.toLowerCase()) && is(tokens[at + 1], ":", ")", ",", "AS", "FROM") &&
    is(tokens[at - 1], "(", ",", "SELECT")
  );
}
