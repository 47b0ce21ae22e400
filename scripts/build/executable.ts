import { globSync, statSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run } from "../programs.ts";
import { regroup, UNUSED_PACKAGES } from "./regroup.ts";
import { selfExtracting } from "./self_extracting.ts";

const DIST = join(ROOT, "dist");
const NAME = Deno.build.os === "windows" ? "graphcheck.exe" : "graphcheck";
const INPUTS = ["main.ts", "deno.json", "deno.lock", "lib/**", "scripts/build/*"];

/** Builds the executable and returns its path. With no `form`, it is compiled if it can be. */
export async function build(form?: "compiled" | "self-extracting"): Promise<string> {
  await Deno.mkdir(DIST, { recursive: true });
  const work = await Deno.makeTempDir({ dir: DIST });
  const [split, app, output] = ["split", "app", NAME].map((name) => join(work, name));
  try {
    const unused = UNUSED_PACKAGES.map((name) => `--external=${name}`);
    // Not --minify: it inlines a `using` variable that is read once, which is then never disposed.
    await deno("bundle", "--code-splitting", ...unused, `--outdir=${split}`, "main.ts");
    await regroup(split, app);
    if (form === "self-extracting" || !await compile(app, output, form === "compiled")) {
      await selfExtracting(app, output);
    }
    await Deno.rename(output, join(DIST, NAME));
  } finally {
    await Deno.remove(work, { recursive: true });
  }
  return join(DIST, NAME);
}

/** The path of the executable. If it is missing or stale, it is built first, with no download. */
export async function freshExecutable(): Promise<string> {
  const changed = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const built = changed(join(DIST, NAME));
  const stale = globSync(INPUTS, { cwd: ROOT }).some((path) => changed(join(ROOT, path)) > built);
  return stale ? await build("self-extracting") : join(DIST, NAME);
}

/** False if Deno's runtime stub cannot be downloaded and is not `required`. */
async function compile(app: string, output: string, required: boolean): Promise<boolean> {
  try {
    const flags = ["-A", "--no-check", "--no-config", "--no-lock", `--output=${output}`];
    await deno("compile", ...flags, join(app, "main.js"));
    return true;
  } catch (error) {
    if (required || !String(error).includes("denort")) throw error;
    console.error(
      "`deno compile` cannot download its runtime stub (denort).\n" +
        "Packing a self-extracting executable instead.",
    );
    return false;
  }
}

function deno(...args: string[]): Promise<string> {
  return run(Deno.execPath(), args, { cwd: ROOT });
}
