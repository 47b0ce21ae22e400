// Sends a body to an address. The address is a secret, and the system's errors quote it, so none of
// their words leave this file.
import { setTimeout as delay } from "node:timers/promises";
import { exactDuration } from "../values/time.ts";
import { VERSION } from "../version.ts";

/** The pause before each attempt. */
const PAUSES_MS = [0, 200, 400];

/** How long one attempt may take. */
const ATTEMPT_MS = 10_000;

/** Why a body was not accepted. */
export interface Refusal {
  /** It starts in lower case: `it answered 503`. */
  why: string;
  status?: number;
}

/** What to send. */
export interface Post {
  url: string;
  body?: string;
  contentType?: string;
  signal?: AbortSignal;
  attemptMs?: number;
}

/** Tries a few times in quick succession. Gives the last refusal, or nothing once it is accepted. */
export async function post(request: Post): Promise<Refusal | undefined> {
  let refusal: Refusal | undefined;
  for (const pause of PAUSES_MS) {
    await delay(pause);
    refusal = await attempt(request);
    if (!refusal || request.signal?.aborted) break;
  }
  return refusal;
}

async function attempt(request: Post): Promise<Refusal | undefined> {
  const { url, body, contentType, signal, attemptMs = ATTEMPT_MS } = request;
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  const timer = setTimeout(abort, attemptMs);
  signal?.addEventListener("abort", abort);
  try {
    signal?.throwIfAborted();
    const response = await fetch(url, {
      method: "POST",
      body,
      headers: {
        "user-agent": `graphcheck/${VERSION}`,
        ...contentType && { "content-type": contentType },
      },
      // Nothing is sent to an address that the user did not configure.
      redirect: "manual",
      signal: stop.signal,
    });
    await response.body?.cancel();
    const { ok, status } = response;
    return ok ? undefined : { why: `it answered ${status}`, status };
  } catch (error) {
    if (signal?.aborted) return { why: "graphcheck was stopped first" };
    if (stop.signal.aborted) return { why: `it did not answer in ${exactDuration(attemptMs)}` };
    const isUntrusted = /certificate/i.test(`${error} ${(error as Error).cause}`);
    return { why: isUntrusted ? "its certificate is not trusted" : "it could not be reached" };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}
