/**
 * The `graphcheck` command. It loads only the command that was asked for.
 *
 * @module
 */

import { columns, type Command } from "./lib/cli/command.ts";
import { print, printProblems } from "./lib/cli/output.ts";
import { allowRelaunch, serveParent, SQLITE_COMMAND } from "./lib/sources/sqlite/reader.ts";
import { nearest, quote } from "./lib/values/text.ts";
import { VERSION } from "./lib/version.ts";

const COMMANDS: Record<string, [summary: string, load: () => Promise<{ command: Command }>]> = {
  init: ["Make this folder a project", () => import("./lib/cli/init.ts")],
  scan: ["Find what looks wrong, with no suite", () => import("./lib/cli/scan.ts")],
  run: ["Run the checks and store the result", () => import("./lib/cli/run.ts")],
  watch: ["Run the checks on a schedule, and send alerts", () => import("./lib/cli/watch.ts")],
  try: ["Run one suite as a trial, drafts included", () => import("./lib/cli/try.ts")],
  offenders: ["Export every offender of a check", () => import("./lib/cli/offenders.ts")],
  waive: ["Accept today's offenders, so only new ones fail", () => import("./lib/cli/waive.ts")],
  profile: ["Measure the graph and store a baseline", () => import("./lib/cli/profile.ts")],
  baseline: ["Pin the baseline that drift checks use", () => import("./lib/cli/baseline.ts")],
  diff: ["Compare two baselines", () => import("./lib/cli/diff.ts")],
  list: ["List the suites and their checks", () => import("./lib/cli/list.ts")],
  validate: ["Find mistakes in suites, without a database", () => import("./lib/cli/validate.ts")],
  check: ["Validate one file, as groundtruth's check does", () => import("./lib/cli/check.ts")],
  schema: ["Print the JSON Schema of a suite, for editors", () => import("./lib/cli/schema.ts")],
  report: ["Open, convert, list or prune stored runs", () => import("./lib/cli/report.ts")],
  changes: ["Show what got better or worse", () => import("./lib/cli/changes.ts")],
  redact: ["Hide the names and values in a result", () => import("./lib/cli/redact.ts")],
  debug: ["Test the connection", () => import("./lib/cli/debug.ts")],
  mcp: ["Serve an AI agent over MCP", () => import("./lib/cli/mcp.ts")],
};

const HELP = `graphcheck tells you whether the data in a Neo4j graph is right.

Usage: graphcheck COMMAND [--project DIR] [options]

${columns(Object.entries(COMMANDS).map(([name, [summary]]) => [name, summary]))}

"graphcheck COMMAND --help" describes a command, and "graphcheck --version" gives the version.`;

async function main([name, ...args]: string[]): Promise<number> {
  if (Object.hasOwn(COMMANDS, name)) {
    const [, load] = COMMANDS[name];
    const { command } = await load();
    return await command(args);
  }
  if (name === SQLITE_COMMAND) {
    await serveParent();
    return 0;
  }
  if (name === "--version" || name === "-V") {
    print(`graphcheck ${VERSION}`);
    return 0;
  }
  if (["--help", "-h", "help", undefined].includes(name)) {
    print(HELP);
    return 0;
  }
  const near = nearest(name, Object.keys(COMMANDS));
  const fix = near ? `Use "graphcheck ${near}".` : 'See "graphcheck --help".';
  printProblems([{ code: "cli.usage", message: `There is no command ${quote(name)}`, fix }]);
  return 2;
}

// `--project` belongs to every command, so people also write it before the command's name.
function commandFirst(args: string[]): string[] {
  const [first = ""] = args;
  if (first.split("=")[0] !== "--project") return args;
  const at = first.includes("=") ? 1 : 2;
  return [args[at], ...args.toSpliced(at, 1)];
}

allowRelaunch();
Deno.exit(await main(commandFirst(Deno.args)));
