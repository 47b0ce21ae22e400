import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { logText } from "../report/paint.ts";
import { fail, messageOf } from "../values/problem.ts";
import { print } from "./output.ts";

const OPENERS: Record<string, string> = { darwin: "open", windows: "explorer" };
// An opener that has not failed by then is the browser itself, which stays until it is closed.
const PATIENCE_MS = 1000;

/** Opens a file with `$BROWSER`, or else with the system's default browser. */
export async function openInBrowser(path: string): Promise<void> {
  const opener = Deno.env.get("BROWSER") || (OPENERS[Deno.build.os] ?? "xdg-open");
  try {
    const child = spawn(opener, [path], { stdio: "ignore", detached: true });
    child.unref();
    const [code] = await Promise.race([once(child, "exit"), sleep(PATIENCE_MS, [0])]);
    // Explorer exits with 1 even when it succeeds.
    if (code !== 0 && opener !== OPENERS.windows) throw new Error(`${opener} exited with ${code}`);
  } catch (error) {
    const fix = `Open ${path} yourself, or set BROWSER to your browser's program.`;
    fail("report.error", `Cannot start a browser: ${messageOf(error)}`, fix);
  }
  print(logText(`Opened ${path}`));
}
