// When a statement overflows the server's stack, as `text =~ '(\w|\s)*'` does on a long text, the
// server fails to encode the error and sends nothing. Its transaction still shows as running, just
// like a slow one. But the server then answers any further request on that connection with IGNORED,
// which the driver gives to the statement that is waiting. So we send such a request, a nudge.
// Behind a statement that is only slow, it waits its turn and changes nothing.
import type { Result, Session } from "neo4j-driver";
import { connectionOf, type DriverConnection } from "./internals.ts";

/** How long a statement runs before it is nudged. */
const NUDGE_AFTER_MS = 1000;

/** What the driver then says of a statement that the server has dropped. */
export const DROPPED = "Ignored either because of an error or RESET";

// The driver's public API queues a second statement only in an explicit transaction, which would
// cost every statement two more round trips. So this uses its internals, and a test on a real
// server shows whether a new version still has them.
interface ResultInternals {
  _streamObserverPromise: Promise<{
    subscribe(observer: { onKeys(): void; onError(error: Error): void }): void;
  }>;
}

/**
 * Calls `onDropped` if the server drops the statement that gives `result`. It returns a function to
 * call when the statement has ended.
 */
export function watchForDrop(
  session: Session,
  result: Result,
  database: string | undefined,
  onDropped: (error: Error) => void,
): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let connection: DriverConnection | null = null;
  const nudge = async (): Promise<void> => {
    connection = await connectionOf(session);
    const none = { isEmpty: () => true };
    const config = { mode: "READ", database, fetchSize: -1, bookmarks: none, txConfig: none };
    connection?.run("RETURN 1", {}, config);
  };
  const observer = {
    // Until it has columns, a statement needs no nudge: the request for its rows is one.
    onKeys(): void {
      timer = setTimeout(() => nudge().catch(() => {}), NUDGE_AFTER_MS);
    },
    // The result itself tells of an error only once the connection has been reset. That never
    // happens here, as the connection stays one answer short.
    onError(error: Error): void {
      if (error.message !== DROPPED) return;
      onDropped(error);
      connection?.close().catch(() => {});
    },
  };
  (result as unknown as ResultInternals)._streamObserverPromise
    .then((answers) => answers.subscribe(observer), () => {});
  return () => clearTimeout(timer);
}
