// Starts a watch: its files, its state, its HTTP server and its loop.
import { relative } from "node:path";
import { readVariables } from "../project/variables.ts";
import { requirePositive } from "../run/access.ts";
import type { Problem } from "../values/problem.ts";
import { escapeControls, plural } from "../values/text.ts";
import { Notifier } from "./alerts/notifier.ts";
import { type Clock, SYSTEM_CLOCK } from "./clock.ts";
import { listenerOf } from "./http/listener.ts";
import { respond } from "./http/routes.ts";
import { serveHttp } from "./http/server.ts";
import { loadPlan, type WatchPlan } from "./plan.ts";
import { stateFolder, type Watched } from "./subject.ts";
import { Watcher } from "./watcher.ts";

/** What to watch, and how. */
export interface WatchOptions extends Watched {
  /** `HOST:PORT` to serve HTTP on. Without it, nothing is served. */
  addr?: string;
  /** Serves an address other than loopback with no token. */
  allowUnauthenticated?: boolean;
  /** How many queries may run at once, in all rounds together. */
  concurrency?: number;
  /** Takes each line of the log. */
  onLog?: (line: string) => void;
  clock?: Clock;
}

/** A watch that is running. */
export interface Watch extends AsyncDisposable {
  /** Where it serves HTTP, if it does. */
  url?: string;
  /** Waits until no round and no delivery is under way. */
  idle(): Promise<void>;
  /** Stops it. Rounds and deliveries get ten seconds to finish. */
  stop(): Promise<void>;
}

/** Starts a watch, and its first round. It throws if the files, the state or the address are unusable. */
export async function startWatch(options: WatchOptions): Promise<Watch> {
  const { addr, clock = SYSTEM_CLOCK, concurrency } = options;
  requirePositive({ concurrency });
  const watched = { ...options, cwd: options.cwd ?? Deno.cwd() };
  const log = (line: string): void => options.onLog?.(escapeControls(line));
  const variables = readVariables(watched.envFile, watched.cwd);
  const listener = addr === undefined
    ? undefined
    : listenerOf(addr, variables, options.allowUnauthenticated);
  const plan = await loadPlan(watched);
  const folder = stateFolder("watch", watched, plan.workspace);

  await using starting = new AsyncDisposableStack();
  const onProblem = ({ message, fix }: Problem): void => log(`${message}. ${fix}`);
  const notifier = starting.use(await Notifier.open(folder, { clock, onProblem, waits: false }));
  // No request is read before the watcher exists, as nothing is awaited in between.
  const server = listener &&
    starting.use(await serveHttp(listener, (url) => respond(url, watcher)));
  log(startLine(plan, relative(watched.cwd, folder)));
  if (server) log(`Serving ${server.url}${listener.token ? "" : ", with no token"}`);
  const watcher: Watcher = new Watcher(plan, {
    watched,
    folder,
    notifier,
    clock,
    concurrency,
    log,
  });
  starting.defer(() => watcher.stop());

  const running = starting.move();
  let stopping: Promise<void> | undefined;
  const stop = (): Promise<void> => stopping ??= running.disposeAsync();
  return { url: server?.url, idle: () => watcher.idle(), stop, [Symbol.asyncDispose]: stop };
}

function startLine({ audience, checks, workspace }: WatchPlan, folder: string): string {
  const schedules = new Set(checks.map(({ schedule }) => schedule.text));
  const when = schedules.size === 1
    ? `every ${[...schedules][0]}`
    : `on ${schedules.size} schedules`;
  const instead = workspace.alerting?.hasStateBlock
    ? ', not in the database of the "state" block'
    : "";
  return `Watching ${plural(checks.length, "check")} of ${audience.title}, ${when}. ` +
    `State is kept in ${folder}${instead}`;
}
