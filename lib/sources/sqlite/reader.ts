// Starts what reads SQLite. That is a child process, which can be killed to stop a query. But the
// only runtime that a compiled program has is itself, so someone else's program gets a thread.
import { serveSqlite } from "./child.ts";
import { pipeLink, threadLink } from "./links.ts";
import { openFile } from "./open.ts";

/** A running `serveSqlite`. */
export interface Reader {
  send(line: string): Promise<void>;
  output: ReadableStreamDefaultReader<string>;
  stop(): Promise<void>;
}

/** The first argument with which our own compiled executable calls {@linkcode serveParent}. */
export const SQLITE_COMMAND = "__sqlite";

let mayRelaunch = false;

/** Says that this program answers to {@linkcode SQLITE_COMMAND}. */
export function allowRelaunch(): void {
  mayRelaunch = true;
}

/** Makes this process the reader of the one that started it. */
export function serveParent(): Promise<void> {
  return serveSqlite(openFile, pipeLink());
}

/** Starts a reader. */
export function startReader(): Reader {
  return Deno.build.standalone && !mayRelaunch ? startThread() : startProcess();
}

/** The arguments with which the running executable becomes a reader. */
export function childArguments(): string[] {
  if (Deno.build.standalone) return [SQLITE_COMMAND];
  return ["eval", "--no-config", "--no-lock", "--ext=js", `await ${programWith(pipeLink)}`];
}

function programWith(link: typeof pipeLink): string {
  return `(${serveSqlite})(${openFile}, (${link})())`;
}

function startProcess(): Reader {
  const pipes = { stdin: "piped", stdout: "piped", stderr: "null" } as const;
  const child = new Deno.Command(Deno.execPath(), { args: childArguments(), ...pipes }).spawn();
  const input = child.stdin.getWriter();
  const output = child.stdout.pipeThrough(new TextDecoderStream()).getReader();
  return {
    send: (line) => input.write(new TextEncoder().encode(`${line}\n`)),
    output,
    async stop() {
      const killed = Promise.try(() => child.kill("SIGKILL"));
      await Promise.allSettled([killed, input.abort(), output.cancel(), child.status]);
    },
  };
}

function startThread(): Reader {
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  const isUnread = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const worker = new Worker(programWith(threadLink), { eval: true, workerData: isUnread.buffer });
  const output = new ReadableStream<string>({
    start(lines) {
      worker.on("message", (line) => lines.enqueue(line));
      worker.on("error", (error) => lines.error(error));
      worker.on("exit", () => lines.error(new Error("the thread that reads the file has ended")));
    },
    pull() {
      Atomics.store(isUnread, 0, 0);
      Atomics.notify(isUnread, 0);
    },
  }).getReader();
  return {
    send: (line) => Promise.resolve(worker.postMessage(line)),
    output,
    async stop() {
      worker.removeAllListeners("message");
      // A thread that is inside SQLite ends only at its next row, which nobody should wait for.
      worker.unref();
      void worker.terminate();
      await output.cancel().catch(() => {});
    },
  };
}
