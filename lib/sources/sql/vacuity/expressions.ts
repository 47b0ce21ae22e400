import { inside, is, isName, type Term } from "../../../values/terms.ts";
import { asWritten, fold, isQuery } from "../terms.ts";
import { keywordAt, splitBefore } from "./keywords.ts";

const AGGREGATE = new RegExp(
  "^(COUNT|SUM|TOTAL|MIN|MAX|AVG|EVERY|MODE|(BOOL|BIT)_(AND|OR)|(STDDEV|VAR|PERCENTILE)_\\w+|" +
    "STDDEV|VARIANCE|GROUP_CONCAT|JSON_GROUP_\\w+|\\w+AGG|COUNT_IF|(MIN|MAX)_BY|APPROX_\\w+|" +
    "ARBITRARY|ANY_VALUE|CHECKSUM|HISTOGRAM|GEOMETRIC_MEAN|CORR|(COVAR|REGR)_\\w+|KURTOSIS|SKEWNESS)$",
);

const CONSTANT = /^(TRUE|FALSE|NULL|CURRENT_\w+|\d.*)$/;

/** A call such as `count(*)`. */
export interface Aggregate {
  /** Whether it counts every row, and so says only whether there are any. */
  onlyCounts: boolean;
}

/** The calls in an expression that make one value of many rows, outside its subqueries. */
export function aggregatesIn(terms: Term[]): Aggregate[] {
  return terms.flatMap((term, at): Aggregate[] => {
    const nested = inside(term, "(");
    if (!nested || isQuery(nested)) return [];
    const name = keywordAt(terms, at - 1);
    const next = keywordAt(terms, at + 1);
    if (!AGGREGATE.test(name) || next === "OVER") return aggregatesIn(nested);
    const argument = nested.map((it) => fold(isName(it) ? it.text : asWritten(it))).join(" ");
    const isPlain = /^(\*|1|(distinct )?\S+( \. \S+)?)$/.test(argument);
    return [{ onlyCounts: name === "COUNT" && isPlain && next !== "FILTER" }];
  });
}

/** A condition without the parts that only join two tables, such as `o.customer = c.id`. */
export function withoutJoins(condition: Term[]): Term[] {
  const parts = splitBefore(condition, (terms, at) => keywordAt(terms, at) === "AND");
  return parts.flatMap((part) => {
    const test = keywordAt(part, 0) === "AND" ? part.slice(1) : part;
    const nested = test.length === 1 ? inside(test[0], "(") : undefined;
    if (nested) return withoutJoins(nested);
    return isJoinKey(test) ? [] : test;
  });
}

/** Whether all of an ON is two bare columns that are equal, as in `ON customer_id = banned_id`. */
export function isBareJoinKey(on: Term[]): boolean {
  const isColumn = (at: number): boolean => isName(on[at]) && !CONSTANT.test(keywordAt(on, at));
  return on.length === 3 && isColumn(0) && is(on[1], "=") && isColumn(2);
}

/** Whether a test equates values of different tables, as `lower(o.email) = b.email` does. */
function isJoinKey(test: Term[]): boolean {
  const choices = splitBefore(test, (terms, at) => keywordAt(terms, at) === "OR");
  if (choices.length > 1) {
    return choices.every((it, at) => withoutJoins(at === 0 ? it : it.slice(1)).length === 0);
  }
  const sides = sidesOfEquality(test);
  if (!sides) return false;
  const [left, right] = sides.map((side) => sqlMentionsIn(side).tables);
  return left.size > 0 && right.size > 0 && left.isDisjointFrom(right);
}

/** The two sides of `a = b` or `a IS NOT DISTINCT FROM b`. */
function sidesOfEquality(test: Term[]): Term[][] | undefined {
  const words = test.map((_, at) => keywordAt(test, at));
  const not = words.indexOf("NOT");
  if (not >= 0) {
    const isNullSafe = words.slice(not - 1, not + 3).join(" ") === "IS NOT DISTINCT FROM";
    return isNullSafe ? [test.slice(0, not - 1), test.slice(not + 3)] : undefined;
  }
  const equals = test.findIndex((term) => is(term, "="));
  if (equals < 1 || is(test[equals - 1], "<", ">", "!")) return undefined;
  return [test.slice(0, equals), test.slice(equals + 1)];
}

/** The names in an expression: `o` of `o.total` is a table, and a bare `total` may be a column. */
export interface Mentions {
  tables: Set<string>;
  bare: Set<string>;
}

/** What an expression names. */
export function sqlMentionsIn(
  terms: Term[],
  found: Mentions = { tables: new Set(), bare: new Set() },
): Mentions {
  terms.forEach((term, at) => {
    if (term.kind === "group") sqlMentionsIn(term.terms, found);
    if (!isName(term)) return;
    if (is(terms[at + 1], ".")) found.tables.add(fold(term.text));
    else if (!is(terms[at - 1], ".")) found.bare.add(fold(term.text));
  });
  return found;
}
