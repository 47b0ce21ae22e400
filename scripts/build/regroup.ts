// Rewrites what `deno bundle` gives so that it starts sooner. That has a file for each set of modules
// that lazy imports share, so a run would load 150 files, each through two of Deno's caches.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type ChunkingContext, type Plugin, rolldown } from "rolldown";

/** The modules that the commonest work starts from. What the same ones of them import is one file. */
const STARTS = [
  "main.ts",
  "lib/cli/run.ts",
  "lib/cli/mcp.ts",
  "lib/checks/table/judge.ts",
  "lib/sources/neo4j/source.ts",
  "lib/sources/postgres/source.ts",
];

const BUILT_IN = "\0built-in:";

// The drivers import `node:fs` and seldom call it, as do we, and it takes 5 ms to load. This stands
// in for it until then. A package's compiled import asks for `__esModule` at once.
const FS = 'process.getBuiltinModule("node:fs")';
const LAZY_FS = `(new Proxy({}, {
  get: (_, name) => name === "__esModule" ? undefined : ${FS}[name],
  ownKeys: () => Object.keys(${FS}),
  getOwnPropertyDescriptor: (_, name) => ({ value: ${FS}[name], enumerable: true, configurable: true }),
}))`;

// To import one of Node's modules is to read each of its exports, and some of those load much more:
// `node:fs` brings every kind of stream. Through CommonJS, an export is read only where it is used.
const lazyBuiltIns: Plugin = {
  name: "lazy-built-ins",
  transform: (code) => code.replaceAll('__require("node:fs")', LAZY_FS),
  resolveId: (id) => id.startsWith("node:") ? BUILT_IN + id : undefined,
  load(id) {
    if (!id.startsWith(BUILT_IN)) return undefined;
    if (id === `${BUILT_IN}node:fs`) return `module.exports = ${LAZY_FS};`;
    return `module.exports = process.getBuiltinModule("${id.slice(BUILT_IN.length)}");`;
  },
};

/** Packages to keep out of the bundle. The Neo4j driver needs these only for its reactive API. */
export const UNUSED_PACKAGES = ["rxjs", "rxjs/operators"];

const withoutUnusedPackages: Plugin = {
  name: "without-unused-packages",
  transform: (code) =>
    UNUSED_PACKAGES.reduce((rest, name) => rest.replaceAll(`__require("${name}")`, "null"), code),
};

/** Writes the split bundle that is in the folder `split` to the folder `app`, in fewer files. */
export async function regroup(split: string, app: string): Promise<void> {
  const main = join(split, "main.js");
  const starts = STARTS.map((source) => fileWith(source, split));
  let closures: Set<string>[] | undefined;
  const groupOf = (id: string, context: ChunkingContext): string | undefined => {
    // It awaits the command, so whatever the command imported from its file would wait for ever.
    if (id === main) return undefined;
    closures ??= starts.map((start) => closureOf(start, context));
    const flags = closures.map((closure) => Number(closure.has(id))).join("");
    return flags.includes("1") ? `group${flags}` : undefined;
  };
  await using bundle = await rolldown({
    input: main,
    platform: "neutral",
    plugins: [lazyBuiltIns, withoutUnusedPackages],
    preserveEntrySignatures: false,
  });
  await bundle.write({
    dir: app,
    minify: false,
    comments: { legal: true, annotation: false, jsdoc: false },
    codeSplitting: {
      includeDependenciesRecursively: false,
      groups: [{ name: groupOf, debugName: "starts" }],
    },
  });
}

// The bundler writes the path of each module above its code.
function fileWith(source: string, folder: string): string {
  const files = readdirSync(folder).map((name) => join(folder, name));
  const found = files.find((file) => readFileSync(file, "utf8").includes(`// ${source}\n`));
  if (!found) throw new Error(`The bundle does not have ${source}`);
  return found;
}

/** A file, and all that loads with it. */
function closureOf(start: string, context: ChunkingContext): Set<string> {
  const closure = new Set([start]);
  for (const id of closure) {
    for (const imported of context.getModuleInfo(id)!.importedIds) closure.add(imported);
  }
  return closure;
}
