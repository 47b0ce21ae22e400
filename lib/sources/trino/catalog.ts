import type { SqlCatalog } from "../sql/dialect.ts";
import { syntax } from "./syntax.ts";

/** Trino keeps every name in lower case. */
const SCHEMA = "lower(coalesce($schema, current_schema))";

/**
 * What follows FROM to read what `information_schema` says of the table at `path`, whose parts are
 * the parameters. It folds to two equalities. Otherwise Trino would list a whole lake to find one name.
 */
export function entriesOf(path: string[], view: "tables" | "views" | "columns"): string {
  const prefix = path.length > 2 ? `${syntax.quoteName(path[0])}.` : "";
  return `${prefix}information_schema.${view}
    WHERE table_schema = ${SCHEMA} AND table_name = lower($table)`;
}

/** Queries on the catalog that the URI names, or on the one that a table's name starts with. */
export const catalog: SqlCatalog = {
  // Naming a table shows whether the catalog exists.
  version: "SELECT version(), count(*) FROM information_schema.schemata WHERE false",
  columns: `
    SELECT table_schema, table_name, column_name, data_type, is_nullable
    FROM information_schema.columns
    WHERE table_schema = $schema OR ($schema IS NULL AND table_schema <> 'information_schema')
    ORDER BY ordinal_position`,
  relations: `
    SELECT table_schema, table_name, table_schema = current_schema FROM information_schema.tables`,
  named: (path) =>
    `SELECT table_catalog, table_schema, table_name FROM ${entriesOf(path, "tables")}`,
  view: (path) => `
    SELECT view_definition FROM ${entriesOf(path, "views")}
    UNION ALL
    SELECT definition FROM system.metadata.materialized_views
    WHERE catalog_name = lower(coalesce($catalog, current_catalog))
      AND schema_name = ${SCHEMA} AND name = lower($table)`,
  viewsKeepShortNames: true,
  system: /^(system\.[^.]+\.|([^.]+\.)?information_schema\.)/,
};
