import type { ServerProcess } from "./process.ts";

/** A throwaway SQL server on a loopback port. */
export interface SqlServer extends AsyncDisposable {
  /** Signs in as the administrator. Its query names the CA, so the link is verified TLS. */
  url: string;
  /** Ends the server as a crash would, and removes its data. */
  stop(): Promise<void>;
}

/** Joins a running server to the folder of its data. `signal` ends it at once. */
export function sqlServer(
  url: string,
  server: ServerProcess,
  signal: NodeJS.Signals,
  folder: Disposable,
): SqlServer {
  const stop = async (): Promise<void> => {
    await server.end(signal);
    folder[Symbol.dispose]();
  };
  return { url, stop, [Symbol.asyncDispose]: stop };
}
