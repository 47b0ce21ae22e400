import assert from "node:assert/strict";
import { globSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "../scripts/programs.ts";

// Everything in lib/. Each may import only those after it.
const LAYERS = [
  "cli",
  "mcp",
  "watch",
  "run",
  "explain",
  "report",
  "scan",
  "hcl",
  "checks",
  "project",
  "rules",
  "evidence",
  "tables",
  "sources",
  "graph",
  "results",
  "work",
  "values",
  "version.ts",
];

/** What each file imports: a path from the root, or a package. Imports of types count too. */
const imports = new Map(
  globSync("lib/**/*.ts", { cwd: ROOT }).map((file) => {
    const text = readFileSync(join(ROOT, file), "utf8");
    const found = text.matchAll(/(?:^(?:import|export) [^;]*?from |\bimport\()"([^"]+)"/gm);
    const paths = [...found].map(([, path]) => path[0] === "." ? join(dirname(file), path) : path);
    return [file, paths];
  }),
);
const edges = [...imports].flatMap(([file, paths]) => paths.map((path) => [file, path]));
const layerOf = (file) => LAYERS.indexOf(file.split("/")[1]);

Deno.test("lib holds the known layers and nothing else", () => {
  assert.deepEqual(readdirSync(join(ROOT, "lib")).sort(), LAYERS.toSorted());
});

Deno.test("ARCHITECTURE.md lists the layers in their order", () => {
  const page = readFileSync(join(ROOT, "ARCHITECTURE.md"), "utf8");
  const listed = [...page.matchAll(/^\| `(\w+)\/`/gm)].map(([, folder]) => folder);
  assert.deepEqual([...listed, "version.ts"], LAYERS);
});

Deno.test("imports point down the layers", () => {
  const own = edges.filter(([, to]) => to.startsWith("lib/"));
  assert.ok(own.length > imports.size);
  assert.deepEqual(own.filter(([from, to]) => layerOf(to) < layerOf(from)), []);
});

Deno.test("only sources hold a database driver", () => {
  const drivers = edges.filter(([, to]) => /^(neo4j-driver|pg|mysql2|node:sqlite)\b/.test(to));
  assert.ok(drivers.length > 0);
  assert.deepEqual(drivers.filter(([from]) => !from.startsWith("lib/sources/")), []);
});

Deno.test("no module imports itself by any route, not even for a type", () => {
  const cycles = [];
  const done = new Set();
  const visit = (file, route) => {
    if (route.includes(file)) cycles.push([...route.slice(route.indexOf(file)), file].join(" → "));
    if (route.includes(file) || done.has(file)) return;
    for (const path of imports.get(file) ?? []) visit(path, [...route, file]);
    done.add(file);
  };
  for (const file of imports.keys()) visit(file, []);
  assert.deepEqual(cycles, []);
});
