import { globSync, readFileSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { ROOT } from "../programs.ts";

/** The test files in `paths`, and the helpers that they import, each named from the root. */
export function testModules(paths: string[]): Set<string> {
  const modules = new Set(
    paths.map((path) => resolve(path))
      .flatMap((path) => statSync(path).isDirectory() ? globSync(join(path, "**/*.ts")) : [path]),
  );
  for (const file of modules) {
    // The product imports no helper.
    if (file.startsWith(join(ROOT, "lib/"))) continue;
    for (const [, path] of readFileSync(file, "utf8").matchAll(/ from "([./].*\.ts)";$/gm)) {
      const imported = resolve(dirname(file), path);
      if (statSync(imported, { throwIfNoEntry: false })) modules.add(imported);
    }
  }
  return new Set([...modules].map((file) => relative(ROOT, file)));
}
