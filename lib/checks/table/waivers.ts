import { and, isIn, or } from "../../graph/conditions/condition.ts";
import type { Waiver } from "../../project/definitions.ts";
import { timeOf } from "../../project/yaml/scalars.ts";
import type { Relation } from "../../tables/relation.ts";
import { renderSql } from "../../tables/render.ts";
import type { Sql } from "../../tables/sql.ts";
import type { Value, ValueMap } from "../../values/value.ts";
import { RowNames } from "../query/row_names.ts";
import { RowWaivers } from "../query/row_waivers.ts";
import { WaiverTally } from "../waiver_tally.ts";

/** A check's own waivers, as they apply to a table's rows. They match as they do a query's rows. */
export class TableWaivers {
  readonly tally: WaiverTally;
  /** The columns that they name. */
  readonly columns: string[];
  /** Those in force, with the table's own names in their keys, and the waivers as written. */
  readonly #written = new Map<Waiver, Waiver>();
  readonly #index: RowWaivers;

  constructor(all: Waiver[], private readonly table: Relation, now: Date) {
    this.tally = new WaiverTally(all, now);
    for (const waiver of this.tally.active) {
      const entries = Object.entries(waiver.key).map((
        [name, value],
      ) => [table.find(name)?.name, value]);
      // One that was written for a whole model may be meant for another table.
      if (entries.some(([column]) => column === undefined)) continue;
      this.#written.set({ ...waiver, key: Object.fromEntries(entries) }, waiver);
    }
    const fitting = [...this.#written.keys()];
    this.columns = [...new Set(fitting.flatMap(({ key }) => Object.keys(key)))];
    this.#index = new RowWaivers(fitting, new RowNames(this.columns, []));
  }

  /** Whether any of them could match a row. */
  get isActive(): boolean {
    return this.#written.size > 0;
  }

  /** Whether one of them matches a row. */
  matches(row: ValueMap): boolean {
    return this.#index.find(row).length > 0;
  }

  /** The same, and the row is tallied as waived. */
  excuses(row: ValueMap): boolean {
    return this.tally.excuse(this.#index.find(row).map((it) => this.#written.get(it)!));
  }

  /** A condition that is true of every row that one of them matches, and of few others. */
  mayMatch(): Sql {
    const keys = [...this.#written.keys()].map(({ key }) => key);
    const groups = Map.groupBy(keys, (key) => JSON.stringify(Object.keys(key).sort()));
    const conditions = [...groups.values()].map((alike) => {
      const lists = Object.keys(alike[0]).map((name) => ({
        name,
        values: alike.map((key) => key[name]),
      }));
      const plain = lists.filter(({ name, values }) =>
        values.every((it) => this.#isPlain(name, it))
      );
      return and(...plain.map(({ name, values }) => isIn(name, values)));
    });
    return renderSql(or(...conditions), this.table);
  }

  // Whether the database compares it with the column just as the index would. A time has many spellings.
  #isPlain(name: string, value: Value): boolean {
    const types = this.table.column(name).readings.map(({ type }) => type);
    if (typeof value === "bigint") return types.includes("integer");
    return typeof value === "string" && types.includes("string") &&
      !timeOf(value.replace(/\[.*/, ""));
  }
}
