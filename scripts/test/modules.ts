import { globSync, readFileSync, statSync } from "node:fs";
import { dirname, join, normalize, relative, resolve } from "node:path";
import { ROOT } from "../programs.ts";

/** The files among `paths`, and the test files in the folders among them. */
export function testFiles(paths: string[]): string[] {
  const files = paths.flatMap((path) =>
    statSync(path).isDirectory() ? globSync(join(path, "**/*_test.ts")).sort() : [path]
  );
  return [...new Set(files.map((file) => normalize(file)))];
}

/** These test files, and the helpers that they import, each named from the root. */
export function testModules(files: string[]): Set<string> {
  const modules = new Set(files.map((file) => resolve(file)));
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
