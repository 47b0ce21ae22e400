// Replays histories of loads through an unedited draft, injects bad loads, and prints how many were
// caught and how many good ones raised an alarm.
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { script } from "../programs.ts";
import { startNeo4j } from "../servers/neo4j.ts";
import { neo4jFromVariables } from "../servers/variables.ts";
import { FAULTS } from "./detect/faults.ts";
import { GENERATED, generatedHistory } from "./detect/generated.ts";
import { type History, historyInFolder } from "./detect/history.ts";
import { type Replay, replay } from "./detect/replay.ts";
import { summarize } from "./detect/summary.ts";

const HELP = `Usage: deno task bench:detect [HISTORY...] [options]

A history is a folder of real versions, as CONTRIBUTING.md describes, or a generated one:
${Object.keys(GENERATED).join(", ")}. By default, all of the generated ones.

  --seed TEXT    Draws other data, targets and sizes. Default: 1
  --loads N      Replays this many loads after the first version
  --rounds N     Bad loads of each kind in each history. Default: 2
  --fault KIND   Injects only this kind. Repeat it for several
  --verbose      Also lists what caught each bad load

Kinds: ${Object.keys(FAULTS).join(", ")}

It starts a Neo4j, unless GRAPHCHECK_TEST_NEO4J_URI names one. It erases that one.`;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: "string", default: "1" },
    loads: { type: "string" },
    rounds: { type: "string", default: "2" },
    fault: { type: "string", multiple: true, default: Object.keys(FAULTS) },
    verbose: { type: "boolean" },
    help: { type: "boolean" },
  },
});

await script(async () => {
  if (options.help) {
    console.log(HELP);
    return 0;
  }
  const { seed, fault: faults } = options;
  const unknown = faults.find((kind) => !Object.hasOwn(FAULTS, kind));
  if (unknown !== undefined) refuse(`"${unknown}" is not a kind of bad load`);
  const rounds = countOf("--rounds", options.rounds, 0);
  const loads = options.loads === undefined ? undefined : countOf("--loads", options.loads, 1);
  const names = positionals.length > 0 ? positionals : Object.keys(GENERATED);
  const histories = names.map((name) => historyOf(name, loads));

  await using running = new AsyncDisposableStack();
  const server = neo4jFromVariables() ?? running.use(await startNeo4j());
  const replays: Replay[] = [];
  for (const history of histories) {
    console.error(`Replaying ${history.name}, with ${history.goodLoads} good loads`);
    replays.push(await replay(history, server, { seed, faults, rounds }));
  }
  console.log(summarize(replays, options.verbose));
  return 0;
});

function historyOf(name: string, loads: number | undefined): History {
  if (Object.hasOwn(GENERATED, name)) return generatedHistory(name, options.seed, loads);
  // `deno task` runs in the checkout's root, and notes here where it was called.
  const folder = resolve(Deno.env.get("INIT_CWD") ?? ".", name);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    refuse(`"${name}" is neither a generated history nor a folder`);
  }
  return historyInFolder(folder, loads);
}

function countOf(flag: string, text: string, least: number): number {
  if (!/^\d+$/.test(text) || Number(text) < least) {
    refuse(`${flag} takes a whole number of at least ${least}`);
  }
  return Number(text);
}

function refuse(message: string): never {
  console.error(`${message}. See: deno task bench:detect --help`);
  Deno.exit(2);
}
