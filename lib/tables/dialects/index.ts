import type { Provider } from "../../values/codes.ts";
import type { TableDialect } from "../dialect.ts";

const DIALECTS: Partial<Record<Provider, () => Promise<{ dialect: TableDialect }>>> = {
  postgres: () => import("./postgres.ts"),
  mysql: () => import("./mysql.ts"),
  sqlite: () => import("./sqlite.ts"),
  trino: () => import("./trino.ts"),
};

/** How rules are written for a kind of database. Undefined if it has no tables. */
export async function tableDialectOf(provider: Provider): Promise<TableDialect | undefined> {
  return (await DIALECTS[provider]?.())?.dialect;
}
