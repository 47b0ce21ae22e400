import { type Json, parseJson } from "../../values/json.ts";
import { httpFailure, type QueryError, queryFailure } from "./errors.ts";
import type { HttpAnswer } from "./http.ts";
import type { TypeSignature } from "./values.ts";

/** One answer in the course of a query. */
export interface Page {
  /** The query's. */
  id: string;
  /** Every page has them. */
  stats?: { state: string };
  /** Where to ask for more. The last page has none. */
  nextUri?: string;
  columns?: { name: string; typeSignature: TypeSignature }[];
  data?: Json[][];
  error?: QueryError;
}

/** An integer in a row, list or map that a JavaScript number may not hold. */
const LONG_INTEGER = /[[,:]\s*-?\d{16,}\s*[,\]}]/;

/** The page in an answer. It throws if there is none, or if the query has failed. */
export function pageOf(answer: HttpAnswer): Page {
  const page = answer.status === 200 ? parsePage(answer.text) : undefined;
  // Some other service's JSON has no `nextUri` either, and must not pass for a result with no rows.
  if (!page?.stats?.state) throw httpFailure(answer);
  if (page.error) throw queryFailure(page.error);
  return page;
}

function parsePage(text: string): Page | undefined {
  try {
    // Keeping every digit is several times slower, and most pages do not need it.
    return LONG_INTEGER.test(text) ? parseJson(text) as unknown as Page : JSON.parse(text);
  } catch {
    return undefined;
  }
}
