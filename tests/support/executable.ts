import { join } from "node:path";
import { freshExecutable } from "../../scripts/build/executable.ts";

/** A copy of the built executable, far from the checkout. */
export interface InstalledExecutable extends AsyncDisposable {
  path: string;
  /** An empty folder. */
  home: string;
  /** A whole environment: that HOME, a TMPDIR of its own, and a PATH with nothing on it. */
  env: Record<string, string>;
}

/** Copies dist/graphcheck to a temporary folder, building it first if it is missing or stale. */
export async function installedExecutable(): Promise<InstalledExecutable> {
  const folder = await Deno.makeTempDir({ prefix: "graphcheck installed " });
  const [path, home, tmp] = ["graphcheck", "home", "tmp"].map((name) => join(folder, name));
  await Deno.copyFile(await freshExecutable(), path);
  await Deno.mkdir(home);
  await Deno.mkdir(tmp);
  return {
    path,
    home,
    env: { HOME: home, TMPDIR: tmp, PATH: join(folder, "nothing") },
    [Symbol.asyncDispose]: () => Deno.remove(folder, { recursive: true }),
  };
}
