import { readFileSync } from "node:fs";
import neo4j, { type Config, type Driver, type ResultSummary, type Session } from "neo4j-driver";
import { fail, GraphcheckError, messageOf, type Problem } from "../../values/problem.ts";
import type { Value, ValueMap } from "../../values/value.ts";
import { briefly, CONNECT_TIMEOUT_MS, type Limits, withinLimits } from "../../work/limits.ts";
import type { Connection, RowSink } from "../source.ts";
import { decodeOurselves } from "./decoding.ts";
import { watchForDrop } from "./dropped.ts";
import { neo4jError } from "./errors.ts";
import { withRetries } from "./retry.ts";
import { rowOf, toDriver } from "./values.ts";

/** Cypher and its parameters. */
export interface CypherStatement {
  text: string;
  params?: ValueMap;
  /** Asks for the server's warnings, which cost time to work out. */
  warnings?: boolean;
  /** Runs it on the system database. */
  system?: boolean;
}

/** How a statement ended. There is no summary if the sink stopped it. */
export interface StatementEnd {
  columns: string[];
  summary?: ResultSummary;
}

/** The server's own limit is for when our request to stop cannot reach it, so it comes later. */
const SERVER_MARGIN_MS = 500;

/** More than a run ever uses, so that only our scheduler makes a query wait. */
const MAX_CONNECTIONS = 1000;

/** A connection that has been idle for longer is tested first, as the server may have restarted. */
const TRUSTED_IDLE_MS = 1000;

// The driver builds its errors by assigning `__proto__`, which Deno disables. Without this it does
// not recognise them, and so neither drops a dead cluster member nor tries the next.
Object.defineProperty(Error.prototype, "__proto__", {
  configurable: true,
  get(): unknown {
    return Object.getPrototypeOf(this);
  },
  set(prototype: object): void {
    Object.setPrototypeOf(this, prototype);
  },
});

/** A pool of connections to one database. Every statement runs in read mode. */
export class Client {
  /** Undefined for the user's home database, which costs a lookup on each statement. */
  database: string | undefined;
  statementsRun = 0;
  /**
   * Grows whenever a statement ends and shows that someone has written to the database. Statements
   * that begin and run to their end while it stays the same have all read the very same data. The
   * server says nothing of a statement that its sink stopped.
   */
  writesSeen = 0;
  /** Why a user's own Cypher may not run on this account, as the last probe found. */
  missingConsent?: Problem;
  #driver: Driver;
  // Each statement waits for the newest transaction that any earlier one knew of. So no cluster
  // member answers from older data, and no statement reads a known transaction half applied.
  #bookmarks = neo4j.bookmarkManager();
  #lastBookmark = "";

