import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { ROOT } from "../../scripts/programs.ts";
import { type ScratchProject, scratchProject } from "../support/cli.ts";
import { assertHasLines, blocksOf, sessionOf, shell } from "./manual.ts";

const [, GITHUB, GITLAB] = blocksOf("docs/ci.md", "yaml").map((text) => parse(text));
const [, WORSE] = blocksOf("docs/ci.md", "sh");

const bookCount = (min: number, severity: string) =>
  `conformance: [{ id: books, check: count, with: { table: books, min: ${min} }, severity: ${severity} }]`;

/** The suite with which a run exits 0, 1, 2 and 3. */
const SUITES = [bookCount(1, "error"), bookCount(99, "error"), bookCount(99, "warn"), "nonsense:"];

/** Runs a script on the SQLite example's database, once with each suite. */
async function exitCodes(script: string, suites: string[]): Promise<number[]> {
  await using project = await scratchProject();
  copyExample(project, "library.db");
  copyExample(project, "profiles.yml");
  project.env.GITHUB_STEP_SUMMARY = "summary.md";
  const codes: number[] = [];
  for (const suite of suites) {
    await project.write("checks/library.yml", suite);
    codes.push((await shell(project, script)).code);
  }
  return codes;
}

function copyExample({ root }: ScratchProject, name: string): void {
  cpSync(join(ROOT, "examples/sqlite", name), join(root, name), { recursive: true });
}

Deno.test("the GitHub recipe fails for exit codes 1 and 3, and not for a warning", async () => {
  const script = `${GITHUB.jobs.graphcheck.steps[1].run}\ntest -s summary.md`;
  assert.deepEqual(await exitCodes(script, SUITES), [0, 1, 0, 3]);
});

Deno.test("the GitLab recipe passes the exit code on", async () => {
  assert.deepEqual(await exitCodes(GITLAB.graphcheck.script.join("\n"), SUITES), [0, 1, 2, 3]);
});

Deno.test("the recipe with changes fails once for a new defect", async () => {
  const [passing, failing, , invalid] = SUITES;
  const suites = [passing, passing, failing, failing, invalid];
  assert.deepEqual(await exitCodes(WORSE, suites), [2, 0, 1, 0, 3]);
});

Deno.test("the README's first command prints what it shows", async () => {
  await using project = await scratchProject();
  copyExample(project, ".");
  const { printed } = sessionOf(blocksOf("README.md", "console")[0]);
  assertHasLines((await project.cli("run")).stdout, printed);
});
