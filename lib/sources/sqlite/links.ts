// The reader's end of its link. Like `serveSqlite`, each function is sent to the reader as text,
// and may use nothing outside its own body.
import type { Link } from "./child.ts";

/** The link of a child process: its stdin and stdout. */
export function pipeLink(): Link {
  const { createInterface } = process.getBuiltinModule("node:readline");
  // Ctrl-C reaches this process too, but it is for the parent to say what it means.
  Deno.addSignalListener("SIGINT", () => {});
  // A parent that is killed outright must not leave a query running.
  const watch = `setInterval(() => Deno.ppid == ${Deno.ppid} || Deno.kill(Deno.pid, 9), 200)`;
  new Worker(`data:text/javascript,${watch}`, { type: "module" });
  return {
    requests: createInterface({ input: process.stdin }),
    write(line) {
      const bytes = new TextEncoder().encode(line);
      for (let sent = 0; sent < bytes.length;) sent += Deno.stdout.writeSync(bytes.subarray(sent));
    },
  };
}

/** The link of a worker thread. Its `workerData` is a flag that is 1 while a line is unread. */
export function threadLink(): Link {
  const { on } = process.getBuiltinModule("node:events");
  const { parentPort, workerData } = process.getBuiltinModule("node:worker_threads");
  const isUnread = new Int32Array(workerData);
  async function* requests(): AsyncIterable<string> {
    for await (const [line] of on(parentPort!, "message")) yield line;
  }
  return {
    requests: requests(),
    write(line) {
      Atomics.wait(isUnread, 0, 1);
      Atomics.store(isUnread, 0, 1);
      parentPort!.postMessage(line);
    },
  };
}
