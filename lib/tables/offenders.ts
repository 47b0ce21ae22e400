import type { Displayed } from "../graph/conditions/condition.ts";
import { rowToMap, type Value } from "../values/value.ts";
import type { Relation } from "./relation.ts";
import { joinSql, type Sql, sql, whereClause } from "./sql.ts";

/** Some rows of a table: what follows `FROM`, and a condition. The table's columns are in scope. */
export interface Selection {
  from: Sql;
  filter: Sql;
}

/** How an offender's bad value is read. */
export interface BadValue {
  /** What to select for it. */
  cells: Sql[];
  /** The value, from those cells. */
  of(cells: Value[]): Value;
  /** The name of its type, if that is listed beside it. */
  typeOf?(cells: Value[]): string;
  /** The column that it comes from, which decides masking. */
  property?: string;
}

/** Offending rows, for the engine to name, waive and cap. */
export interface TableOffenders {
  count: number;
  all: Selection;
  /** A cheaper selection, with at least as many of them as a report lists. */
  first?: Selection;
  value: BadValue;
}

/** The head of a table is expected to hold this many times the offenders that are wanted. */
const HEAD_MARGIN = 4;

/** A head that is more of its table than this saves too little. */
const MAX_HEAD_SHARE = 0.1;

/** How to read what a row test shows for an offender. */
export function badValueOf(shows: Displayed | undefined, table: Relation): BadValue {
  switch (shows?.kind) {
    case "value":
      return {
        cells: [table.selected(shows.property)],
        of: ([value]) => value,
        property: table.column(shows.property).name,
      };
    case "values": {
      const names = shows.properties.map((name) => table.column(name).name);
      return { cells: names.map((name) => table.selected(name)), of: (it) => rowToMap(names, it) };
    }
    case "type": {
      const { typeName, declared } = table.column(shows.property);
      const value = badValueOf({ kind: "value", property: shows.property }, table);
      return {
        ...value,
        cells: typeName ? [...value.cells, typeName] : value.cells,
        typeOf: ([, name = declared]) => String(name),
      };
    }
    default:
      return { cells: [], of: () => null };
  }
}

/** The value of a key: that of its one column, or a map of all. */
export function keyDisplayed(key: string[]): Displayed {
  return key.length > 1 ? { kind: "values", properties: key } : { kind: "value", property: key[0] };
}

/** How many of a table's first rows should hold `wanted` offenders, if those are worth a look. */
export function headRowsFor(
  { dialect }: Relation,
  wanted: number,
  { count, population }: { count: number; population: number },
): number | undefined {
  const rows = Math.ceil(HEAD_MARGIN * wanted * population / count);
  return rows <= Math.min(dialect.maxHeadRows ?? 0, MAX_HEAD_SHARE * population) ? rows : undefined;
}

/** The query that gives these cells for each row of a selection. */
export function selectFrom(cells: Sql[], { from, filter }: Selection): Sql {
  const list = cells.length > 0 ? joinSql(cells) : sql`1`;
  return sql`SELECT ${list}\nFROM ${from}${whereClause(filter)}`;
}
