import { join, parse, relative, sep } from "node:path";
import { byCodePoint } from "../values/compare.ts";
import { fail, GraphcheckError, messageOf } from "../values/problem.ts";
import { escapeControls, quote } from "../values/text.ts";
import type { Project } from "./definitions.ts";
import { readText } from "./read_text.ts";
import { type LoadedSuite, parseSuite } from "./suite/load.ts";
import type { VarScope } from "./vars/suite_vars.ts";
import { infoOf } from "../results/paths.ts";

/** The names of what editors, macOS and Kubernetes leave beside a file. */
const LEFTOVER = /^(\.[#_.]|\.ipynb_checkpoints$)/;

/** Loads every suite of a project, valid or not, in the order of their paths. */
export function loadSuites(project: Project, scope?: VarScope): LoadedSuite[] {
  const loaded = [
    ...suitePaths(project).map((path) => loadSuiteFile(path, project, scope)),
    ...project.packSuites.map((it) => ({ ...it, problems: [...it.problems], parsed: true })),
  ];
  for (const twins of Map.groupBy(loaded, ({ suite }) => suite.id).values()) {
    const [first, ...others] = twins;
    if (others.length > 0) reportTwin(first, others[0]);
    for (const other of others) reportTwin(other, first);
  }
  return loaded;
}

/** Loads one suite file, which results name by its path from `root`. */
export function loadSuiteFile(
  path: string,
  { root, packs }: Pick<Project, "root" | "packs">,
  scope?: VarScope,
): LoadedSuite {
  const file = relative(root, path).replaceAll(sep, "/");
  let text: string;
  try {
    text = readText(path, file, "suite.unreadable");
  } catch (error) {
    if (!(error instanceof GraphcheckError)) throw error;
    return {
      suite: { id: parse(file).name, file, sha: "", checks: [] },
      problems: error.problems,
      parsed: false,
    };
  }
  return parseSuite(text, file, packs, scope);
}

function reportTwin({ suite, problems }: LoadedSuite, other: LoadedSuite): void {
  problems.push({
    code: "engine.duplicate_suite",
    message: `The suite id ${quote(suite.id)} is also that of ${quote(other.suite.file)}`,
    fix: 'Give one of them another "suite:" id.',
    at: { file: suite.file, line: 1, column: 1 },
  });
}

/** The files of a project's suites. */
export function suitePaths({ checksDir, root }: Project): string[] {
  // With "checks: .", the project's own files lie among the suites.
  const settings = ["graphcheck.yml", "profiles.yml"].map((name) => join(root, name));
  try {
    return [...walk(checksDir, new Set())].filter((path) => !settings.includes(path));
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) {
      const fix = 'Create it and add a suite, or correct "checks" in graphcheck.yml.';
      fail("run.checks_missing", `The checks folder ${quote(checksDir)} does not exist`, fix);
    }
    const message = `Cannot read the checks folder: ${escapeControls(messageOf(error))}`;
    fail("run.checks_unreadable", message, "Make it a folder that you may read.");
  }
}

function* walk(directory: string, seen: Set<string>): Generator<string> {
  const real = Deno.realPathSync(directory);
  if (seen.has(real)) return;
  seen.add(real);
  const entries = [...Deno.readDirSync(directory)].sort((a, b) => byCodePoint(a.name, b.name));
  for (const entry of entries) {
    if (LEFTOVER.test(entry.name)) continue;
    const path = join(directory, entry.name);
    if (/\.ya?ml$/i.test(entry.name) && !entry.isDirectory) yield path;
    else if (entry.isDirectory || (entry.isSymlink && isDirectory(path))) yield* walk(path, seen);
  }
}

function isDirectory(path: string): boolean {
  return infoOf(path)?.isDirectory ?? false;
}
