// Reads the manual's code blocks, and runs their commands as a reader would.
import assert from "node:assert/strict";
import { join } from "node:path";
import { ROOT } from "../../scripts/programs.ts";
import { command, type Outcome, outcomeOf, type ScratchProject } from "../support/cli.ts";

/** The text of each code block of a page that is in this language. */
export function blocksOf(page: string, language: string): string[] {
  const text = Deno.readTextFileSync(join(ROOT, page));
  const block = new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms");
  return [...text.matchAll(block)].map(([, code]) => code);
}

/** Runs a script in the project's folder, with `graphcheck` defined. It stops at a failure. */
export function shell(project: ScratchProject, script: string): Promise<Outcome> {
  const words = command.map((word) => `'${word}'`).join(" ");
  const child = new Deno.Command("bash", {
    args: ["-e", "-c", `graphcheck() { ${words} "$@"; }\n${script}`],
    cwd: project.root,
    env: project.env,
    stdin: "null",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  return outcomeOf(child);
}

/** Splits a `console` block into the lines that are typed and those that are printed. */
export function sessionOf(block: string): { typed: string; printed: string } {
  const lines = block.split("\n");
  return {
    typed: lines.filter((line) => line.startsWith("$ ")).map((line) => line.slice(2)).join("\n"),
    printed: lines.filter((line) => !line.startsWith("$ ")).join("\n"),
  };
}

/** Asserts that `actual` has each line of `excerpt`, which a page may have shortened. */
export function assertHasLines(actual: string, excerpt: string): void {
  const lines = excerpt.split("\n").map((line) => line.trim()).filter((line) => line !== "");
  assert.ok(lines.length > 0);
  assert.deepEqual(lines.filter((line) => !actual.includes(line)), [], actual);
}
