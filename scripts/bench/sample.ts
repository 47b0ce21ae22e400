import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

/** An executable in a project of its own. */
export interface Contender {
  program: string;
  cwd: string;
  env: Record<string, string>;
}

/** One whole process. */
export interface Sample {
  seconds: number;
  code: number;
  /** The first line of stdout. */
  answer: string;
  stdout: string;
  stderr: string;
  /** Peak resident memory, if it was watched and the system has /proc. */
  megabytes?: number;
}

/** Times a process to its end or, given a `request` for its stdin, to its first line of output. */
export async function sample(
  { program, cwd, env }: Contender,
  args: string[],
  { request, watchMemory }: { request?: string; watchMemory?: boolean } = {},
): Promise<Sample> {
  const options = { cwd, env: { ...Deno.env.toObject(), ...env } };
  const taken: Sample = { seconds: 0, code: 0, answer: "", stdout: "", stderr: "" };
  const start = performance.now();
  const stopClock = () => taken.seconds ||= (performance.now() - start) / 1000;

  const child = spawn(program, args, options);
  child.stdout.on("data", (text) => taken.stdout += text);
  child.stderr.on("data", (text) => taken.stderr += text);
  if (request) child.stdin.write(`${request}\n`);
  createInterface({ input: child.stdout }).once("line", (line) => {
    taken.answer = line;
    if (request) stopClock();
    child.stdin.end();
  });
  const watcher = watchMemory
    ? setInterval(() => taken.megabytes = peakMegabytes(child.pid!) ?? taken.megabytes, 1)
    : undefined;
  [taken.code] = await once(child, "close");
  stopClock();
  clearInterval(watcher);
  return taken;
}

function peakMegabytes(pid: number): number | undefined {
  try {
    const peak = readFileSync(`/proc/${pid}/status`, "utf8").match(/^VmHWM:\s*(\d+) kB/m);
    return peak ? Number(peak[1]) / 1024 : undefined;
  } catch {
    return undefined;
  }
}
