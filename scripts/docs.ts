// Writes the files that derive from the rules. With --check, only says whether they are stale.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { extname, join } from "node:path";
import { parseArgs } from "node:util";
import { suiteJsonSchema } from "../lib/project/suite/json_schema.ts";
import { rulesPage } from "./docs/rules_page.ts";
import { ROOT } from "./programs.ts";

const FILES = { "docs/rules.md": rulesPage(), "schema/suite.schema.json": suiteJsonSchema() };

const { values: { check } } = parseArgs({ options: { check: { type: "boolean" } } });

for (const [name, source] of Object.entries(FILES)) {
  const [path, text] = [join(ROOT, name), formatted(source, extname(name).slice(1))];
  if (existsSync(path) && Deno.readTextFileSync(path) === text) continue;
  if (check) {
    console.error(`${name} is stale. Run: deno task docs`);
    Deno.exitCode = 1;
  } else {
    Deno.writeTextFileSync(path, text);
    console.log(`Wrote ${name}`);
  }
}

function formatted(input: string, extension: string): string {
  const args = ["fmt", "--ext", extension, "-"];
  return execFileSync(Deno.execPath(), args, { input, cwd: ROOT, encoding: "utf8" });
}
