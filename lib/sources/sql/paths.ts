import type { ValueMap } from "../../values/value.ts";
import type { SqlCatalog } from "./dialect.ts";

/** The parts of a table's name, for a query on the catalog. */
export function pathParameters(path: string[]): ValueMap {
  return { catalog: path.at(-3) ?? null, schema: path.at(-2) ?? null, table: path.at(-1)! };
}

/** The query for a view's SQL, and its parameters. `written` is its `path` as a query writes it. */
export function viewLookup(
  catalog: SqlCatalog,
  { path, written }: { path: string[]; written: string },
): [text: string, params: ValueMap] {
  return [catalog.view(path), { ...pathParameters(path), name: written }];
}

/** Where a table is if its name starts from a view's place: `orders` in `shop.recent` is `shop.orders`. */
export function besideView(view: string[], path: string[]): string[] {
  return [...view.slice(0, -path.length), ...path];
}
