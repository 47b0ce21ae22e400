// Writes the standalone dist/graphcheck.
import { parseArgs } from "node:util";
import { build } from "./build/executable.ts";
import { script } from "./programs.ts";

await script(async () => {
  const { values } = parseArgs({
    options: { compiled: { type: "boolean" }, "self-extracting": { type: "boolean" } },
  });
  const form = (["compiled", "self-extracting"] as const).find((name) => values[name]);
  const file = await build(form);
  console.log(`Wrote ${file} (${Math.round(Deno.statSync(file).size / 1e6)} MB)`);
  return 0;
});
