import { spawn, type SpawnOptions } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { constants } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";

const cleanups = new Set<() => void>();
let listening = false;

/** Runs `cleanup` when this script ends or is interrupted, newest first. Returns its undo. */
export function atExit(cleanup: () => void): () => void {
  if (!listening) {
    listening = true;
    addEventListener("unload", () => [...cleanups].reverse().forEach((each) => each()));
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
      Deno.addSignalListener(signal, () => Deno.exit(128 + constants.signals[signal]));
    }
  }
  cleanups.add(cleanup);
  return () => cleanups.delete(cleanup);
}

/** A new temporary folder, removed on disposal or when this script ends. */
export function scratchFolder(name: string): { path: string } & Disposable {
  const path = Deno.realPathSync(Deno.makeTempDirSync({ prefix: `graphcheck-${name}-` }));
  // A server that was just killed can still add a file while its folder is being emptied.
  const remove = () => rmSync(path, { recursive: true, force: true, maxRetries: 5 });
  const forget = atExit(remove);
  return {
    path,
    [Symbol.dispose]() {
      forget();
      remove();
    },
  };
}

/** A loopback port that nothing listens on. */
export function freePort(): number {
  // Below the ports that the system hands to clients, one of which could take it before a restart.
  const port = 10_000 + Math.floor(Math.random() * 20_000);
  try {
    Deno.listen({ hostname: "127.0.0.1", port }).close();
    return port;
  } catch (error) {
    if (error instanceof Deno.errors.AddrInUse) return freePort();
    throw error;
  }
}

/** A running server program. */
export interface ServerProcess {
  pid: number;
  /** Sends the signal and waits for the process to end. */
  end(signal: NodeJS.Signals): Promise<void>;
}

/** How to start a server program and tell that it serves. */
export interface Launch extends Pick<SpawnOptions, "cwd" | "env" | "uid" | "gid"> {
  program: string;
  args: string[];
  /** Polled with all that the server has printed so far. Throwing counts as "not yet". */
  ready(output: string): boolean | Promise<boolean>;
  /** What ends the server at once if this script is interrupted. Default: SIGKILL. */
  abortSignal?: NodeJS.Signals;
}

const START_LIMIT_MS = 300_000;

/** Starts a server and waits until it is ready. It never outlives this script. */
export async function launch(
  { program, args, ready, abortSignal = "SIGKILL", ...options }: Launch,
): Promise<ServerProcess> {
  const child = spawn(program, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
  let output = "";
  let running = true;
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => output += text);
  const forget = atExit(() => child.kill(abortSignal));
  const ended = once(child, "exit").catch((error) => output += error).finally(() => {
    running = false;
    forget();
  });
  const end = async (signal: NodeJS.Signals) => {
    if (running) child.kill(signal);
    await ended;
  };

  const deadline = Date.now() + START_LIMIT_MS;
  while (running && Date.now() < deadline) {
    const serving = await Promise.try(ready, output).catch(() => false);
    if (serving) return { pid: child.pid!, end };
    await sleep(100);
  }
  await end(abortSignal);
  throw new Error(`${program} did not start:\n${output}`);
}
