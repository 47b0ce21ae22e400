// What the text of a query says about its rows, even when it has returned none.
import type { WrittenQuery } from "../../evidence/origin/query.ts";
import { inside, is, isName, nest, split, type Term } from "../../values/terms.ts";

/** Common functions that never give a node, a relationship or a map. */
const PLAIN_FUNCTIONS = "COUNT SUM AVG SIZE LABELS TYPE ID ELEMENTID TOSTRING".split(" ");

/** Functions that give ids if they are given ids. */
const ID_KEEPING_FUNCTIONS = "COLLECT MIN MAX TOSTRING".split(" ");

/** The columns that may hold something with properties: `o`, but not `o.total AS total`. */
export function columnsWithProperties(query: WrittenQuery, columns: readonly string[]): string[] {
  if (query.provider !== "neo4j") return [];
  const returned = returnedExpressions(nest(query.tokens) ?? [], columns);
  return columns.filter((_, at) => !returned || !isPlainValue(returned[at]));
}

/** The columns whose label a pattern fixes: `o` in `MATCH (o:Order)`, but not in `(o:A|B)`. */
export function columnsOfOneLabel({ tokens }: WrittenQuery, columns: readonly string[]): string[] {
  if (tokens.some((token) => is(token, "UNION"))) return [];
  const labelled = tokens.filter((_, at) =>
    is(tokens[at - 1], "(") && is(tokens[at + 1], ":") && isName(tokens[at + 2]) &&
    !is(tokens[at + 3], "|") && is(tokens[at - 2], "MATCH", ",", "-", ">", "->", "=")
  );
  return columns.filter((column) => labelled.some(({ text }) => text === column));
}

/** The columns that hold what `id()` gives, as in `RETURN id(n)` or `WITH collect(id(n)) AS ids`. */
export function columnsOfInternalIds(query: WrittenQuery, columns: readonly string[]): string[] {
  if (query.provider !== "neo4j") return [];
  const terms = nest(query.tokens) ?? [];
  const aliases = new Set<string>();
  for (const [at, term] of terms.entries()) {
    if (!isName(term) || !is(terms[at - 1], "AS")) continue;
    if (endsInIds(terms.slice(0, at - 1), aliases)) aliases.add(term.text);
    else aliases.delete(term.text);
  }
  const returned = returnedExpressions(terms, columns);
  return columns.filter((column, at) =>
    aliases.has(column) || (returned && endsInIds(returned[at], aliases))
  );
}

// Whether the last operand is `id(n)`, one of `aliases`, or a list made of either.
function endsInIds(expression: Term[], aliases: Set<string>): boolean {
  const last = expression.at(-1);
  const before = expression.at(-2);
  if (isName(last)) return aliases.has(last.text) && !is(before, ".");
  const argument = inside(last, "(");
  if (argument && is(before, "ID")) return !is(expression.at(-3), ".");
  if (argument) return is(before, ...ID_KEEPING_FUNCTIONS) && endsInIds(argument, aliases);
  const list = inside(last, "[");
  return list !== undefined && split(list, ",").every((item) => endsInIds(item, aliases));
}

// The expression of each column in the last `RETURN`, unless that cannot be told, as after `*`.
function returnedExpressions(terms: Term[], columns: readonly string[]): Term[][] | undefined {
  const start = terms.findLastIndex((term, at) =>
    is(term, "RETURN") && !is(terms[at - 1], ".", "AS")
  );
  const returned = terms.slice(start + 1);
  const end = returned.findIndex((term, at) => is(term, "ORDER") && is(returned[at + 1], "BY"));
  const items = split(end < 0 ? returned : returned.slice(0, end), ",");
  if (is(items[0][0], "*") || items.length !== columns.length) return undefined;
  return items.map((item) => split(item, "AS", "SKIP", "LIMIT")[0]);
}

function isPlainValue(expression: Term[]): boolean {
  const last = expression.at(-1);
  const before = expression.at(-2);
  if (last?.kind === "text" || last?.kind === "number") return true;
  if (isName(last)) return is(before, ".");
  return inside(last, "(") !== undefined && is(before, ...PLAIN_FUNCTIONS);
}
