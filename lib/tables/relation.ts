import { fail } from "../values/problem.ts";
import { nearest, quote } from "../values/text.ts";
import type { Column, TableDialect, TableShape } from "./dialect.ts";
import { joinSql, rawSql, type Sql, sql, TRUE } from "./sql.ts";

/** A table or view that has been found in the catalog. */
export class Relation {
  /** Its quoted name, to stand after `FROM`. */
  readonly from: Sql;
  #presences = new Map<Column, Sql>();

  /** `name` is what the suite calls it. */
  constructor(
    readonly name: string,
    readonly path: string[],
    readonly shape: TableShape,
    readonly dialect: TableDialect,
  ) {
    this.from = joinSql(path.map((part) => rawSql(dialect.syntax.quoteName(part))), ".");
  }

  /** The column that a suite means. Letter case may differ if only one fits, as for a table. */
  find(name: string): Column | undefined {
    const { columns } = this.shape;
    const alike = columns.filter((it) => it.name.toLowerCase() === name.toLowerCase());
    return alike.length === 1 ? alike[0] : alike.find((it) => it.name === name);
  }

  /** The same, but it errors the check if there is none. */
  column(name: string): Column {
    const found = this.find(name);
    if (found) return found;
    const near = nearest(name, this.shape.columns.map((it) => it.name));
    fail(
      "engine.schema_reference_missing",
      `The table ${quote(this.name)} has no column ${quote(name)}`,
      near ? `Replace it with ${quote(near)}.` : "Correct the name, or add the column.",
    );
  }

  /** Whether a row has a value in a column. It is one object for each, so that `every` drops repeats. */
  has(name: string): Sql {
    return this.#presences.getOrInsertComputed(
      this.column(name),
      (column) => column.isRequired ? TRUE : sql`${this.#quoted(column)} IS NOT NULL`,
    );
  }

  /** A column's value, to be shown. Text is read as it is compared, without the padding of its type. */
  selected(name: string): Sql {
    const column = this.column(name);
    const [reading] = column.readings;
    const isPadded = /^(char|character)\(/i.test(column.declared) && reading && !reading.when;
    return isPadded ? reading.value : this.#quoted(column);
  }

  /** Whether the database keeps these columns unique, or some of them. */
  isUnique(key: string[]): boolean {
    const names = key.map((name) => this.column(name).name);
    return this.shape.uniqueKeys.some((unique) => unique.every((name) => names.includes(name)));
  }

  /** Errors a check that would compare the values of a column whose type does not allow it. */
  refuseType({ name, declared }: Column, why: string): never {
    fail(
      "engine.invalid_check",
      `The column ${quote(name)} of ${quote(this.name)} is of type ${quote(declared)}, ${why}`,
      'Write the test in SQL with "assert" or a query, or check a view that converts the column.',
    );
  }

  #quoted({ name }: Column): Sql {
    return rawSql(this.dialect.syntax.quoteName(name));
  }
}
