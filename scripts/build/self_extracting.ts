import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "../programs.ts";

/** Packs the bundle in `app` with this Deno binary into one file: header.sh, then a tarball. */
export async function selfExtracting(app: string, output: string): Promise<void> {
  await Deno.copyFile(Deno.execPath(), join(app, "deno"));
  const files = readdirSync(app).sort();
  const hash = createHash("sha256");
  for (const file of files) hash.update(file).update(readFileSync(join(app, file)));

  const tarball = `${app}.tar.gz`;
  await run("tar", ["-czf", tarball, "-C", app, ...files]);
  const template = await Deno.readTextFile(new URL("header.sh", import.meta.url));
  const header = template.replaceAll("@HASH@", hash.digest("hex").slice(0, 16))
    .replace("@LINE@", String(template.split("\n").length));
  await Deno.writeTextFile(output, header, { mode: 0o755 });
  await Deno.writeFile(output, await Deno.readFile(tarball), { append: true });
}
