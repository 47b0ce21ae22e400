import { Decimal, type Value } from "../values/value.ts";
import type { Purpose } from "./dialect.ts";
import type { RowsRequest } from "./passes.ts";
import type { Asker, TablePlanner } from "./planner.ts";
import type { Relation } from "./relation.ts";
import { FALSE, negated, type Sql, sql, TRUE, whereClause } from "./sql.ts";

/** The rows of a table that one check examines. Every call keeps to that check's timeout. */
export class Rows {
  constructor(
    private readonly planner: TablePlanner,
    private readonly asker: Asker,
    readonly relation: Relation,
    readonly where: Sql = TRUE,
  ) {}

  /** How many of them a condition is true of. It shares the table's pass. */
  async count(condition: Sql = TRUE): Promise<number> {
    if (condition === FALSE) return 0;
    const write = (scope: Sql): Sql => {
      const counted = within(scope, condition);
      return counted === TRUE ? sql`count(*)` : this.relation.dialect.countWhere(counted);
    };
    return countOf(await this.#aggregate(write));
  }

  /**
   * The same for a condition that is never unknown, and true of most rows. Counting the others is
   * less work, and another check often wants that count too.
   */
  async countMost(condition: Sql): Promise<number> {
    const [all, others] = await Promise.all([this.count(), this.count(negated(condition))]);
    return all - others;
  }

  /** The largest value among those that a condition is true of. It shares the table's pass. */
  largest(value: Sql, condition: Sql): Promise<Value> {
    return this.#aggregate((scope) =>
      sql`max(CASE WHEN ${within(scope, condition)} THEN ${value} END)`
    );
  }

  /** Whether a condition is true of any row of the table, whatever the check's `where`. */
  async exists(condition: Sql = TRUE): Promise<boolean> {
    if (condition === FALSE) return false;
    const query = sql`SELECT 1 FROM ${this.relation.from}${whereClause(condition)} LIMIT 1`;
    return (await this.query(query)).length > 0;
  }

  /** All rows of a query with a small answer. */
  async query(query: Sql, purpose?: Purpose): Promise<Value[][]> {
    const rows: Value[][] = [];
    await this.stream(query, (row) => rows.push(row), purpose);
    return rows;
  }

  /** The few rows that a filter picks, in a query that other checks may share. */
  few(request: RowsRequest): Promise<Value[][]> {
    return this.planner.fewRows(this.relation, request, this.asker);
  }

  /** Streams a large answer. */
  stream(query: Sql, sink: (row: Value[]) => void, purpose: Purpose = "other"): Promise<void> {
    return this.planner.send({ table: this.relation, query, askers: [this.asker], purpose }, sink);
  }

  /** All the rows of another table of the same database. */
  async other(name: string): Promise<Rows> {
    return new Rows(this.planner, this.asker, await this.planner.open(name));
  }

  #aggregate(write: (scope: Sql) => Sql): Promise<Value> {
    return this.planner.aggregate(this.relation, { where: this.where, write }, this.asker);
  }
}

/** Both are true. Unlike `AND`, it never runs the condition, which may raise an error, outside the scope. */
export function within(scope: Sql, condition: Sql): Sql {
  if (scope === TRUE || condition === FALSE) return condition;
  return condition === TRUE ? scope : sql`CASE WHEN ${scope} THEN ${condition} END`;
}

/** A count as a database returns it. A sum of counts may be a decimal. */
export function countOf(value: Value): number {
  return Number(value instanceof Decimal ? value.text : value);
}
