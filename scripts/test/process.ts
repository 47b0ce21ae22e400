import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../programs.ts";
import { atExit, scratchFolder } from "../servers/process.ts";
import { type Tally, tallyOf } from "./tally.ts";

/** What one `deno test` process found. */
export interface Outcome extends Tally {
  /** All that it printed, if that was piped. */
  output: string;
}

/** Runs `deno test` with more variables in its environment. It never outlives this script. */
export async function denoTest(
  args: string[],
  variables: Record<string, string>,
  stdio: "inherit" | "pipe",
): Promise<Outcome> {
  using scratch = scratchFolder("test");
  const report = join(scratch.path, "junit.xml");
  const tests = spawn(Deno.execPath(), [
    "test",
    "-A",
    "--no-check",
    `--junit-path=${report}`,
    ...args,
  ], { cwd: ROOT, env: { ...Deno.env.toObject(), ...variables }, stdio });
  let output = "";
  for (const stream of [tests.stdout, tests.stderr]) {
    stream?.setEncoding("utf8").on("data", (text) => output += text);
  }
  const forget = atExit(() => tests.kill());
  const [code] = await once(tests, "close");
  forget();
  const junit = existsSync(report) ? await Deno.readTextFile(report) : "";
  return { ...tallyOf(junit, code === 0), output };
}
