import type { Condition, Displayed } from "../graph/conditions/condition.ts";
import type { RowTest } from "../graph/graph.ts";
import type { Value } from "../values/value.ts";
import { findSharedKeys } from "./measure/duplicates.ts";
import { findNewest, type NewestTime } from "./measure/newest.ts";
import { type BrokenRowReferences, findDanglingRows } from "./measure/references.ts";
import { badValueOf, selectFrom, type TableOffenders } from "./offenders.ts";
import { renderSql, renderViolation } from "./render.ts";
import { type Rows, within } from "./rows.ts";
import { every, FALSE, negated, some, type Sql, sql, TRUE, unlessTrue } from "./sql.ts";
import type { WrittenSql } from "./written.ts";

/** The exact outcome of a test of rows. */
export interface TableCount {
  population: number;
  offenders: TableOffenders[];
}

/** A table, as one check sees it. It is to a rule what a `Graph` is, and keeps to the check's `where`. */
export class Table {
  /** `conditions` holds the check's own conditions by their text. */
  constructor(readonly rows: Rows, private readonly conditions: ReadonlyMap<string, WrittenSql>) {}

  /** What the suite calls it. */
  get name(): string {
    return this.rows.relation.name;
  }

  /** Whether the check has a `where`. */
  get filtered(): boolean {
    return this.rows.where !== TRUE;
  }

  /** How many rows have all these columns, and the query that counts them. */
  async count(needs: string[] = []): Promise<{ count: number; query: Sql }> {
    const { relation, where } = this.rows;
    const has = every(...needs.map((name) => relation.has(name)));
    const query = selectFrom([sql`count(*)`], { from: relation.from, filter: every(where, has) });
    return { count: await this.rows.countMost(has), query };
  }

  /** Applies a row test. All tests on one table share one pass. */
  scan({ needs = [], among, ok, shows }: Omit<RowTest, "population">): Promise<TableCount> {
    const { relation } = this.rows;
    const examined = every(
      ...needs.map((name) => relation.has(name)),
      among && negated(renderViolation(among, relation, needs)),
    );
    return this.#tally(examined, ok ? renderViolation(ok, relation, needs) : FALSE, shows);
  }

  /** One of the check's own conditions. */
  written(text: string): WrittenSql {
    return this.conditions.get(text)!;
  }

  /** Applies one of the check's own conditions. An offender shows the columns that it reads. */
  scanWritten(text: string): Promise<TableCount> {
    const { sql: condition, columns } = this.written(text);
    const shows: Displayed = { kind: "values", properties: columns };
    const isBad = unlessTrue(condition);
    return this.#tally(
      TRUE,
      isBad,
      columns.length > 0 ? shows : undefined,
      within(this.rows.where, isBad),
    );
  }

  /** The rows with a value in a column that is not named, and how many have each such column. */
  async scanUnnamed(
    named: string[],
  ): Promise<TableCount & { strays: { name: string; count: number }[] }> {
    const { rows } = this;
    const { relation } = rows;
    const allowed = new Set(named.map((name) => relation.find(name)));
    const names = relation.shape.columns.filter((it) => !allowed.has(it)).map(({ name }) => name);
    const presences = names.map((name) => relation.has(name));
    const [found, ...counts] = await Promise.all([
      this.#tally(TRUE, some(...presences)),
      ...presences.map((has) => rows.count(has)),
    ]);
    const value = { cells: presences, of: (has: Value[]) => names.filter((_, at) => has[at]) };
    return {
      population: found.population,
      offenders: [{ ...found.offenders[0], value }],
      strays: names.map((name, at) => ({ name, count: counts[at] })).filter((it) => it.count > 0),
    };
  }

  /** The rows that share a key, by a grouping beside the pass, unless a constraint rules them out. */
  sharedKeys(key: string[], cap: number): Promise<TableOffenders> {
    return findSharedKeys(this.rows, key, cap);
  }

  /** The rows whose value is in no row of `target`'s column. */
  danglingRows(
    property: string,
    target: Table,
    targetProperty: string,
  ): Promise<BrokenRowReferences> {
    return findDanglingRows(this.rows, property, target.rows.relation, targetProperty);
  }

  /** The newest time in a column, up to a horizon. */
  newest(property: string, horizon: Temporal.ZonedDateTime): Promise<NewestTime & { query: Sql }> {
    return findNewest(this.rows, property, horizon);
  }

  /** Whether a condition is true of any row, whatever the check's `where`. */
  hasRow(condition?: Condition): Promise<boolean> {
    return this.rows.exists(condition && renderSql(condition, this.rows.relation));
  }

  /** Another table of the same database, with no `where`. */
  async other(name: string): Promise<Table> {
    return new Table(await this.rows.other(name), new Map());
  }

  /** Whether two names are those of one column of one table. */
  isSameColumn(property: string, other: Table, otherProperty: string): boolean {
    const [own, theirs] = [this.rows.relation, other.rows.relation];
    return own.from.key() === theirs.from.key() &&
      own.column(property).name === theirs.column(otherProperty).name;
  }

  // `examined` is never unknown. `listedBy` stands for `isBad` in the query that lists offenders.
  async #tally(
    examined: Sql,
    isBad: Sql,
    shows?: Displayed,
    listedBy = isBad,
  ): Promise<TableCount> {
    const { rows } = this;
    const value = badValueOf(shows, rows.relation);
    const [population, count] = await Promise.all([
      rows.countMost(examined),
      // Few rows are bad, so the rest is seldom worked out.
      rows.count(every(isBad, examined)),
    ]);
    const all = { from: rows.relation.from, filter: every(rows.where, examined, listedBy) };
    return { population, offenders: [{ count, all, value }] };
  }
}
