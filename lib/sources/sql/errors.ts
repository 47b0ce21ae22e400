import { GraphcheckError, messageOf } from "../../values/problem.ts";
import { ServerError } from "../server_error.ts";
import { quote } from "../../values/text.ts";
import { TIMEOUT } from "../../work/limits.ts";
import type { Dialect, FailureKind } from "./dialect.ts";
import { NO_BREAK_SPACE, NO_BREAK_SPACE_FIX, READ_ONLY_FIX } from "./statement.ts";

const FIXES: Record<FailureKind, string> = {
  unreachable: "Check that the server is running, and the host and port in the URI.",
  auth_failed: "Check the user and password, and that the account may connect from this host.",
  database_not_found: "Check the name of the database, and that the account may use it.",
  tls_mismatch: 'Name the CA that signed the server\'s certificate in "ca_file", connect by a ' +
    'host name that the certificate lists, or choose another "sslmode" in the URI.',
  permission_denied: "Grant the account SELECT on what the query reads.",
  data_hidden: "Use an account that sees every row.",
  unreadable: "Try again once no other program is writing to the database.",
  timeout: 'Narrow the query, or give the check a "timeout", which replaces the server\'s own.',
  write_rejected: READ_ONLY_FIX,
  query_failed: "Correct the query. Running it in a SQL console shows the same error.",
};

/** The `code` of a driver's error, or an empty string. */
export function codeOf(error: unknown): string {
  return String((error as { code?: unknown } | null)?.code ?? "");
}

/** A driver's error as one with a code and a fix. `profile` names the connection. */
export function sqlError(
  error: unknown,
  profile: string,
  dialect: Dialect,
  query: string,
): GraphcheckError {
  if (error instanceof GraphcheckError) return error;
  const kind = dialect.classify(error) ?? linkFailure(error);
  const { host, port, database } = dialect.identity;
  const where = `${quote(profile)} at ${quote(port === null ? database : `${host}:${port}`)}`;
  const action: Record<FailureKind, string> = {
    unreachable: `Cannot reach ${where}`,
    auth_failed: `Cannot sign in to ${where}`,
    database_not_found: `Cannot open the database of ${where}`,
    tls_mismatch: `Cannot secure the connection to ${where}`,
    permission_denied: `The account of ${quote(profile)} may not run the query`,
    data_hidden: `The server may hide rows from the account of ${quote(profile)}`,
    unreadable: `Cannot safely read ${where}`,
    timeout: `The server of ${quote(profile)} stopped the query at its time limit`,
    write_rejected: "The query was refused",
    query_failed: `The query failed on ${quote(profile)}`,
  };
  // A host with several addresses fails with an AggregateError, which has a code but no message.
  const cause = messageOf(error) || codeOf(error);
  // An error that has no position in the text may have come from the data.
  const fromData = kind === "query_failed" && !(error as { position?: string }).position;
  const stumblesOnSpace = kind === "query_failed" &&
    [query, cause].every((text) => text.includes(NO_BREAK_SPACE));
  return new ServerError(cause, fromData ? query : undefined, (said) => ({
    code: kind === "timeout" ? TIMEOUT.code : `${dialect.provider}.${kind}`,
    message: `${action[kind]}: ${said}`,
    fix: stumblesOnSpace ? NO_BREAK_SPACE_FIX : dialect.fixes?.[kind] ?? FIXES[kind],
  }));
}

function linkFailure(error: unknown): FailureKind {
  const fromSocket = /^E(?!RR_)[A-Z_]+$/.test(codeOf(error));
  const aboutTls = /cert|tls|ssl/i.test(codeOf(error) + messageOf(error));
  return aboutTls && !fromSocket ? "tls_mismatch" : "unreachable";
}
