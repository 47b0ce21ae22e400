// Follows values through a SQL query, to the columns that it returns. The tables' own columns are
// not known here, so whatever depends on their order is taken for a secret.

import { fold, isQuery, SET_OPERATORS, withoutPrelude } from "../../sources/sql/terms.ts";
import { namesContent } from "../holders.ts";
import { isSensitiveName } from "../personal.ts";
import { named, Origin, type SqlView, type Trace, transformed, worst } from "./origin.ts";
import {
  type Column,
  type FromItem,
  originOfSql,
  resultOf,
  type SqlScope,
  tablesNamed,
} from "./sql_expression.ts";
import { endsOperand, inside, is, isName, nest, split, type Term } from "../../values/terms.ts";
import { clausesOf } from "./clauses.ts";

const STORED: Column = { origin: Origin.plain, many: true };
/** Any number of columns, whose values cannot be followed. */
const UNFOLLOWED: Column = { origin: Origin.secret, many: true };
const MAX_ROUNDS = 50;
const AFTER_COLUMNS = ["FROM", "WHERE", "GROUP", "HAVING", "ORDER", "LIMIT"];
const SELECT_OPTIONS = /^(ALL|DISTINCT(ROW)?|HIGH_PRIORITY|STRAIGHT_JOIN|SQL_\w+)$/i;
/** The ends of `x IS NULL` and of types such as `x::character varying`. */
const NOT_ALIASES = ["NULL", "VARYING", "PRECISION", "ZONE"];
const AFTER_TABLE = "ON USING NATURAL LEFT RIGHT FULL INNER CROSS USE FORCE IGNORE".split(" ");

/** Where each column of a SQL query comes from. */
export function traceSql(
  terms: Term[],
  wholeRows: boolean,
  definitions: SqlView[] = [],
): Trace {
  const statement = withoutPrelude(split(terms, ";")[0]);
  const secretAliases = new Set<string>();
  const views = new Map<string, Column[]>();
  const stored: Term[][] = [];
  const aliases = { holders: new Set<string>(), others: new Set<string>() };
  const scope = {
    aliases,
    tables: [],
    common: new Map(),
    views,
    stored,
    wholeRows,
    secretAliases,
    subquery: columnsOf,
  };
  for (const { name, tokens } of definitions) {
    views.set(fold(name), viewColumns(nest(tokens) ?? [], scope));
  }
  // A row that was not made into JSON arrives as text, without its names: `(7,hunter2)`.
  const listed = statementColumns(statement, scope).map((column) =>
    column.origin === Origin.record ? { ...column, origin: Origin.secret } : column
  );
  const first = listed.findIndex(({ many }) => many);
  const last = listed.findLastIndex(({ many }) => many);
  const originsOf = (names: readonly string[]): Origin[] =>
    names.map((name, at) => {
      if (first < 0 ? listed.length === names.length : at < first) return listed[at].origin;
      const fromEnd = listed.length - (names.length - at);
      if (first >= 0 && fromEnd > last) return listed[fromEnd].origin;
      // Between two `*`, only its name tells which it is.
      const candidates = (first < 0 ? listed : listed.slice(first, last + 1))
        .filter((column) => first < 0 || [undefined, fold(name)].includes(column.name));
      if (candidates.some(({ ofHolder }) => ofHolder) && namesContent(name)) return Origin.secret;
      return worst([Origin.plain, ...candidates.map(({ origin }) => origin)]);
    });
  const mayBeHolder = (qualifier = ""): boolean =>
    aliases.holders.has(fold(qualifier)) ||
    (aliases.holders.size > 0 && !aliases.others.has(fold(qualifier)));
  return { originsOf, secretAliases, stored, mayBeHolder };
}

