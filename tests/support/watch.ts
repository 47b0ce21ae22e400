import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { watchSuites, type WatchSuitesOptions } from "../../mod.ts";
import { manualClock } from "../../scripts/manual_clock.ts";
import type { ScratchProject } from "./cli.ts";

export const MINUTE = 60_000;

/** A graphcheck.yml with these further lines. */
export const settings = (lines: string): string =>
  `project: shop\nchecks: checks\nartifacts: .graphcheck\n${lines}\n`;

/** A webhook on loopback. Its URL ends in a secret, which `SECRET` matches. */
export function receiver() {
  const closing = Promise.withResolvers<void>();
  const hook = {
    url: "",
    /** Every request, accepted or not. */
    requests: [] as { path: string; type: string | null; body: string }[],
    accepted: [] as string[],
    /** What it answers from now on. */
    answer: 200 as number | "nothing",
    /** The bodies that it has accepted since the last call. */
    take: () => hook.accepted.splice(0).map((body) => JSON.parse(body)),
    /** The same, as a line for each message: `FAIL a, RECOVERED b`. */
    told: () =>
      hook.take().map((body) =>
        (body.alerts ?? [body]).map(({ status, check }) => `${status} ${check}`).join(", ")
      ),
    async [Symbol.asyncDispose]() {
      closing.resolve();
      await server.shutdown();
    },
  };
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const { answer } = hook;
    const body = await request.text();
    const type = request.headers.get("content-type");
    hook.requests.push({ path: new URL(request.url).pathname, type, body });
    if (answer === 200) hook.accepted.push(body);
    if (answer === "nothing") await closing.promise;
    const headers = { location: "/elsewhere" };
    return new Response(null, { status: answer === "nothing" ? 503 : answer, headers });
  });
  hook.url = `http://127.0.0.1:${server.addr.port}/hook/s3cr3t`;
  return hook;
}

export const SECRET = /s3cr3t/;

/** Watches a project on a clock that only the test moves. The first round has been started. */
export async function watching(
  project: ScratchProject,
  options: WatchSuitesOptions = {},
  clock = manualClock(),
) {
  const log: string[] = [];
  const watch = await watchSuites({
    cwd: project.root,
    addr: "127.0.0.1:0",
    clock,
    onLog: (line) => log.push(line),
    ...options,
  });
  const get = async (path: string, init?: RequestInit) => {
    const response = await fetch(watch.url + path, init);
    return { status: response.status, headers: response.headers, body: await response.text() };
  };
  return {
    ...watch,
    clock,
    log,
    get,
    /** Moves the clock on, and waits for all that this starts. */
    async after(ms: number) {
      clock.advance(ms);
      await watch.idle();
    },
    /** Lets the two seconds pass in which an edit is picked up. */
    async afterEdit() {
      await this.after(1000);
      await this.after(1000);
    },
    /** Each check's status in `/checks`. */
    async statuses() {
      const answers = JSON.parse((await get("/checks")).body);
      return Object.fromEntries(answers.map(({ name, status }) => [name, status]));
    },
    /** The value of a series in `/metrics`. */
    async metric(series: string) {
      const lines = (await get("/metrics")).body.split("\n");
      return Number(lines.find((line) => line.startsWith(`${series} `))?.slice(series.length));
    },
    async [Symbol.asyncDispose]() {
      const stopped = watch.stop();
      // Stopping begins in a later turn, and only then does its grace count.
      await delay(0);
      clock.advance(MINUTE);
      await stopped;
    },
  };
}

/** Waits for something that another process or a server is about to do. */
export async function until(condition: () => unknown): Promise<void> {
  for (let tries = 0; !await condition(); tries++) {
    if (tries > 3000) throw new Error(`It never came true: ${condition}`);
    await delay(20);
  }
}

/** The folder in which a project's one watch keeps its state. */
export function stateFolderOf({ root }: ScratchProject): string {
  const parent = join(root, ".graphcheck/watch");
  return join(parent, Deno.readDirSync(parent).find(({ name }) => name.startsWith("watch-"))!.name);
}
