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
  /** How many rows there are. */
  count: number;
}

/** One query for the rows of several checks, and how to take a check's own from its answer. */
export interface SharedListing {
  query: Sql;
  rowsOf(request: RowsRequest, answer: Value[][]): Value[][];
}

/** Finding a few rows reads the whole table, so the checks that need that do it together. */
export function planListing(table: Relation, requests: RowsRequest[]): SharedListing {
  const flags = requests.map(({ filter }) => sql`CASE WHEN ${filter} THEN 1 END`);
  const cells = new Map(requests.flatMap((it) => it.cells).map((cell) => [cell.key(), cell]));
  const keys = [...cells.keys()];
  const filter = whereClause(some(...requests.map((it) => it.filter)));
  const limit = rawSql(requests.reduce((sum, { count }) => sum + count, 0));
  return {
    query: sql`SELECT ${
      joinSql([...cells.values(), ...flags])
    }\nFROM ${table.from}${filter}\nLIMIT ${limit}`,
    rowsOf(request, answer) {
      const flagAt = keys.length + requests.indexOf(request);
      const places = request.cells.map((cell) => keys.indexOf(cell.key()));
      return answer.filter((row) => row[flagAt] !== null).map((row) => places.map((at) => row[at]));
    },
  };
}
