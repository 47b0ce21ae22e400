// All that differs from one database to another when a rule runs on a table. A dialect says how
// to read each column so that plain `=`, `<` and `IN` mean what they mean on a graph.

import type { Fetch } from "../sources/sql/inspect.ts";
import type { Settings, Syntax } from "../sources/sql/statement.ts";
import type { TimeType } from "../values/value.ts";
import type { RegexFlavour } from "./regex/write.ts";
import type { Sql } from "./sql.ts";

/** The times that lie on the calendar. A `datetime` is zoned. */
export type CalendarType = "date" | "localdatetime" | "datetime";

/** What a value is, in the graph's terms. */
export type ReadType = "string" | "integer" | "float" | "boolean" | "point" | "list" | TimeType;

/** One way to read a column: as values of one type. */
export interface Reading {
  type: ReadType;
  /** The rows, of those with a value, that can be read so. By default, all. It is never unknown. */
  when?: Sql;
  /** The value. Text compares by its exact characters, whatever the column's collation. */
  value: Sql;
  /** For text whose characters a regex would not see as Unicode's. */
  isNotUnicode?: boolean;
  /** For a binary float, its size in bits. Any other number is exact. */
  bits?: 32 | 64;
  /** For a number that can be NaN: whether it is. */
  isNaN?: Sql;
  /** For a number that can be infinite: positive infinity, which may be negated. */
  infinity?: Sql;
  /** For a time that is stored as text: its day, and its local time if it states one. */
  stated?: { day: Sql; local?: Sql };
  /** For a list: whether `test` is true of each item that is not null. It is never unknown. */
  everyItem?(test: (item: Reading[]) => Sql): Sql;
}

/** A column of a table or view. */
export interface Column {
  name: string;
  /** Its type, as the database names it. */
  declared: string;
  /** Whether the database really keeps nulls out of it. */
  isRequired: boolean;
  /**
   * How its values can be read. Most columns have one reading. In SQLite each value has a type of
   * its own, and text may also be a date. JSON and the like have none, so only presence is tested.
   */
  readings: Reading[];
  /** Equal for two rows exactly when their values are. Undefined if they cannot be compared. */
  identity?: Sql;
  /** The name of one value's type, if that is not always `declared`. */
  typeName?: Sql;
}

/** What the catalog says of a table or view. */
export interface TableShape {
  columns: Column[];
  /** The keys that the database really keeps unique in all rows, the primary one first. */
  uniqueKeys: string[][];
  /** False only if it is certainly no view. A view may rename a secret. */
  mayBeView: boolean;
}

/** A table's whole name, and its shape. */
export interface FoundTable {
  path: string[];
  shape: TableShape;
}

/**
 * What a query is for: a table's shared `pass`, a `grouping` by a key that is nearly unique, a pass
 * while such a grouping runs, a `search` of the whole table for a few rows, or anything else.
 */
export type Purpose = "pass" | "grouping" | "passBesideGrouping" | "search" | "other";

/** How rules are written for one database. */
export interface TableDialect {
  syntax: Syntax;
  /** Reads the catalog. A column is referred to by its quoted name alone. */
  describe(path: string[], fetch: Fetch): Promise<TableShape>;
  /**
   * Finds and describes a table in one query. It gives undefined unless the
   * parts of the name fit a table exactly.
   */
  find?(parts: string[], fetch: Fetch): Promise<FoundTable | undefined>;
  /** What the server is told so that it plans such a query well. It never changes an answer. */
  settings?: Record<Purpose, Settings>;
  /** Past this many rows, a table is not read once more for a report's commonest values. */
  maxRowsToRecount?: number;
  /**
   * Where a filter reads far past the rows that its `LIMIT` needs, common offenders are first looked
   * for in the head of the table, of at most this many rows.
   */
  maxHeadRows?: number;
  /**
   * Every value that is not null can be read, so a comparison of one is never unknown. Then a plain
   * `NOT` finds violations, which is less work.
   */
  comparesCertainly?: boolean;
  /** The aggregate that counts the rows for which a condition is true. */
  countWhere(condition: Sql): Sql;
  /** How many digits of a second it stores at most, up to 9. */
  timeDigits: 3 | 6 | 9;
  /**
   * A time that compares with the readings of its type. `text` is `2024-01-31`, or
   * `2024-01-31 09:00:00.000000` with `timeDigits` digits. A zoned one is in UTC.
   */
  time(type: CalendarType, text: string): Sql;
  /** The server's clock: as an instant, or as the local time that many minutes ahead of UTC. */
  now(type: "datetime" | "localdatetime", offsetMinutes: number): Sql;
  regex: RegexFlavour;
  /** Whether a regex in that flavour is found in a string reading's value. */
  matches(text: Sql, regex: Sql): Sql;
}