function statementColumns(statement: Term[], scope: SqlScope): Column[] {
  if (isQuery(statement)) return columnsOf(statement, scope);
  // Trino's `SHOW STATS` ends in the least and the greatest value of each column.
  const showsStats = is(statement[0], "SHOW") && is(statement[1], "STATS");
  return showsStats ? [STORED, { origin: Origin.secret }, { origin: Origin.secret }] : [STORED];
}

// A query, or `CREATE VIEW name [(columns)] AS query`.
function viewColumns(definition: Term[], scope: SqlScope): Column[] {
  const [terms] = split(definition, ";");
  if (!is(terms[0], "CREATE")) return columnsOf(terms, scope);
  const as = terms.findIndex((term) => is(term, "AS"));
  return renamed(columnsOf(terms.slice(as + 1), scope), inside(terms[as - 1], "("));
}

function columnsOf(terms: Term[], scope: SqlScope): Column[] {
  if (is(terms[0], "WITH")) return withCommonTables(terms.slice(1), scope);
  const sides = clausesOf(terms, (at) => is(terms[at], ...SET_OPERATORS))
    // Only a `UNION` adds rows.
    .filter(({ keyword }) => keyword === "" || keyword === "UNION")
    .map((side) => is(side.terms[0], "ALL", "DISTINCT") ? side.terms.slice(1) : side.terms);
  return sides.map((side) => sideColumns(side, scope)).reduce(union);
}

// `[RECURSIVE] name [(columns)] AS [MATERIALIZED] (query), … SELECT …`
function withCommonTables(terms: Term[], outer: SqlScope): Column[] {
  const common = new Map(outer.common);
  const scope = { ...outer, common };
  let rest = is(terms[0], "RECURSIVE") ? terms.slice(1) : terms;
  const definitions: { name: string; names?: Term[]; body: Term[] }[] = [];
  while (true) {
    const as = rest.findIndex((term) => is(term, "AS"));
    const at = rest.findIndex((term, place) => place > as && inside(term, "("));
    if (as < 0 || at < 0) return [UNFOLLOWED];
    const body = inside(rest[at], "(")!;
    definitions.push({ name: fold(rest[0].text), names: inside(rest[1], "("), body });
    rest = rest.slice(at + 1);
    if (!is(rest[0], ",")) break;
    rest = rest.slice(1);
  }
  // One may read itself or a later one, so a secret can move on by a column in each round.
  const known = (): string => JSON.stringify([...common]);
  const rounds = new Set<string>();
  while (!rounds.has(known())) {
    rounds.add(known());
    if (rounds.size > MAX_ROUNDS) return [UNFOLLOWED];
    for (const { name, names, body } of definitions) {
      // In `WITH users AS (SELECT * FROM users)`, the inner one is not yet this one.
      const readsItself = body.some((term) => is(term, "UNION"));
      const visible = new Map(common);
      if (!readsItself) visible.set(name, outer.common.get(name) ?? [STORED]);
      else if (!common.has(name)) visible.set(name, []);
      common.set(name, renamed(columnsOf(body, { ...scope, common: visible }), names));
    }
  }
  return columnsOf(rest, scope);
}

function sideColumns(terms: Term[], outer: SqlScope): Column[] {
  const nested = inside(terms[0], "(");
  if (nested) return columnsOf(nested, outer);
  if (is(terms[0], "TABLE")) return tableOf(terms.slice(1), outer)[0].columns;
  if (is(terms[0], "VALUES")) {
    const rows = terms.map((term) => inside(term, "(")).filter((row) => row !== undefined);
    return rows.map((row) => split(row, ",").map((it) => ({ origin: originOfSql(it, outer) })))
      .reduce(union, []);
  }
  // `a IS DISTINCT FROM b` and `WITHIN GROUP` begin no clause.
  const starts = (at: number): boolean =>
    is(terms[at], ...AFTER_COLUMNS) && !is(terms[at - 1], ".", "AS", "DISTINCT", "WITHIN");
  const [select, ...clauses] = clausesOf(terms, starts);
  const scope = { ...outer, tables: [...outer.tables] };
  const own = addTables(clauses.find(({ keyword }) => keyword === "FROM")?.terms ?? [], scope);
  const columns: Column[] = [];
  for (const item of split(withoutOptions(select.terms.slice(1)), ",")) {
    const added = itemColumns(item, own, scope);
    columns.push(...added);
    // In MySQL, a subquery can read the columns to its left.
    const aliases = added.filter(({ name, origin }) => name && origin === Origin.secret);
    scope.tables.push({ columns: aliases });
    noteSecretAliases(added, scope);
  }
  return columns;
}

