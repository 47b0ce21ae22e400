import { resolve, sep } from "node:path";
import { parseArgs } from "node:util";
import { chooseProjectFolder } from "../project/project_folder.ts";
import { fail, GraphcheckError, problemOf } from "../values/problem.ts";
import { nearest, quote } from "../values/text.ts";
import { print, printProblems } from "./output.ts";
import { exists } from "../results/paths.ts";

/** An option. With `value`, which names it in the help, it takes one; without, it is a switch. */
export interface CliOption {
  help: string;
  value?: string;
  multiple?: true;
  short?: string;
}

/** The values of the options that were given. */
type Given<Flags> = {
  [Name in keyof Flags]?: Flags[Name] extends { multiple: true } ? string[]
    : Flags[Name] extends { value: string } ? string
    : boolean;
};

/** What a command takes and does. */
export interface CommandSpec<Flags extends Record<string, CliOption>> {
  /** What follows `graphcheck` in the help. */
  usage: string;
  about: string;
  flags: Flags;
  /** How many arguments it takes that are not options. By default, none. */
  maxArguments?: number;
  /** The exit codes for bad flags (by default 2) and for an error (by default 1). */
  exitCodes?: { usage?: number; error?: number };
  /** Returns the exit code. */
  run(flags: Given<Flags>, args: string[]): Promise<number>;
}

/** A command, from its arguments to its exit code. */
export type Command = (args: string[]) => Promise<number>;

const USAGE = "cli.usage";

/** The options that every command takes. */
const COMMON_FLAGS = {
  project: { value: "DIR", help: "The project's folder, if not the working directory" },
  help: { short: "h", help: "Show this help" },
};

/** Refuses the way that a command was called. */
export function misuse(message: string, fix: string): never {
  fail(USAGE, message, fix);
}

/** Gives a command its parsing, its help and its error reporting. */
export function defineCommand<const Flags extends Record<string, CliOption>>(
  spec: CommandSpec<Flags>,
): Command {
  const flags = { ...spec.flags, ...COMMON_FLAGS };
  return async (args) => {
    try {
      const { values, positionals } = parse(args, flags, spec);
      if (values.project !== undefined) useProject(values.project as string);
      if (!values.help) return await spec.run(values as Given<Flags>, positionals);
      print(`Usage: graphcheck ${spec.usage}\n\n${spec.about}\n\nOptions:\n${flagHelp(flags)}`);
      return 0;
    } catch (error) {
      const problems = error instanceof GraphcheckError ? error.problems : [problemOf(error)];
      printProblems(problems);
      const exitCodes = { usage: 2, error: 1, ...spec.exitCodes };
      return problems[0].code === USAGE ? exitCodes.usage : exitCodes.error;
    }
  };
}

function useProject(path: string): void {
  if (!exists(path)) {
    const fix = path.startsWith("~")
      ? 'Write the whole path: only a shell knows what "~" means.'
      : "Correct the path, or make the folder first.";
    misuse(`--project names ${quote(resolve(path))}, which does not exist`, fix);
  }
  if (!Deno.statSync(path).isDirectory) {
    const fix = "Name the folder that holds graphcheck.yml.";
    misuse(`--project names ${quote(path)}, which is a file`, fix);
  }
  chooseProjectFolder(path);
}

function parse(
  args: string[],
  flags: Record<string, CliOption>,
  { usage, maxArguments = 0 }: { usage: string; maxArguments?: number },
): { values: Record<string, unknown>; positionals: string[] } {
  const options = Object.fromEntries(
    Object.entries(flags).map(([name, { value, multiple = false, short }]) => [
      name,
      { type: value ? "string" as const : "boolean" as const, multiple, ...short && { short } },
    ]),
  );
  const { tokens, ...parsed } = parseArgs({ args, options, strict: false, tokens: true });
  const help = `See "graphcheck ${usage.split(" ")[0]} --help".`;
  const seen = new Set<string>();
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const { name, rawName, value, inlineValue } = token;
    if (!Object.hasOwn(flags, name)) {
      const near = nearest(name, Object.keys(flags));
      misuse(`There is no option ${quote(rawName)}`, near ? `Use --${near}.` : help);
    }
    // In `--output --json`, parseArgs takes the second option as the value of the first.
    const hasValue = value !== undefined && (inlineValue || !value.startsWith("--"));
    const takesValue = flags[name].value !== undefined;
    if (hasValue && !takesValue) misuse(`${rawName} takes no value`, help);
    if (takesValue && !hasValue) misuse(`${rawName} takes a value`, help);
    if (value === undefined) continue;
    // A script's variable that was never set, as in --profile "$STAGE", must not mean the default.
    if (value.trim() === "") {
      misuse(`${rawName} is given a blank value`, "Fill it in, or leave it out.");
    }
    if (flags[name].value === "FILE" && namesFolder(value)) {
      const fix = `Add the name of a file, as in ${quote(`${value}NAME`)}.`;
      misuse(`${rawName} takes a file, but ${quote(value)} names a folder`, fix);
    }
    if (seen.has(name) && !flags[name].multiple) {
      misuse(`--${name} is given twice`, "Give it once.");
    }
    seen.add(name);
  }
  if (parsed.positionals.includes("")) {
    misuse("An argument is blank", "Fill it in, or leave it out.");
  }
  const extra = parsed.positionals[maxArguments];
  if (extra !== undefined) misuse(`The argument ${quote(extra)} is not expected`, help);
  return parsed;
}

// Path functions drop the final slash, so that `reports/` would become a file named `reports`.
function namesFolder(path: string): boolean {
  return path.endsWith("/") || path.endsWith(sep);
}

function flagHelp(flags: Record<string, CliOption>): string {
  return columns(
    Object.entries(flags).map(([name, { short, value, help }]) => [
      `${short ? `-${short}, ` : ""}--${name}${value ? ` ${value}` : ""}`,
      help,
    ]),
  );
}

/** Rows of cells as indented, aligned lines. */
export function columns(rows: string[][]): string {
  const widths = rows.reduce<number[]>(
    (widths, row) => row.map((cell, i) => Math.max(cell.length, widths[i] ?? 0)),
    [],
  );
  return rows.map((row) => `  ${row.map((cell, i) => cell.padEnd(widths[i])).join("  ")}`.trimEnd())
    .join("\n");
}
