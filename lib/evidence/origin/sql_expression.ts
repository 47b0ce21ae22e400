import { fold, isQuery } from "../../sources/sql/terms.ts";
import { namesContent } from "../holders.ts";
import { isSensitiveName } from "../personal.ts";
import { Origin, transformed, worst } from "./origin.ts";
import { inside, is, isName, type Term } from "../../values/terms.ts";
import { isNullTest, outcomesOf } from "./clauses.ts";

/** A column of a table or of a query. */
export interface Column {
  /** Folded by {@linkcode fold}. Left out where the server chooses it. */
  name?: string;
  origin: Origin;
  /** Stands for all the columns of a stored table or a function, which the query does not list. */
  many?: boolean;
  /** The stored table is named after a secret, as `api_keys` is. */
  ofHolder?: boolean;
}

/** Something in a `FROM`. */
export interface FromItem {
  alias?: string;
  columns: Column[];
}

/** What an expression can refer to. */
export interface SqlScope {
  /** Those of the enclosing queries too. */
  tables: FromItem[];
  /** The common table expressions, by name. */
  common: ReadonlyMap<string, Column[]>;
  /** The views whose definitions are known, by name. */
  views: ReadonlyMap<string, Column[]>;
  /** Collects the names of the stored tables and views that are read. */
  stored: Term[][];
  /** Collects the aliases of those tables, by whether each is named after a secret. */
  aliases: Record<"holders" | "others", Set<string>>;
  /** Whether a table's name is a value, its whole row, as in PostgreSQL. */
  wholeRows: boolean;
  /** Collects the names that secrets are given. */
  secretAliases: Set<string>;
  subquery(terms: Term[], scope: SqlScope): Column[];
}

const SUMMARIES = /^(count|exists|(char_|character_|octet_)?length|(pg_)?typeof)$/;
/** They turn a row into JSON, in which each value is still under its column's name. */
const KEEP_ROWS = /^(row_to_json|to_jsonb?|jsonb?_agg)$/;
/** They take values out from under their keys. */
const DROP_KEYS =
  /^(jsonb?_(each(_text)?|tree)|each|[as]vals|hstore_to_(array|matrix)|map_(values|entries))$/;
/** Trino's function of a whole table, which may be a view that renames a secret. */
const READS_TABLE = "exclude_columns";
/** What follows these only chooses or orders rows. */
const CHOOSERS = ["FILTER", "OVER"];
/** Text that may be a key or a path into JSON: `'password'`, `'$.user.password'`. */
const KEY_LIKE = /^\S{1,200}$/;

/** Where the value of a SQL expression comes from: the worst of its operands. */
export function originOfSql(terms: readonly Term[], scope: SqlScope): Origin {
  if (isQuery(terms)) return worst(scope.subquery([...terms], scope).map((it) => it.origin));
  if (isNullTest(terms)) return Origin.summary;
  const origin = worst(terms.map((_, at) => termOrigin(terms, at, scope)));
  const isReference = terms.every((term, at) => at % 2 === 1 ? is(term, ".") : isName(term));
  const isOneOperand = isReference || terms.length === 1 ||
    (terms.length === 2 && KEEP_ROWS.test(fold(terms[0].text)));
  return isOneOperand ? origin : transformed(origin);
}

function termOrigin(terms: readonly Term[], at: number, scope: SqlScope): Origin {
  const term = terms[at];
  const before = terms[at - 1];
  const after = terms[at + 1];
  if (term.kind === "group") {
    if (term.text === "CASE") {
      return worst([Origin.summary, ...outcomesOf(term.terms).map((it) => originOfSql(it, scope))]);
    }
    // `document['password']`
    if (term.text === "[" && term.terms.some(namesSecret)) return Origin.secret;
    if (is(before, ...CHOOSERS)) return Origin.constant;
    if (term.text === "(" && isName(before)) return resultOf(before.text, term.terms, scope);
    return originOfSql(term.terms, scope);
  }
  if (term.kind === "text") {
    return terms.length > 1 && namesSecret(term) ? Origin.secret : Origin.constant;
  }
  if (term.kind === "parameter") return isSensitiveName(term.text) ? Origin.secret : Origin.plain;
  if (term.kind === "mark") return markOrigin(terms, at, scope);
  const isCall = inside(after, "(") !== undefined;
  const isType = is(before, "AS") || (is(before, ":") && is(terms[at - 2], ":"));
  if (!isName(term) || isCall || isType || is(after, ".")) return Origin.constant;
  return columnOrigin(term.text, is(before, ".") ? terms[at - 2] : undefined, scope);
}

