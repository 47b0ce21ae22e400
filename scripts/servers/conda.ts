import { existsSync } from "node:fs";
import { join } from "node:path";
import { cachePath } from "../cache.ts";
import { run, which } from "../programs.ts";

/** The folder with a conda-forge package's programs, installed once. Undefined without conda. */
export async function condaPrograms(name: string): Promise<string | undefined> {
  // A server that root starts runs as another user, who cannot enter root's home.
  const prefix = Deno.uid() === 0 ? join("/var/cache/graphcheck-dev", name) : cachePath(name);
  const installed = join(prefix, "installed");
  if (!existsSync(installed)) {
    const conda = which("micromamba") ?? which("mamba") ?? which("conda");
    if (!conda) return undefined;
    console.error(`Installing ${name} from conda-forge into ${prefix}`);
    await run(conda, [
      "create",
      "-qy",
      "-p",
      prefix,
      "--override-channels",
      "-c",
      "conda-forge",
      name,
    ]);
    await Deno.writeTextFile(installed, "");
  }
  return join(prefix, "bin");
}
