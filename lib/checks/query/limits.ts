// The LIMITs that cut a query's offenders short. Excused rows that fill one hide all the others.
import type { WrittenQuery } from "../../evidence/origin/query.ts";
import { inside, is, nest, split, type Term } from "../../values/terms.ts";
import type { ValueMap } from "../../values/value.ts";

const CONDITIONS = ["WHERE", "FILTER", "HAVING"];
const JOINS = ["MATCH", "UNWIND", "JOIN"];
const AGGREGATES = "COUNT SUM AVG MIN MAX COLLECT".split(" ");

/** In SQL, a bracket after one of these holds rows, and not a value. */
const BEFORE_TABLE = ["FROM", "JOIN", "LATERAL", "AS", "MATERIALIZED", "UNION", "ALL"];

/** What surrounds a query or a subquery. */
interface Surroundings {
  /** Whether a condition has already chosen the rows for which it runs. */
  isFiltered: boolean;
  /** The terms that its rows go on to. */
  later: Term[];
}

/** The most rows that a query can return, if it ends with a `LIMIT` that says so. */
export function finalLimit({ tokens }: WrittenQuery, params: ValueMap): number | undefined {
  const terms = (nest(tokens) ?? []).filter((term) => !is(term, ";"));
  // In Cypher, the limit after a UNION is that of its last part alone.
  if (!is(terms.at(-2), "LIMIT") || terms.some((term) => is(term, "UNION"))) return undefined;
  return numberOf(terms.at(-1), params);
}

/** Whether a query that returned so many rows may have left out offenders because of a `LIMIT`. */
export function mayBeCutShort({ tokens }: WrittenQuery, params: ValueMap, rows: number): boolean {
  const surroundings = { isFiltered: false, later: [] };
  return rowsAtLimits(nest(tokens) ?? [], surroundings, params).some((fewest) => rows >= fewest);
}

// For each LIMIT on offenders, the fewest rows that the whole query returns once it is reached.
function* rowsAtLimits(query: Term[], around: Surroundings, params: ValueMap): Generator<number> {
  for (const branch of split(query, "UNION")) {
    for (const at of branch.keys()) {
      const subquery = subqueryAt(branch, at);
      if (!subquery && !isLimit(branch, at)) continue;
      const earlier = inlined(branch.slice(0, at));
      const later = [...inlined(branch.slice(at + 1)), ...around.later];
      if (subquery) {
        const isFiltered = around.isFiltered || hasRequired(earlier, CONDITIONS);
        yield* rowsAtLimits(subquery, { isFiltered, later }, params);
      } else if (limitsOffenders(earlier, { ...around, later })) {
        yield mergesRows(later) ? 1 : sizeOf(branch.slice(at + 1), params) ?? 1;
      }
    }
  }
}

// Other limits pick what is examined or shown, and no waiver changes what they let through.
function limitsOffenders(earlier: Term[], { isFiltered, later }: Surroundings): boolean {
  // A condition before it may be the one that chooses the offenders, whatever comes after.
  if (hasRequired(earlier, CONDITIONS)) return true;
  // `WITH o ORDER BY o.day DESC LIMIT 100 WHERE o.total < 0` examines the newest orders.
  if (hasRequired(later, CONDITIONS)) return false;
  // `WHERE o.total < 0 CALL (o) { MATCH (o)-->(line) RETURN line LIMIT 1 }` shows an example.
  if (isFiltered) return false;
  // `WITH load ORDER BY load.day DESC LIMIT 1 MATCH (load)-[:REJECTED]->(row)` examines one load.
  return !(earlier.some((_, at) => isKeyword(earlier, at, "ORDER")) && hasRequired(later, JOINS));
}

// Whether one of some keywords occurs outside any OPTIONAL MATCH, which drops no row.
function hasRequired(terms: Term[], keywords: string[]): boolean {
  let isOptional = false;
  for (const at of terms.keys()) {
    if (isKeyword(terms, at, ...JOINS, "WITH", "FILTER")) {
      isOptional = is(terms[at - 1], "OPTIONAL", "LEFT", "OUTER");
    }
    if (!isOptional && isKeyword(terms, at, ...keywords)) return true;
  }
  return false;
}

// Then any number of offenders can become one row.
function mergesRows(terms: Term[]): boolean {
  return terms.some((_, at) =>
    isKeyword(terms, at, "DISTINCT", "GROUP") ||
    (isKeyword(terms, at, ...AGGREGATES) && inside(terms[at + 1], "(") !== undefined)
  );
}

// The size in `10`, `$n OFFSET 5` or SQL's `5, 10`. Undefined if it is calculated.
function sizeOf(terms: Term[], params: ValueMap): number | undefined {
  const [size, next] = is(terms[1], ",") ? terms.slice(2) : terms;
  return next?.kind === "mark" && !is(next, ";") ? undefined : numberOf(size, params);
}

function numberOf(term: Term | undefined, params: ValueMap): number | undefined {
  if (term?.kind === "number") return Number(term.text);
  const given = term?.kind === "parameter" ? params[term.text] : undefined;
  return typeof given === "bigint" ? Number(given) : undefined;
}

// `limit` may also be a name, but no name is followed by a number, a parameter or a call.
function isLimit(terms: Term[], at: number): boolean {
  if (is(terms[at - 1], "FETCH") && is(terms[at], "FIRST", "NEXT")) return true;
  const size = terms[at + 1];
  const isCall = size?.kind === "word" && !is(size, ...JOINS, ...CONDITIONS, "AND", "OR", "IN") &&
    inside(terms[at + 2], "(") !== undefined;
  return isKeyword(terms, at, "LIMIT") &&
    (size?.kind === "number" || size?.kind === "parameter" || isCall);
}

// A subquery that gives rows. One in an expression, as after EXISTS, gives a value.
function subqueryAt(terms: Term[], at: number): Term[] | undefined {
  const before = terms[at - 1];
  const isCalled = is(before, "CALL") || (inside(before, "(") && is(terms[at - 2], "CALL"));
  if (isCalled) return inside(terms[at], "{");
  return !before || is(before, ...BEFORE_TABLE) ? inside(terms[at], "(") : undefined;
}

// The terms with those of each such subquery in its place.
function inlined(terms: Term[]): Term[] {
  return terms.flatMap((term, at) => {
    const subquery = subqueryAt(terms, at);
    return subquery ? inlined(subquery) : [term];
  });
}

function isKeyword(terms: Term[], at: number, ...keywords: string[]): boolean {
  return is(terms[at], ...keywords) && !is(terms[at - 1], ".", "AS", ":", "STARTS", "ENDS");
}
