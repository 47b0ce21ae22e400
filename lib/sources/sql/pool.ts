import { formatDuration } from "../../values/time.ts";
import { briefly, CONNECT_TIMEOUT_MS } from "../../work/limits.ts";
import type { SqlSession } from "./dialect.ts";

/** How long an idle session has to show that its link is still alive. */
const REVIVE_TIMEOUT_MS = 3000;

/** A busy session that is free this soon is ready before a new one would have signed in. */
const PATIENCE_MS = 15;

/** Sessions that are kept between queries. It grows to the number of queries that run at once. */
export class Pool {
  readonly #create: () => SqlSession;
  readonly #connectTimeoutMs: number;
  readonly #open = new Set<SqlSession>();
  readonly #idle: SqlSession[] = [];
  /** What wakes each caller that waits for a busy session. */
  #waiting: (() => void)[] = [];

  constructor(create: () => SqlSession, connectTimeoutMs = CONNECT_TIMEOUT_MS) {
    this.#connectTimeoutMs = connectTimeoutMs;
    this.#create = create;
  }

  /**
   * A session that `begin` has made ready for one statement. `claim` is told of each session as
   * soon as it is in use, so that the caller can discard it while it is still connecting. Once
   * `signal` has fired, no session is taken or opened.
   */
  async acquire(
    begin: (session: SqlSession) => Promise<void>,
    claim: (session: SqlSession) => void,
    signal: AbortSignal,
  ): Promise<SqlSession> {
    if (this.#idle.length === 0 && this.#open.size > 0) await this.#waitForRelease();
    signal.throwIfAborted();
    const reused = this.#idle.pop();
    const session = reused ?? this.#create();
    this.#open.add(session);
    try {
      claim(session);
      const connected = reused ? Promise.resolve() : session.connect();
      const begun = connected.then(() => begin(session));
      await answered(begun, reused ? REVIVE_TIMEOUT_MS : this.#connectTimeoutMs);
      return session;
    } catch (error) {
      await this.discard(session);
      if (!reused) throw error;
      // What broke one idle link, such as a restart, broke the others too.
      await Promise.all(this.#idle.splice(0).map((idle) => this.discard(idle)));
      return await this.acquire(begin, claim, signal);
    }
  }

  async #waitForRelease(): Promise<void> {
    const { promise, resolve } = Promise.withResolvers<void>();
    const timer = setTimeout(resolve, PATIENCE_MS);
    this.#waiting.push(resolve);
    await promise;
    clearTimeout(timer);
    this.#waiting = this.#waiting.filter((it) => it !== resolve);
  }

  /** Keeps a session whose statement has ended. One that cannot be reset is dropped. */
  async release(session: SqlSession): Promise<void> {
    try {
      await answered(session.reset(), REVIVE_TIMEOUT_MS);
      if (this.#open.has(session)) this.#idle.push(session);
      this.#waiting.shift()?.();
    } catch {
      await this.discard(session);
    }
  }

  /** Ends a session, and its statement on the server. */
  async discard(session: SqlSession): Promise<void> {
    if (this.#open.delete(session)) await briefly(session.close());
  }

  /** Ends every session. */
  async close(): Promise<void> {
    this.#idle.length = 0;
    await Promise.all([...this.#open].map((session) => this.discard(session)));
  }
}

async function answered(work: Promise<void>, withinMs: number): Promise<void> {
  const late = Promise.withResolvers<never>();
  const silence = (): void => late.reject(new Error(`no answer in ${formatDuration(withinMs)}`));
  const timer = setTimeout(silence, withinMs);
  await Promise.race([work, late.promise]).finally(() => clearTimeout(timer));
}
