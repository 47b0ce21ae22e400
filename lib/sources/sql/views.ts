import { isSystemTable } from "./system_tables.ts";
import type { Dialect } from "./dialect.ts";
import type { Fetch } from "./inspect.ts";
import { unlessRefused } from "./vacuity/empty_tables.ts";
import { viewLookup } from "./paths.ts";

/** A view's query, or its whole `CREATE VIEW`. Undefined for a table, or if it may not be read. */
export async function viewDefinition(
  { catalog, provider, syntax }: Dialect,
  fetch: Fetch,
  path: string[],
): Promise<string | undefined> {
  const name = path.map(syntax.quoteName).join(".");
  const isSystem = isSystemTable(catalog, fetch, { path, written: name });
  if (await unlessRefused(isSystem, true)) return undefined;
  const lookup = fetch(...viewLookup(catalog, { path, written: name }));
  const sql = (await unlessRefused(lookup, undefined))?.rows[0]?.[0];
  if (!sql) return undefined;
  if (provider !== "mysql") return String(sql);
  // MySQL leaves the names of `CREATE VIEW v (a, b)` out of the definition.
  const shape = await unlessRefused(fetch(`SELECT * FROM ${name} LIMIT 0`), undefined);
  if (!shape) return String(sql);
  return `CREATE VIEW ${name} (${shape.columns.map(syntax.quoteName).join(", ")}) AS ${sql}`;
}
