import { cp, rm } from "node:fs/promises";
import { join } from "node:path";
import { sample } from "../sample.ts";
import { type Entry, timed } from "./entry.ts";
import type { Site } from "./site.ts";

/** The commands whose exit code 1 is a finding, and not a failure to do the work. */
const JUDGING = ["run", "try", "diff", "changes"];

const WAIVE = "waive library/entity-described --reason known --project waived";

/** Every command, as a whole process. */
export const COMMANDS: Entry[] = [
  command("--version"),
  command("--help"),
  command("schema"),
  command("init"),
  command("debug"),
  command("list many.yml"),
  command("validate many.yml"),
  command("check many.yml"),
  command("check config.hcl"),
  command("run --suite library"),
  command("run --suite library --project ."),
  command("run --notify --project notifying", { name: "`run --notify`" }),
  command("run --check library/entity-described", { name: "`run --check`" }),
  command("run --plan"),
  command("run --project model --var origin=import", { name: "`run --var`, a model" }),
  command("run --project anomalies", { name: "`run`, anomalies" }),
  command("run --project tables --profile table", { name: "`run`, a SQLite table" }),
  command("run --project reconcile", { name: "`run`, `same_as` that table" }),
  command("run config.hcl --project tables", { name: "`run config.hcl`" }),
  command("try checks/library.yml"),
  command("offenders library/entity-described", { name: "`offenders`" }),
  command(WAIVE, { name: "`waive`", before: removeWaivers }),
  command("waive --all --prune --project waived", { name: "`waive --prune`", before: waive }),
  command("run --project waived", { name: "`run`, with those waivers", before: waive }),
  command("scan"),
  command("scan --all"),
  command("scan --format html"),
  command("scan --write draft.yml", { name: "`scan --write`", before: removeDraft }),
  command("profile"),
  command("baseline set"),
  command("diff"),
  command("changes"),
  command("report --list"),
  command("report --format markdown"),
  command("report --prune --keep 1 --project pruned", {
    name: "`report --prune`",
    before: copyRuns,
  }),
  command("redact .graphcheck/runs/latest -o redacted.json", { name: "`redact`" }),
  { name: "`watch`, until it listens", time: (site) => timed(() => startWatching(site)) },
  command("mcp serve", { name: "`mcp serve`, until it answers", request: initialize() }),
];

/** Deletes the waivers of the project `waived`. */
export function removeWaivers({ cwd }: Site): Promise<void> {
  return rm(join(cwd, "waived/graphcheck.waivers"), { force: true });
}

interface CommandOptions {
  /** By default, the command line. */
  name?: string;
  /** Untimed work before each run. */
  before?(site: Site): Promise<unknown>;
  /** A line for stdin. The clock then stops at the answer. */
  request?: string;
}

function command(line: string, { name, before, request }: CommandOptions = {}): Entry {
  return {
    name: name ?? `\`${line}\``,
    async time(site) {
      await before?.(site);
      return await succeed(site, line, request);
    },
  };
}

/** Runs a command line, and returns its milliseconds if it did all of its work. */
async function succeed({ program, cwd }: Site, line: string, request?: string): Promise<number> {
  const args = line.split(" ");
  const { code, stdout, stderr, seconds } = await sample({ program, cwd, env: {} }, args, {
    request,
  });
  const worstCode = JUDGING.includes(args[0]) ? 1 : 0;
  const problem = stderr || stdout.match(/^ERROR .*\n.*/m)?.[0];
  if (code > worstCode || problem) throw new Error(`It exited with ${code}: ${problem ?? stdout}`);
  return seconds * 1000;
}

function waive(site: Site): Promise<number> {
  return succeed(site, WAIVE);
}

function removeDraft({ cwd }: Site): Promise<void> {
  return rm(join(cwd, "draft.yml"), { force: true });
}

async function copyRuns({ cwd }: Site): Promise<void> {
  const copy = join(cwd, "pruned/.graphcheck/runs");
  await rm(copy, { recursive: true, force: true });
  await cp(join(cwd, ".graphcheck/runs"), copy, { recursive: true, verbatimSymlinks: true });
}

function initialize(): string {
  const clientInfo = { name: "bench", version: "1" };
  const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo };
  return JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params });
}

// Starts a watch, and stops it when its log gives its address.
async function startWatching({ program, cwd }: Site): Promise<void> {
  const args = ["watch", "--addr", "127.0.0.1:0"];
  await using child = new Deno.Command(program, { args, cwd, stderr: "piped" }).spawn();
  let log = "";
  for await (const text of child.stderr.pipeThrough(new TextDecoderStream())) {
    log += text;
    if (log.includes("http://")) return;
  }
  throw new Error(`It did not start: ${log}`);
}
