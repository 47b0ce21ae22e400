// Where a watch listens, and whom it answers.
import { createHash, timingSafeEqual } from "node:crypto";
import type { Variables } from "../../project/variables.ts";
import { fail } from "../../values/problem.ts";
import { quote } from "../../values/text.ts";

/** Where the command listens unless it is told otherwise. */
export const DEFAULT_ADDR = "127.0.0.1:9090";

const TOKEN_VARIABLES = ["GRAPHCHECK_TOKEN", "GROUNDTRUTH_TOKEN"];

/** An address, and what a request to it must show. */
export interface Listener {
  /** As in a URL, so with brackets around an IPv6 address. */
  host: string;
  port: number;
  token?: string;
}

/** The listener for `HOST:PORT`. It refuses to serve data to a network with no token, unless asked. */
export function listenerOf(
  addr: string,
  variables: Variables,
  allowUnauthenticated = false,
): Listener {
  const [, written, port] = /^(\[[\da-f:.]+\]|[\w.-]+):(\d+)$/i.exec(addr) ?? [];
  const host = written && URL.parse(`http://${addr}`)?.hostname;
  if (!host) {
    fail(
      "watch.cannot_listen",
      `${quote(addr)} is not an address`,
      `Write it like ${DEFAULT_ADDR}.`,
    );
  }
  // An empty variable is no token.
  const token = TOKEN_VARIABLES.map((name) => variables.get(name)?.trim()).find(Boolean);
  if (!isLoopback(host) && !token && !allowUnauthenticated) {
    fail(
      "watch.cannot_listen",
      `Anyone who can reach ${quote(addr)} could read the offenders`,
      "Set GRAPHCHECK_TOKEN, or accept that with --allow-unauthenticated.",
    );
  }
  return { host, port: Number(port), token };
}

/**
 * Whether a request's `Host` is one to answer. A web page can point its own name at 127.0.0.1, and
 * the browser then lets it read the answers, but the request still carries that name.
 */
export function acceptsHost({ host }: Listener, header = ""): boolean {
  return !isLoopback(host) || isLoopback(URL.parse(`http://${header}`)?.hostname ?? "");
}

/** Whether an `Authorization` header will do. The time that this takes says nothing of the token. */
export function acceptsToken({ token }: Listener, header = ""): boolean {
  if (token === undefined) return true;
  const digest = (text: string): Uint8Array => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(/^bearer +(.*)$/i.exec(header)?.[1] ?? ""), digest(token));
}

function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(host);
}
