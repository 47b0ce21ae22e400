import { dirname, join, parse } from "node:path";
import { RESULTS_FILE } from "../results/layout.ts";
import { readResults } from "../results/read.ts";
import { redactResults } from "../results/redact.ts";
import { serializeResults } from "../results/serialize.ts";
import { writeWhole } from "../results/write_whole.ts";
import { fail, messageOf } from "../values/problem.ts";
import { exists } from "../results/paths.ts";

/** Writes a redacted copy of a results file or run directory, and returns the copy's path. */
export async function redactFile(path: string, output?: string): Promise<string> {
  const text = serializeResults(redactResults(await readResults(path)));
  const source = (await Deno.stat(path)).isDirectory ? join(path, RESULTS_FILE) : path;
  const { dir, name } = parse(source);
  output ??= join(dir, `${name}.redacted.json`);
  try {
    if (await isSameFile(source, output)) throw new Error("it is the file being redacted");
    if (!exists(dirname(output))) throw new Error("its folder does not exist");
    writeWhole(output, text);
  } catch (error) {
    fail(
      "redact.output_invalid",
      `Cannot write "${output}": ${messageOf(error)}`,
      "Give --output another file, in a folder that exists, is writable and has free space.",
    );
  }
  return output;
}

// Compares inodes, since links give one file many paths.
async function isSameFile(source: string, output: string): Promise<boolean> {
  const a = await Deno.stat(source);
  const b = await Deno.stat(output).catch(() => undefined);
  return a.dev === b?.dev && a.ino === b.ino;
}
