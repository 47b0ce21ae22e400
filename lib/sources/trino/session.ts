import { briefly, CONNECT_TIMEOUT_MS } from "../../work/limits.ts";
import { withPadded } from "../padding.ts";
import type { RowListener, ServerLimit, SqlSession } from "../sql/dialect.ts";
import type { SqlStatement } from "../sql/statement.ts";
import type { TrinoAddress } from "./address.ts";
import { TrinoError } from "./errors.ts";
import { refuseHiddenData } from "./hidden.ts";
import { type HttpRequest, TrinoHttp } from "./http.ts";
import { withParameters } from "./literals.ts";
import { type Page, pageOf } from "./page.ts";
import { converterOf, isPadded } from "./values.ts";

const TIME_LIMIT = "query_max_run_time";

/** Statements that read no table's rows. */
const CATALOG_STATEMENT = /^(SHOW|DESCRIBE)\b/i;

/** What the sessions of one source know of its account. */
export interface TrinoAccount {
  /** The user accepts that the server may filter rows and mask columns. */
  allowHiddenData?: boolean;
  /** It may not set a time limit, so only this client ends a query that takes too long. */
  mayNotSetLimit?: boolean;
}

/** Runs statements over Trino's client protocol: one POST, then a GET for each page. */
export class TrinoSession implements SqlSession {
  readonly #address: TrinoAddress;
  readonly #account: TrinoAccount;
  readonly #http: TrinoHttp;
  readonly #closed = new AbortController();
  #timeoutMs?: number;
  /** The path of the next page, for as long as a statement is running. */
  #nextPath?: string;

  constructor(address: TrinoAddress, account: TrinoAccount) {
    this.#address = address;
    this.#account = account;
    this.#http = new TrinoHttp(address);
  }

  // Any answer shows that the server is there. A query might wait in a queue for minutes.
  async connect(): Promise<void> {
    await this.#http.send({ method: "GET", path: "/v1/info", signal: this.#closed.signal });
  }

  // A limit of ours would replace the cluster's own, even a shorter one, which is slow to look up.
  // Without one, the cluster still gives up on a client that has fallen silent.
  begin({ timeoutMs, overridesServer }: ServerLimit): Promise<void> {
    this.#timeoutMs = overridesServer ? timeoutMs : undefined;
    return Promise.resolve();
  }

  async run(statement: SqlStatement, onRow: RowListener): Promise<readonly string[]> {
    const account = this.#account;
    if (!account.mayNotSetLimit) {
      try {
        return await this.#execute(statement, onRow, this.#timeoutMs);
      } catch (error) {
        if (!refusesLimit(error)) throw error;
        account.mayNotSetLimit = true;
      }
    }
    return await this.#execute(statement, onRow);
  }

  // The client holds a Trino session's state, and this one keeps none.
  reset(): Promise<void> {
    return Promise.resolve();
  }

  async close(): Promise<void> {
    this.#closed.abort();
    await briefly(this.#cancel().finally(() => this.#http.close()));
  }

  // It needs a new link, which a busy coordinator is slow to accept. So it may outlast `close`.
  async #cancel(): Promise<void> {
    const path = this.#nextPath;
    if (!path) return;
    const signal = AbortSignal.timeout(CONNECT_TIMEOUT_MS);
    await this.#http.sendPatiently({ method: "DELETE", path, signal });
  }

  async #execute(
    statement: SqlStatement,
    onRow: RowListener,
    timeoutMs?: number,
  ): Promise<readonly string[]> {
    let page = await this.#fetch({
      method: "POST",
      path: "/v1/statement",
      headers: this.#headers(timeoutMs),
      body: withParameters(statement),
    });
    while (!page.columns && this.#nextPath) page = await this.#fetchNext();
    const { columns = [] } = page;
    const readsRows = !statement.isOfCatalog && !CATALOG_STATEMENT.test(statement.text);
    if (readsRows && !this.#account.allowHiddenData) {
      await refuseHiddenData(this.#http, page.id, this.#closed.signal);
    }
    const names = columns.map(({ name }) => name);
    const padded = columns.filter((it) => isPadded(it.typeSignature));
    const converters = columns.map((it) => converterOf(it.typeSignature, statement.jsonAsText));
    while (true) {
      for (const row of page.data ?? []) {
        onRow(converters.map((convert, at) => convert(row[at])), names);
      }
      if (!this.#nextPath) return withPadded(names, padded);
      // Only now is more asked for. The server holds the query back once its buffer is full.
      page = await this.#fetchNext();
    }
  }

  #fetchNext(): Promise<Page> {
    return this.#fetch({ method: "GET", path: this.#nextPath! });
  }

  async #fetch(request: HttpRequest): Promise<Page> {
    const { signal } = this.#closed;
    const page = pageOf(await this.#http.sendPatiently({ ...request, signal }));
    // The host of `nextUri` is left out. Behind a proxy it is often an inner one, without TLS.
    const next = page.nextUri ? new URL(page.nextUri) : undefined;
    this.#nextPath = next && next.pathname + next.search;
    return page;
  }

  #headers(timeoutMs: number | undefined): Record<string, string> {
    const { catalog, schema } = this.#address;
    return {
      "Content-Type": "text/plain; charset=utf-8",
      "X-Trino-Source": "graphcheck",
      "X-Trino-Catalog": catalog,
      "X-Trino-Time-Zone": "UTC",
      // Without it, times are rounded to milliseconds.
      "X-Trino-Client-Capabilities": "PARAMETRIC_DATETIME",
      ...schema && { "X-Trino-Schema": schema },
      ...timeoutMs && { "X-Trino-Session": `${TIME_LIMIT}=${timeoutMs}ms` },
    };
  }
}

// The server checks this before it runs a query, so no row has been handed over.
function refusesLimit(error: unknown): boolean {
  return error instanceof TrinoError && error.kind === "permission_denied" &&
    error.message.includes(TIME_LIMIT);
}
