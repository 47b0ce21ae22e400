import { NotRun } from "../work/not_run.ts";
import { Session, type SessionOptions } from "../checks/session.ts";
import { MAX_TIMER_MS } from "../work/limits.ts";
import type { Slots } from "../work/slots.ts";
import { showError } from "../evidence/errors.ts";
import { prepareTls, SourcePool } from "../sources/pool.ts";
import { fail, GraphcheckError } from "../values/problem.ts";
import { exactDuration } from "../values/time.ts";
import type { Workspace } from "./workspace.ts";

/** How any work on a database is directed. */
export interface Access {
  /** By default, the project's default profile. */
  profile?: string;
  /** How many queries may run at once. By default, the project's setting. */
  concurrency?: number;
  /** A limit on all the work. */
  timeoutMs?: number;
  /** Stops the work, on the server too. */
  signal?: AbortSignal;
  /** Connections to reuse. By default they are opened for this work and closed after it. */
  pool?: SourcePool;
  /** A limit on queries that is shared with other work. */
  slots?: Slots;
  /** Called for each database that hides data from the account, with what it hides. */
  onHiddenData?: (note: string) => void;
}

/** How work that shows values from a database, and stores no run, is directed. */
export interface Inspection extends Access {
  /** Shows values that look personal or secret. */
  reveal?: boolean;
  onProgress?: (done: number, total: number) => void;
}

/** Does some work on a workspace's databases, then stops whatever queries it left running. */
export function withSession<T>(
  workspace: Workspace,
  access: Access,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  return withAccess(workspace, access, (options) => work(new Session(options)));
}

/** Does some work with what a session needs, then stops its queries and closes what it opened. */
export async function withAccess<T>(
  workspace: Workspace,
  { profile: chosen, concurrency, timeoutMs, signal, pool, slots, onHiddenData }: Access,
  work: (options: SessionOptions) => Promise<T>,
): Promise<T> {
  requirePositive({ concurrency, timeoutMs });
  await using ownPool = new SourcePool();
  const stop = new AbortController();
  const interrupt = (): void => stop.abort(new NotRun("The run was interrupted"));
  const timer = timeoutMs === undefined
    ? undefined
    : setTimeout(() => stop.abort(outOfTime(timeoutMs)), Math.min(timeoutMs, MAX_TIMER_MS));
  if (signal?.aborted) interrupt();
  signal?.addEventListener("abort", interrupt);
  try {
    return await work({
      settings: { ...workspace.engine, concurrency: concurrency ?? workspace.engine.concurrency },
      pool: pool ?? ownPool,
      connection: (profile = chosen) => workspace.profiles().connection(profile),
      slots,
      signal: stop.signal,
      onHiddenData,
    });
  } catch (error) {
    if (!(error instanceof NotRun)) throw showError(error);
    const fix = "Run it again.";
    throw new GraphcheckError({ code: "run.interrupted", message: error.message, fix });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", interrupt);
    // Stops the queries that the work left running.
    interrupt();
  }
}

/** Starts what connecting will wait for, so that it goes on beside other work. It opens no link. */
export function prepareToConnect(workspace: Workspace, profile: string | undefined): void {
  try {
    prepareTls(workspace.profiles().connection(profile));
  } catch {
    // The profile may not be needed. If it is, connecting reports what is wrong with it.
  }
}

/** Refuses an option that is given and is less than 1. */
export function requirePositive(options: Record<string, number | undefined>): void {
  for (const [name, value = 1] of Object.entries(options)) {
    // Negated, so that NaN is refused too.
    if (!(value >= 1)) fail("run.configuration", `${name} cannot be ${value}`, "Give at least 1.");
  }
}

function outOfTime(timeoutMs: number): GraphcheckError {
  return new GraphcheckError({
    code: "engine.timeout",
    message: `The run was stopped after ${exactDuration(timeoutMs)}`,
    fix: "Raise --timeout, or select fewer checks.",
  });
}
