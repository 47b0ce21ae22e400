import { present } from "../../graph/conditions/condition.ts";
import type { Table } from "../../tables/table.ts";
import { plural, quote } from "../../values/text.ts";
import type { UnmetNeed } from "../rule.ts";

/** `3 orders rows`, as `formatMembers` has it for a graph. */
export function formatRows(count: number, table: string): string {
  return plural(count, `${table} row`);
}

/** The need for a table to have a row. */
export function emptyTable(table: string): UnmetNeed {
  return {
    reason: `the table ${quote(table)} has no rows`,
    fix: "Load the missing data, or correct the name of the table or database.",
  };
}

/** The need for each of these columns to have a value in some row, whatever the check's `where`. */
export async function firstWithoutValue(
  table: Table,
  columns: string[],
): Promise<UnmetNeed | undefined> {
  const found = await Promise.all(columns.map((name) => table.hasRow(present(name))));
  const empty = columns.find((_, at) => !found[at]);
  if (empty === undefined) return undefined;
  return {
    reason: `no row of ${quote(table.name)} has a value in ${quote(empty)}`,
    fix: "Correct the check, or load the missing data.",
  };
}
