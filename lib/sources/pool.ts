import type { Connection, Source } from "./source.ts";

/** Open sources, one for each distinct connection. A driver is loaded when it is first needed. */
export class SourcePool implements AsyncDisposable {
  #sources = new Map<string, Promise<Source>>();

  /** The source for a connection. A changed password or address gives a new one. */
  open(connection: Connection): Promise<Source> {
    const key = JSON.stringify(connection);
    const known = this.#sources.get(key);
    if (known) return known;
    const source = open(connection);
    this.#sources.set(key, source);
    source.catch(() => this.#sources.delete(key));
    return source;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const sources = [...this.#sources.values()];
    this.#sources.clear();
    await Promise.allSettled(sources.map(async (source) => (await source).close()));
  }
}

async function open(connection: Connection): Promise<Source> {
  prepareTls(connection);
  switch (connection.provider) {
    case "neo4j":
      return new (await import("./neo4j/source.ts")).Neo4jSource(connection);
    case "postgres":
      return (await import("./postgres/source.ts")).openPostgres(connection);
    case "mysql":
      return (await import("./mysql/source.ts")).openMysql(connection);
    case "sqlite":
      return (await import("./sqlite/source.ts")).openSqlite(connection);
    case "trino":
      return (await import("./trino/source.ts")).openTrino(connection);
  }
}

let isTlsPrepared = false;

/**
 * The runtime takes 25 ms to seed its random numbers, which the first TLS handshake would wait for.
 * If a connection may be encrypted, this has another thread do that now, by making a pair of keys.
 */
export function prepareTls({ provider, uri }: Connection): void {
  const mayEncrypt = provider === "neo4j" ? /^\w+\+s/.test(uri) : provider !== "sqlite";
  if (isTlsPrepared || !mayEncrypt) return;
  isTlsPrepared = true;
  crypto.subtle.generateKey({ name: "ECDSA", namedCurve: "P-256" }, false, ["sign"]);
}
