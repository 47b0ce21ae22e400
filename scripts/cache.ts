import { homedir } from "node:os";
import { join } from "node:path";

/** A path in the per-user folder where the development scripts keep what is slow to get. */
export function cachePath(...parts: string[]): string {
  const base = Deno.env.get("XDG_CACHE_HOME") || join(homedir(), ".cache");
  return join(base, "graphcheck-dev", ...parts);
}