// Text that is a sensitive key, or a path into JSON that may lead to one.
function namesSecret({ kind, text }: Term): boolean {
  const isWildPath = /^(strict |lax )?\$.*\.\*/.test(text);
  return kind === "text" && (isWildPath || (KEY_LIKE.test(text) && isSensitiveName(text)));
}

function markOrigin(terms: readonly Term[], at: number, scope: SqlScope): Origin {
  const before = terms[at - 1];
  const after = terms[at + 1];
  if (is(terms[at], "*") && is(before, ".")) return rowOrigin(tablesNamed(terms[at - 2], scope));
  // `document ->> key`, where the data decides the key
  const isArrow = is(terms[at], ">") && is(before, "-", ">", "#") && !is(after, ">");
  const isWrittenOut = after?.kind === "text" || after?.kind === "number" || is(after, "-");
  // MySQL's `@variable` may have been given anything, anywhere in the query.
  const isVariable = is(terms[at], "@") && isName(after) && !is(before, "<", "@");
  return (isArrow && !isWrittenOut) || isVariable ? Origin.secret : Origin.constant;
}

/** Where the result of a function comes from. */
export function resultOf(written: string, args: Term[], scope: SqlScope): Origin {
  const name = fold(written);
  if (SUMMARIES.test(name)) return Origin.summary;
  if (DROP_KEYS.test(name) || isSensitiveName(written)) return Origin.secret;
  if (name === READS_TABLE || renamesFields(args)) return Origin.secret;
  const origin = originOfSql(args, scope);
  if (!KEEP_ROWS.test(name)) return transformed(origin);
  return origin === Origin.record ? Origin.records : origin;
}

// Trino's `CAST(account AS ROW(a varchar, b varchar))` names fields anew, by their position.
function renamesFields(args: Term[]): boolean {
  const as = args.findIndex((term) => is(term, "AS"));
  // In `CAST(ROW(id, name) AS …)` the fields are in plain sight.
  return as >= 0 && !is(args[0], "ROW") && namesRowType(args.slice(as + 1));
}

function namesRowType(type: Term[]): boolean {
  return type.some((term) => term.kind === "group" ? namesRowType(term.terms) : is(term, "ROW"));
}

function columnOrigin(written: string, qualifier: Term | undefined, scope: SqlScope): Origin {
  const name = fold(written);
  const tables = qualifier ? tablesNamed(qualifier, scope) : scope.tables;
  const columns = tables.flatMap((table) => table.columns);
  const own = columns.filter((column) => column.name === name);
  const unlisted = columns.filter((it) => it.many || (own.length === 0 && it.name === undefined));
  const origins = [...own, ...unlisted].map(({ origin }) => origin);
  const rows = qualifier ? [] : scope.tables.filter(({ alias }) => alias === name);
  if (scope.wholeRows && rows.length > 0) origins.push(rowOrigin(rows));
  const isCount = own.length > 0 && own.every(({ origin }) => origin === Origin.summary);
  if (isSensitiveName(written) && !(isCount && unlisted.length === 0)) return Origin.secret;
  if (unlisted.some(({ ofHolder }) => ofHolder) && namesContent(written)) return Origin.secret;
  return origins.length > 0 ? worst(origins) : Origin.plain;
}

/** The tables that `qualifier.column` may mean: all of them, if none has that name. */
export function tablesNamed(qualifier: Term | undefined, { tables }: SqlScope): FromItem[] {
  const own = tables.filter(({ alias }) => alias === fold(qualifier?.text ?? ""));
  return own.length > 0 ? own : tables;
}

function rowOrigin(tables: FromItem[]): Origin {
  const origins = tables.flatMap(({ columns }) => columns).map(({ name = "", origin }) =>
    isSensitiveName(name) ? Origin.record : origin
  );
  return worst(origins) === Origin.secret ? Origin.secret : Origin.record;
}