function noteSecretAliases(columns: Column[], { secretAliases }: SqlScope): void {
  for (const { name, origin } of columns) {
    if (name && origin === Origin.secret) secretAliases.add(name);
  }
}

function withoutOptions(terms: Term[]): Term[] {
  if (is(terms[0], "DISTINCT") && is(terms[1], "ON")) return terms.slice(3);
  const isOption = terms[0]?.kind === "word" && SELECT_OPTIONS.test(terms[0].text) &&
    terms.length > 1 && !is(terms[1], ",", "AS", ".");
  return isOption ? withoutOptions(terms.slice(1)) : terms;
}

function itemColumns(item: Term[], own: FromItem[], scope: SqlScope): Column[] {
  const last = item.at(-1);
  if (is(last, "*")) {
    const value = inside(item.at(-3), "(");
    if (value) return [{ origin: transformed(originOfSql(value, scope)), many: true }];
    const tables = item.length === 1 ? own : tablesNamed(item.at(-3), scope);
    const columns = tables.flatMap((table) => table.columns);
    // A join may put the columns that it is made on first, so their order is not known.
    return tables.length > 1 ? [STORED, ...columns, STORED] : columns;
  }
  const hasAs = is(item.at(-2), "AS");
  // Trino's `address.* AS (a, b)` renames the fields of a row.
  if (hasAs && inside(last, "(")) return [UNFOLLOWED];
  const hasAlias = hasAs ||
    ((isName(last) || last?.kind === "text") && !is(last, ...NOT_ALIASES) &&
      endsOperand(item, item.length - 2));
  const origin = originOfSql(hasAlias ? item.slice(0, hasAs ? -2 : -1) : item, scope);
  const isColumn = isName(last) && (item.length === 1 || is(item.at(-2), "."));
  if (!hasAlias && !(isColumn && item.every((term) => isName(term) || is(term, ".")))) {
    return [{ origin }];
  }
  return [{ name: fold(last!.text), origin: named(last!.text, origin) }];
}

/** Adds the tables of a `FROM` to a scope, one by one, since each may read those before it. */
function addTables(from: Term[], scope: SqlScope): FromItem[] {
  return split(from, ",", "JOIN", "STRAIGHT_JOIN").filter((it) => it.length > 0).flatMap((item) => {
    const tables = tableOf(is(item[0], "LATERAL", "ONLY") ? item.slice(1) : item, scope);
    scope.tables.push(...tables);
    // `CREATE VIEW v (a, b)` and `t (a, b)` give names too.
    noteSecretAliases(tables.flatMap(({ columns }) => columns), scope);
    return tables;
  });
}

