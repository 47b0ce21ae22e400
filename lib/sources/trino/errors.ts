import type { FailureKind } from "../sql/dialect.ts";
import { BUSY_STATUSES, type HttpAnswer } from "./http.ts";

/** How a page of a result says that the query failed. */
export interface QueryError {
  message?: string;
  errorName: string;
  errorLocation?: { lineNumber: number };
}

/** By Trino's name for an error. */
const FAILURES: [RegExp, FailureKind][] = [
  [/^PERMISSION_DENIED$/, "permission_denied"],
  [/^(CATALOG|SCHEMA)_NOT_FOUND$/, "database_not_found"],
  [/^EXCEEDED_TIME_LIMIT$/, "timeout"],
  [/^SERVER_(STARTING_UP|SHUTTING_DOWN)$/, "unreachable"],
];

/** A failure that the coordinator, or a gateway before it, has reported. */
export class TrinoError extends Error {
  /** `position` is the line of the query that is at fault, if the fault is in its text. */
  constructor(message: string, readonly kind: FailureKind, readonly position?: number) {
    super(message);
  }
}

/** The error of a query that failed. */
export function queryFailure({ message, errorName, errorLocation }: QueryError): TrinoError {
  const kind = FAILURES.find(([name]) => name.test(errorName))?.[1] ?? "query_failed";
  return new TrinoError(message ?? errorName, kind, errorLocation?.lineNumber);
}

/** The error of an answer that is no page of a result. */
export function httpFailure({ status, headers, text }: HttpAnswer): TrinoError {
  if (headers.location !== undefined) {
    return new TrinoError(`HTTP ${status}, a redirect, which is not followed`, "unreachable");
  }
  if (status === 200) return new TrinoError("the answer is not Trino's", "unreachable");
  // Trino explains itself in plain text. A gateway's page of HTML would say nothing more.
  const isExplained = headers["content-type"]?.startsWith("text/plain") && text !== "";
  const message = isExplained ? `HTTP ${status}, ${text}` : `HTTP ${status}`;
  if (status === 401 || status === 403) return new TrinoError(message, "auth_failed");
  // A coordinator that has restarted no longer knows the query.
  const isGone = [404, 410, ...BUSY_STATUSES].includes(status);
  return new TrinoError(message, isGone ? "unreachable" : "query_failed");
}

/** What an error means, unless it is only a network error. */
export function classify(error: unknown): FailureKind | undefined {
  return error instanceof TrinoError ? error.kind : undefined;
}
