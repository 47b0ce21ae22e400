// Folds what many checks ask of one table into one `SELECT`, as a value.

import type { Value } from "../values/value.ts";
import type { Relation } from "./relation.ts";
import { joinSql, rawSql, some, type Sql, sql, TRUE, whereClause } from "./sql.ts";

/** PostgreSQL and SQLite limit a query's columns to a little over 1,000. */
const MAX_AGGREGATES = 500;

/** One aggregate that a check wants of a table. */
export interface AggregateRequest {
  /** The check's `where`. Equal conditions are one object. */
  where: Sql;
  /** The aggregate over the rows for which `scope` is true. */
  write(scope: Sql): Sql;
}

/** One query, and for each request the column that answers it. */
export interface Pass<Request> {
  query: Sql;
  columns: Map<Request, number>;
}

/**
 * The queries that answer the requests: one, unless they are very many. Equal aggregates are worked
 * out once. If every request has a `where`, the server is told of them, and may use an index.
 */
export function planPasses<Request extends AggregateRequest>(
  table: Relation,
  requests: Request[],
): Pass<Request>[] {
  const wheres = [...new Set(requests.map(({ where }) => where))];
  const aggregateOf = ({ where, write }: Request): Sql => write(wheres.length > 1 ? where : TRUE);
  const written = requests.map((request) => ({ request, aggregate: aggregateOf(request) }));
  const distinct = [...Map.groupBy(written, ({ aggregate }) => aggregate.key()).values()];
  const passes: Pass<Request>[] = [];
  while (distinct.length > 0) {
    const served = distinct.splice(0, MAX_AGGREGATES);
    const aggregates = joinSql(served.map(([{ aggregate }]) => aggregate), ",\n  ");
    passes.push({
      query: sql`SELECT ${aggregates}\nFROM ${table.from}${whereClause(some(...wheres))}`,
      columns: new Map(
        served.flatMap((all, at) => all.map(({ request }) => [request, at] as const)),
      ),
    });
  }
  return passes;
}

/** A few rows that a check wants of a table. */
export interface RowsRequest {
  cells: Sql[];
  filter: Sql;
  /** How many rows there are, or with `headRows`, how many are wanted. */
  count: number;
  /** Only this many of the table's first rows need be looked at. */
  headRows?: number;
}

/** One query for the rows of several checks, and how to take a check's own from its answer. */
export interface SharedListing {
  query: Sql;
  rowsOf(request: RowsRequest, answer: Value[][]): Value[][];
}

/**
 * Finding a few rows reads the whole table, or its head, so the checks that need that do it together.
 * All of the requests have `headRows`, or none.
 */
export function planListing(table: Relation, requests: RowsRequest[]): SharedListing {
  const flags = requests.map(({ filter }) => sql`CASE WHEN ${filter} THEN 1 END`);
  const cells = new Map(requests.flatMap((it) => it.cells).map((cell) => [cell.key(), cell]));
  const keys = [...cells.keys()];
  const select = requests[0].headRows === undefined ? selectEverywhere : selectInHead;
  return {
    query: select(table, [...cells.values(), ...flags], requests),
    rowsOf(request, answer) {
      const flagAt = keys.length + requests.indexOf(request);
      const places = request.cells.map((cell) => keys.indexOf(cell.key()));
      return answer.filter((row) => row[flagAt] !== null).map((row) => places.map((at) => row[at]));
    },
  };
}

function selectEverywhere({ from }: Relation, cells: Sql[], requests: RowsRequest[]): Sql {
  const filter = whereClause(some(...requests.map((it) => it.filter)));
  const limit = rawSql(requests.reduce((sum, { count }) => sum + count, 0));
  return sql`SELECT ${joinSql(cells)}\nFROM ${from}${filter}\nLIMIT ${limit}`;
}

// The last cells are the requests' flags. Rows are capped for each combination of flags, so that
// one check's many offenders neither crowd out another's nor all come back.
function selectInHead({ from }: Relation, cells: Sql[], requests: RowsRequest[]): Sql {
  const names = cells.map((_, at) => rawSql(`c${at}`));
  const flags = names.slice(-requests.length);
  const headRows = rawSql(Math.max(...requests.map((it) => it.headRows!)));
  const cap = rawSql(Math.max(...requests.map(({ count }) => count)));
  return sql`SELECT * FROM (
SELECT *, row_number() OVER (PARTITION BY ${joinSql(flags)}) AS place
FROM (SELECT ${joinSql(cells)} FROM ${from} LIMIT ${headRows}) AS head(${joinSql(names)})
WHERE ${some(...flags.map((flag) => sql`${flag} IS NOT NULL`))}
) AS flagged WHERE place <= ${cap}`;
}