// `schema.table`, `function(…)`, `(query)` or `(a JOIN b)`, then `[AS] alias [(columns)]`
function tableOf(item: Term[], scope: SqlScope): FromItem[] {
  let at = is(item[0], "ROWS") && is(item[1], "FROM") ? 1 : 0;
  while (is(item[at + 1], ".")) at += 2;
  const name = item[at]?.text ?? "";
  const nested = inside(item[at], "(");
  const args = nested ? undefined : inside(item[at + 1], "(");
  let rest = withoutVersion(item.slice(at + (args ? 2 : 1)));
  if (rest.some((term) => is(term, "MATCH_RECOGNIZE"))) return [{ columns: [UNFOLLOWED] }];
  // `WITH ORDINALITY` adds a column that numbers the rows.
  const numbering = is(rest[0], "WITH") ? 1 : 0;
  if (numbering) rest = rest.slice(2);
  if (is(rest[0], "AS")) rest = rest.slice(1);
  const hasAlias = isName(rest[0]) && !is(rest[0], ...AFTER_TABLE);
  const alias = fold(hasAlias ? rest[0].text : name);
  const names = inside(rest[hasAlias ? 1 : 0], "(");
  if (args) return [{ alias, columns: functionColumns(name, args, names, numbering, scope) }];
  if (!nested) {
    const common = at === 0 ? scope.common.get(fold(name)) : undefined;
    const stored = { ...STORED, ofHolder: isSensitiveName(name) };
    if (!common) scope.stored.push(item.slice(0, at + 1).filter(isName));
    const derived = common ?? scope.views.get(fold(name));
    if (!derived) scope.aliases[stored.ofHolder ? "holders" : "others"].add(alias);
    return [{ alias, columns: renamed(derived ?? [stored], names) }];
  }
  if (isQuery(nested)) return [{ alias, columns: renamed(columnsOf(nested, scope), names) }];
  const joined = addTables(nested, { ...scope, tables: [...scope.tables] });
  if (!hasAlias) return joined;
  return [{ alias, columns: renamed([STORED, ...joined.flatMap((it) => it.columns)], names) }];
}

// Skips Trino's `FOR VERSION AS OF 7` or `FOR TIMESTAMP AS OF …`, up to any `alias (columns)`.
function withoutVersion(rest: Term[]): Term[] {
  if (!is(rest[0], "FOR") || !is(rest[3], "OF")) return rest;
  const [own] = split(rest.slice(4), ...AFTER_TABLE);
  const alias = own.findIndex((term, at) => isName(term) && endsOperand(own, at - 1));
  return alias < 0 ? [] : own.slice(alias);
}

function functionColumns(
  name: string,
  args: Term[],
  names: Term[] | undefined,
  numbering: number,
  scope: SqlScope,
): Column[] {
  const origin = worst([Origin.plain, transformed(resultOf(name, args, scope))]);
  if (!names) return [{ origin, many: true }];
  const listed = split(names, ",").map(([first]) => first?.text ?? "");
  // With more columns than arguments, it takes the values of a map or a row from under their names.
  const spreads = fold(name) === "unnest" && listed.length - numbering > split(args, ",").length;
  if (spreads) return [UNFOLLOWED];
  const columns = listed.map((it) => ({ name: fold(it), origin: named(it, origin) }));
  return [...columns, { origin, many: true }];
}

// `t (a, b)` names columns by their position.
function renamed(columns: Column[], list: Term[] | undefined): Column[] {
  if (!list) return columns;
  const names = split(list, ",").map(([name]) => name?.text ?? "");
  const known = knownPlaces(columns);
  const heads = names.map((name, at) => ({
    name: fold(name),
    origin: at < known ? named(name, columns[at].origin) : Origin.secret,
  }));
  return [...heads, ...columns.slice(Math.min(names.length, known))];
}

// The left side names the columns, and the right fills them by position.
function union(left: Column[], right: Column[]): Column[] {
  if (left.length === 0) return right;
  const known = Math.min(knownPlaces(left), knownPlaces(right));
  const isWhole = knownPlaces(right) === right.length;
  const rest = isWhole ? worst(right.slice(known).map(({ origin }) => origin)) : Origin.secret;
  return left.map((column, at) => ({
    ...column,
    origin: worst([column.origin, at < known ? right[at].origin : rest]),
  }));
}

/** How many columns come before the first `*`. */
function knownPlaces(columns: Column[]): number {
  const first = columns.findIndex(({ many }) => many);
  return first < 0 ? columns.length : first;
}
