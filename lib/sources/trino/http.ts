import { Buffer } from "node:buffer";
import http from "node:http";
import https from "node:https";
import { setTimeout as delay } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { MAX_TIMER_MS } from "../../work/limits.ts";
import { codeOf } from "../sql/errors.ts";
import { tlsOptions } from "../sql/tls.ts";
import type { TrinoAddress } from "./address.ts";

/** The statuses that Trino's protocol asks a client to retry. They come from a gateway before it. */
export const BUSY_STATUSES: readonly number[] = [429, 502, 503, 504];

/** The protocol asks for 50 to 100 ms before the first retry. These add up to about six seconds. */
const RETRY_DELAYS_MS = [75, 150, 300, 600, 1200, 2000, 2000];

/** A link that was open and broke, as when a proxy closes one that it took for idle. */
const BROKEN_LINK = ["ECONNRESET", "EPIPE"];

/** One request to the coordinator. */
export interface HttpRequest {
  method: "GET" | "POST" | "DELETE";
  path: string;
  headers?: Record<string, string>;
  body?: string;
  signal?: AbortSignal;
}

/** The whole of an answer. */
export interface HttpAnswer {
  status: number;
  headers: http.IncomingHttpHeaders;
  text: string;
}

/**
 * HTTP to one coordinator. A request has only a path and no redirect is followed, so whatever the
 * server answers, the password goes to no other host and never leaves TLS.
 */
export class TrinoHttp {
  readonly #address: TrinoAddress;
  readonly #agent: http.Agent;

  constructor(address: TrinoAddress) {
    this.#address = address;
    this.#agent = address.tls
      ? new https.Agent({ keepAlive: true, ...tlsOptions(address.tls) })
      : new http.Agent({ keepAlive: true });
  }

  /**
   * Sends a request, and again while a gateway is busy or the link breaks. That is safe: a page
   * that is asked for twice is the same page, and a statement only starts once it is polled.
   */
  async sendPatiently(request: HttpRequest): Promise<HttpAnswer> {
    for (const usualDelayMs of RETRY_DELAYS_MS) {
      const answer = await this.send(request).catch((error) => {
        if (BROKEN_LINK.includes(codeOf(error))) return undefined;
        throw error;
      });
      if (answer && !isBusy(answer)) return answer;
      const delayMs = retryAfterMs(answer) ?? usualDelayMs;
      await delay(Math.min(delayMs, MAX_TIMER_MS), undefined, { signal: request.signal });
    }
    return await this.send(request);
  }

  /** Sends a request once. */
  async send({ method, path, headers, body, signal }: HttpRequest): Promise<HttpAnswer> {
    const { host, port, tls } = this.#address;
    const options = {
      host,
      port,
      method,
      path,
      signal,
      agent: this.#agent,
      headers: { "Accept-Encoding": "gzip", ...this.#signIn(), ...headers },
    };
    const response = await new Promise<http.IncomingMessage>((resolve, reject) => {
      (tls ? https : http).request(options, resolve).on("error", reject).end(body);
    });
    const bytes = Buffer.concat(await Array.fromAsync<Buffer>(response));
    const isZipped = response.headers["content-encoding"] === "gzip" && bytes.length > 0;
    return {
      status: response.statusCode!,
      headers: response.headers,
      text: (isZipped ? gunzipSync(bytes) : bytes).toString(),
    };
  }

  /** Closes its links. */
  close(): void {
    this.#agent.destroy();
  }

  // With a password, naming the user as well would be impersonation on a server that maps names.
  #signIn(): Record<string, string> {
    const { user, password } = this.#address;
    if (!password) return { "X-Trino-User": user };
    return { Authorization: `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}` };
  }
}

// A loaded coordinator has been known to answer 200 with no body.
function isBusy({ status, text }: HttpAnswer): boolean {
  return BUSY_STATUSES.includes(status) || (status === 200 && text === "");
}

/** The wait that `Retry-After` asks for, which is a number of seconds or a date. */
function retryAfterMs(answer: HttpAnswer | undefined): number | undefined {
  const header = answer?.headers["retry-after"] ?? "";
  const ms = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.max(ms, 0);
}
