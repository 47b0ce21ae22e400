import { dirname, join, relative, resolve } from "node:path";
import { exists } from "../results/paths.ts";

/** A directory's path from the root of its git repository. Empty if it is in none. */
export function pathInRepository(directory: string): string {
  for (let at = resolve(directory);; at = dirname(at)) {
    if (exists(join(at, ".git"))) return relative(at, directory).replaceAll("\\", "/");
    if (at === dirname(at)) return "";
  }
}
