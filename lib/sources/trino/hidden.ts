import { httpFailure, TrinoError } from "./errors.ts";
import { BUSY_STATUSES, type TrinoHttp } from "./http.ts";

const SERVER_ERROR = 500;

/** A table as the coordinator's record of a query describes it, with the account's policies. */
interface ReferencedTable {
  catalog: string;
  schema: string;
  table: string;
  filters?: string[];
  columns?: { column: string; mask?: string | null }[];
}

/**
 * Throws if a row filter or a column mask applies to a query that has been planned. Its result gives
 * no sign of either. The record that does is outside the client protocol, so a gateway may lack it.
 */
export async function refuseHiddenData(
  http: TrinoHttp,
  queryId: string,
  signal: AbortSignal,
): Promise<void> {
  const path = `/v1/query/${encodeURIComponent(queryId)}?pruned=true`;
  const answer = await http.sendPatiently({ method: "GET", path, signal });
  const { status, headers, text } = answer;
  // A fault says nothing of whether there is a record, so the query must not go on as if unfiltered.
  if (status === SERVER_ERROR || BUSY_STATUSES.includes(status)) throw httpFailure(answer);
  if (status !== 200 || !headers["content-type"]?.includes("json")) return;
  const tables: ReferencedTable[] = JSON.parse(text).referencedTables ?? [];
  for (const { catalog, schema, table, filters = [], columns = [] } of tables) {
    const name = `${catalog}.${schema}.${table}`;
    if (filters.length > 0) throw new TrinoError(`a row filter applies to ${name}`, "data_hidden");
    const masked = columns.find(({ mask }) => mask);
    if (masked) throw new TrinoError(`a mask applies to ${name}.${masked.column}`, "data_hidden");
  }
}
