import { type Limits, MAX_TIMER_MS, withinLimits } from "../../work/limits.ts";
import type { ReadSummary, RowSink } from "../source.ts";
import type { RowListener, SqlSession } from "./dialect.ts";
import type { Pool } from "./pool.ts";
import type { SqlStatement } from "./statement.ts";

/**
 * The server's own timeout is for a client that has gone. It must come second, because MySQL ends
 * some interrupted queries as if they had succeeded.
 */
const SERVER_MARGIN_MS = 1000;

/** How long a result that is no longer wanted may take to end, which saves a new connection. */
const DRAIN_MS = 20;

/** Streams a statement's rows to `sink`. `explain` turns a driver's error into one of ours. */
export async function stream(
  pool: Pool,
  statement: SqlStatement,
  limits: Limits,
  sink: RowSink,
  explain: (error: unknown) => Error,
): Promise<ReadSummary> {
  const over = new AbortController();
  let held: SqlSession | undefined;
  const claim = (session: SqlSession): void => {
    held = session;
  };
  const drop = async (): Promise<void> => {
    over.abort();
    if (held) await pool.discard(held);
  };
  const begin = (session: SqlSession): Promise<void> =>
    session.begin({ ...limits, timeoutMs: serverTimeoutOf(session, limits) }, statement.settings);
  const work = async (): Promise<ReadSummary> => {
    const session = await pool.acquire(begin, claim, over.signal).catch((error) => {
      throw explain(error);
    });
    over.signal.throwIfAborted();
    const { summary, reusable } = await deliver(session, statement, over.signal, sink, explain);
    if (reusable) {
      await pool.release(session);
      held = undefined;
    }
    return summary;
  };
  try {
    return await withinLimits(limits, work, drop);
  } finally {
    await drop();
  }
}

/** The server's own limit stands if it is shorter, unless the user chose the timeout. */
function serverTimeoutOf({ serverLimitMs = Infinity }: SqlSession, limits: Limits): number {
  const ours = Math.min(Math.ceil(limits.timeoutMs) + SERVER_MARGIN_MS, MAX_TIMER_MS);
  return limits.overridesServer ? ours : Math.min(ours, serverLimitMs);
}

function deliver(
  session: SqlSession,
  statement: SqlStatement,
  over: AbortSignal,
  sink: RowSink,
  explain: (error: unknown) => Error,
): Promise<{ summary: ReadSummary; reusable: boolean }> {
  return new Promise((resolve, reject) => {
    let wanted = true;
    let finished = true;
    let drain: ReturnType<typeof setTimeout> | undefined;
    over.addEventListener("abort", () => {
      wanted = false;
    });
    const end = (columns: readonly string[], reusable: boolean): void => {
      clearTimeout(drain);
      resolve({ summary: { columns, finished, missing: [] }, reusable });
    };
    const onRow: RowListener = (row, columns) => {
      try {
        if (!wanted || sink(row, columns) !== true) return;
        wanted = false;
        finished = false;
        drain = setTimeout(() => end(columns, false), DRAIN_MS);
      } catch (error) {
        wanted = false;
        reject(error);
      }
    };
    const onError = (error: unknown): void => {
      // Once the sink has all that it wants, the rest of the result no longer matters.
      if (finished) reject(explain(error));
    };
    session.run(statement, onRow).then((columns) => end(columns, true), onError);
  });
}