  constructor(readonly connection: Connection) {
    const { uri, user = "neo4j", password, database, caFile } = connection;
    this.database = database;
    // With "+s" in the URI, the driver ignores a CA file.
    this.#driver = neo4j.driver(
      caFile ? uri.replace(/^(\w+)\+s(sc)?:/, "$1:") : uri,
      password ? neo4j.auth.basic(user, password) : undefined,
      {
        useBigInt: true,
        telemetryDisabled: true,
        connectionAcquisitionTimeout: CONNECT_TIMEOUT_MS,
        connectionTimeout: CONNECT_TIMEOUT_MS,
        // Sinks take rows as they come, so batches would only add round trips. And dropped.ts
        // needs a statement to end without a further request.
        fetchSize: -1,
        maxConnectionPoolSize: MAX_CONNECTIONS,
        connectionLivenessCheckTimeout: TRUSTED_IDLE_MS,
        ...caFile && trusting(caFile),
      },
    );
  }

  /** The bookmark that every statement so far has ended with, unless a write came between them. */
  get onlyBookmark(): string | undefined {
    // The first statement counts as a write, as there was no bookmark before it.
    return this.writesSeen === 1 && this.#lastBookmark !== "" ? this.#lastBookmark : undefined;
  }

  /** Throws if the account can write and the user has not accepted that. */
  requireConsent(): void {
    if (this.missingConsent) throw new GraphcheckError(this.missingConsent);
  }

  /**
   * Runs a statement that has been vetted, and streams its rows. A transient error is retried until
   * the sink has had a row, so it gets none twice.
   */
  run(statement: CypherStatement, limits: Limits, sink: RowSink): Promise<StatementEnd> {
    let gaveRows = false;
    const give: RowSink = (row, columns) => {
      gaveRows = true;
      return sink(row, columns);
    };
    const attempt = (session: Session): Promise<StatementEnd> =>
      this.#send(session, statement, limits, give);
    return this.#persist(statement, limits, attempt, () => gaveRows);
  }

  /** All rows of a statement with a small answer. A transient error is retried at any point. */
  rows(statement: CypherStatement, limits: Limits): Promise<Value[][]> {
    const attempt = async (session: Session): Promise<Value[][]> => {
      const rows: Value[][] = [];
      await this.#send(session, statement, limits, (row) => {
        rows.push(row);
      });
      return rows;
    };
    return this.#persist(statement, limits, attempt, () => false);
  }

  /** Closes every connection, which also stops their queries. */
  close(): Promise<void> {
    return briefly(this.#driver.close());
  }

  // Gives each attempt a session of its own, and all of them together the one time limit.
  #persist<T>(
    statement: CypherStatement,
    limits: Limits,
    attempt: (session: Session) => Promise<T>,
    gaveRows: () => boolean,
  ): Promise<T> {
    const stopped = new AbortController();
    let session: Session;
    const once = (): Promise<T> => {
      session = this.#open(statement);
      return attempt(session).finally(() => briefly(session.close()));
    };
    const { signal } = stopped;
    const canRepeat = (): boolean => !gaveRows() && !signal.aborted;
    const work = (): Promise<T> =>
      withRetries(once, canRepeat, { signal, timeoutMs: limits.timeoutMs }).catch((error) => {
        const { overridesServer } = limits;
        const failed = { query: statement.text, gaveRows: gaveRows(), overridesServer };
        throw neo4jError(error, this.connection, failed);
      });
    return withinLimits(limits, work, () => {
      stopped.abort();
      return session.close();
    });
  }

  #open({ system, warnings }: CypherStatement): Session {
    return this.#driver.session({
      database: system ? "system" : this.database,
      bookmarkManager: system ? undefined : this.#bookmarks,
      defaultAccessMode: neo4j.session.READ,
      notificationFilter: warnings ? undefined : { minimumSeverityLevel: "OFF" },
    });
  }

  #send(
    session: Session,
    statement: CypherStatement,
    limits: Limits,
    sink: RowSink,
  ): Promise<StatementEnd> {
    this.statementsRun++;
    const params = toDriver(statement.params ?? {}) as Record<string, unknown>;
    // Any timeout that is sent replaces the server's db.transaction.timeout, even a shorter one.
    const timeout = limits.overridesServer
      ? Math.ceil(limits.timeoutMs) + SERVER_MARGIN_MS
      : undefined;
    const metadata = { app: "graphcheck" };
    const result = withoutStacks(() => session.run(statement.text, params, { timeout, metadata }));
    // If there is no connection to be had, the result says why.
    decodeOurselves(session).catch(() => {});
    const { promise, resolve, reject } = Promise.withResolvers<StatementEnd>();
    let columns: string[] = [];
    let done = false;
    result.subscribe({
      onKeys: (keys) => {
        columns = keys;
      },
      onNext: (record) => {
        try {
          if (done || sink(rowOf(record), columns) !== true) return;
          resolve({ columns });
        } catch (error) {
          reject(error);
        }
        done = true;
      },
      onCompleted: (summary) => {
        if (!statement.system) this.#noteBookmark(session.lastBookmarks().join());
        resolve({ columns, summary });
      },
      onError: reject,
    });
    return promise.finally(watchForDrop(session, result, this.database, reject));
  }

  // A read's bookmark names the newest committed transaction, so only a write changes it.
  #noteBookmark(bookmark: string): void {
    if (bookmark === "" || bookmark !== this.#lastBookmark) this.writesSeen++;
    this.#lastBookmark = bookmark;
  }
}

// The driver formats a stack for each statement, in case it fails. We never show one.
function withoutStacks<T>(work: () => T): T {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return work();
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

function trusting(caFile: string): Config {
  try {
    if (!readFileSync(caFile, "utf8").includes("BEGIN CERTIFICATE")) {
      throw new Error("it holds no PEM certificate");
    }
  } catch (error) {
    const fix = "Give the path, from the project root, of the CA's certificate in PEM form.";
    fail("profile.invalid", `Cannot use "ca_file": ${messageOf(error)}`, fix);
  }
  return {
    encrypted: true,
    trust: "TRUST_CUSTOM_CA_SIGNED_CERTIFICATES",
    trustedCertificates: [caFile],
  };
}
