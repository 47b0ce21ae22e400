import { byCodePoint } from "../../values/compare.ts";
import { fail } from "../../values/problem.ts";
import { nearest, quote } from "../../values/text.ts";
import { rowToMap, type Value, type ValueMap } from "../../values/value.ts";
import type { Table } from "../source.ts";
import type { Dialect } from "./dialect.ts";
import { pathParameters } from "./paths.ts";

/** Runs a query with a small result and returns all of it. */
export type Fetch = (
  text: string,
  params?: ValueMap,
) => Promise<{ columns: readonly string[]; rows: Value[][] }>;

/** The tables and views of one schema, or of all but the system's own. */
export async function listTables(
  { provider, catalog }: Dialect,
  fetch: Fetch,
  wanted: string | undefined,
): Promise<Table[]> {
  const { rows } = await fetch(catalog.columns, { schema: wanted ?? null });
  if (rows.length === 0 && wanted !== undefined && !/^\w+(\.\w+)*$/.test(wanted)) {
    fail(
      `${provider}.schema_not_found`,
      `${quote(wanted)} is not a valid schema name`,
      "Leave the schema out to list the tables of every schema.",
    );
  }
  const byTable = Map.groupBy(rows as string[][], ([schema, table]) => `${schema}\0${table}`);
  return [...byTable].sort(([a], [b]) => byCodePoint(a, b)).map(([, columns]) => ({
    schema: columns[0][0],
    table: columns[0][1],
    columns: columns.map(([, , name, type, nulls]) => ({ name, type, nullable: nulls === "YES" })),
  }));
}

/** Up to `limit` rows of a table. Its name is looked up, so what was typed never becomes SQL. */
export async function sampleTable(
  dialect: Dialect,
  fetch: Fetch,
  table: string,
  limit: number,
): Promise<ValueMap[]> {
  const path = (await findTable(dialect, fetch, table)).map(dialect.syntax.quoteName).join(".");
  const { columns, rows } = await fetch(`SELECT * FROM ${path} LIMIT $limit`, {
    limit: BigInt(limit),
  });
  return rows.map((row) => rowToMap(columns, row));
}

/** The schema and name of the table or view that a person means, after its catalog if it has one. */
export async function findTable(dialect: Dialect, fetch: Fetch, wanted: string): Promise<string[]> {
  const { named, relations: listing } = dialect.catalog;
  if (named) {
    const path = wanted.split(".");
    const [found] = (await fetch(named(path), pathParameters(path))).rows;
    if (found && path.length <= found.length) return found as string[];
  }
  const { rows } = await fetch(listing);
  const relations = (rows as [string, string, bigint][]).map(([schema, table, visible]) => ({
    path: [schema, table],
    names: visible ? [`${schema}.${table}`, table] : [`${schema}.${table}`],
  }));
  // The exact spelling wins. Failing that, letter case may differ if only one table fits.
  for (const fold of [(name: string) => name, (name: string) => name.toLowerCase()]) {
    const found = relations.filter(({ names }) => names.map(fold).includes(fold(wanted)));
    if (found.length === 1) return found[0].path;
  }
  const near = relations.find(({ path }) => path[1] === wanted)?.names[0] ??
    nearest(wanted, relations.flatMap(({ names }) => names));
  fail(
    `${dialect.provider}.table_not_found`,
    `No table or view is named ${quote(wanted)}`,
    near ? `Replace it with ${quote(near)}.` : "List the tables with describe_schema.",
  );
}
