// These routes install dependencies, so they need the npm registry or a warm cache.
import assert from "node:assert/strict";
import { cp } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import config from "../../deno.json" with { type: "json" };
import { ROOT, run } from "../../scripts/programs.ts";
import { writeFiles } from "../../scripts/project.ts";
import { scratchFolder } from "../../scripts/servers/process.ts";
import { scratchProject } from "../support/cli.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { assertChecksGraph, BOOKS, FILES } from "./graph.ts";
import { assertChecksSqlite } from "./offline.ts";

const deno = (cwd: string, ...args: string[]) => run(Deno.execPath(), args, { cwd });

// The drivers are CommonJS, so the require cache shows which of them are loaded.
const CONSUMER = `
import { createRequire } from "node:module";
import { loadResults, loadSuite, runSuites, watchSuites } from "@graphcheck/graphcheck";

const drivers = () => ["neo4j-driver", "pg", "mysql2"].filter((name) =>
  Object.keys(createRequire(import.meta.url).cache).some((file) => file.includes("/" + name + "/"))
);
const [cwd] = Deno.args;
const { suite } = loadSuite(Deno.readTextFileSync(cwd + "/checks/books.yml"), { source: "books.yml" });
const { totals } = await loadResults(cwd + "/.graphcheck/runs/latest/results.json");
const afterLoading = drivers();
const { run } = await runSuites({ cwd });
const watch = await watchSuites({ cwd, addr: "127.0.0.1:0" });
await watch.idle();
const [{ status }] = await (await fetch(new URL("/checks", watch.url))).json();
await watch.stop();
console.log(JSON.stringify([suite, totals.fail, afterLoading, run.exit_code, status, drivers()]));
`;

/** The project in `folder` uses the library, which loads a driver only to run suites. */
async function assertImportsLibrary(folder: string): Promise<void> {
  await using db = await scratchNeo4j(BOOKS);
  await using project = await scratchProject(FILES, db);
  await project.cli("run");
  await writeFiles(folder, { "consumer.js": CONSUMER });
  const output = await deno(folder, "run", "-A", "consumer.js", project.root);
  assert.deepEqual(JSON.parse(output), ["books", 1, [], 1, "fail", ["neo4j-driver"]]);
}

/** Clones a new repository of the files as they are now, so that uncommitted work is tested. */
async function cloneInto(folder: string): Promise<string> {
  const origin = join(folder, "origin");
  for (const path of ["deno.json", "deno.lock", "main.ts", "mod.ts", "lib"]) {
    await cp(join(ROOT, path), join(origin, path), { recursive: true });
  }
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  const git = (...args: string[]) => run("git", [...identity, ...args], { cwd: origin });
  await git("init");
  await git("add", ".");
  await git("commit", "--no-gpg-sign", "-m", "Snapshot");
  await git("clone", pathToFileURL(origin).href, join(folder, "graphcheck"));
  return join(folder, "graphcheck");
}

Deno.test("deno install from a clone gives a working command", async () => {
  using folder = scratchFolder("install");
  const clone = await cloneInto(folder.path);
  const flags = ["--global", "-A", "--name=graphcheck", "--config=deno.json"];
  await deno(clone, "install", ...flags, `--root=${folder.path}`, "main.ts");
  const launcher = { command: [join(folder.path, "bin", "graphcheck")] };
  await assertChecksGraph(launcher);
  await assertChecksSqlite(launcher);
});

Deno.test("a project that links a clone can import the library", async () => {
  using folder = scratchFolder("install");
  await cloneInto(folder.path);
  const project = join(folder.path, "project");
  const imports = { [config.name]: `jsr:${config.name}@${config.version}` };
  await writeFiles(project, { "deno.json": JSON.stringify({ links: ["../graphcheck"], imports }) });
  await assertImportsLibrary(project);
});

Deno.test("a package made by deno pack gives a working command and library", async () => {
  using folder = scratchFolder("install");
  const cwd = folder.path;
  await deno(ROOT, "pack", "--allow-dirty", `--output=${join(cwd, "graphcheck.tgz")}`);
  await writeFiles(cwd, {
    "package.json": '{ "type": "module" }',
    "graphcheck.js": `import "${config.name}/cli";`,
  });
  await run("npm", ["install", "--prefer-offline", "--no-audit", "./graphcheck.tgz"], { cwd });
  const launcher = { command: [Deno.execPath(), "run", "-A", join(cwd, "graphcheck.js")] };
  await assertChecksGraph(launcher);
  await assertChecksSqlite(launcher);
  await assertImportsLibrary(cwd);
});
