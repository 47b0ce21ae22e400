import { existsSync } from "node:fs";
import { join } from "node:path";
import { cachePath } from "../cache.ts";
import { run, which } from "../programs.ts";

/** Marks a package as whole, since an install may be interrupted. */
const INSTALLED = "installed";

/** A program that installs from conda-forge, if this machine has one. */
export function findConda(): string | undefined {
  return which("micromamba") ?? which("mamba") ?? which("conda");
}

/** The folder of its own in which a package, such as `maven` or `openjdk=21`, is kept. */
export function condaPrefix(spec: string): string {
  const name = spec.replace("=", "-");
  // A server that root starts runs as another user, who cannot enter root's home.
  return Deno.uid() === 0 ? join("/var/cache/graphcheck-dev", name) : cachePath(name);
}

/** The folder with a package's programs, if it has been installed. */
export function condaPrograms(spec: string): string | undefined {
  const prefix = condaPrefix(spec);
  return existsSync(join(prefix, INSTALLED)) ? join(prefix, "bin") : undefined;
}

/** Installs a package from conda-forge into its folder. */
export async function installFromConda(conda: string, spec: string): Promise<void> {
  const prefix = condaPrefix(spec);
  await run(conda, [
    "create",
    "-qy",
    "-p",
    prefix,
    "--override-channels",
    "-c",
    "conda-forge",
    spec,
  ]);
  await Deno.writeTextFile(join(prefix, INSTALLED), "");
}
