// Races GraphCheck 0.4.0 on graphs and suites that a seed draws, so that nobody has tuned for them.
import { parseArgs } from "node:util";
import { freshExecutable } from "../build/executable.ts";
import { cachePath } from "../cache.ts";
import { script } from "../programs.ts";
import { startNeo4j } from "../servers/neo4j.ts";
import { neo4jFromVariables } from "../servers/variables.ts";
import { measure, median } from "./measure.ts";
import { miscounts, runByHand } from "./race/by_hand.ts";
import { drawDesign, formatDesign } from "./race/design.ts";
import { loadDesign } from "./race/load.ts";
import { drawChecks } from "./race/suite.ts";
import { installRival } from "./rival.ts";
import { type Row, suiteOf } from "./row.ts";
import { HEADING, tableLine } from "./table.ts";

const HELP = `Usage: deno task bench:race [options]

  --seed TEXT  Draws other graphs and suites. Default: 1
  --graphs N   How many to race. Default: 12
  --first N    The number of the first, to race one again. Default: 1
  --runs N     Timed runs on each. Default: 3
  --scale X    Multiplies the sizes, which are from 100,000 to 400,000 nodes. Default: 1

It starts a Neo4j, unless GRAPHCHECK_TEST_NEO4J_URI names one. It erases that one.`;

/** How many times faster we mean to be on the worst graph. */
const GOAL = 4;

/** After the first graph the server is warm, and only has new queries to plan. */
const LATER_WARM_UP = { rounds: 1, ms: 0 };

const { values: options } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    graphs: { type: "string", default: "12" },
    first: { type: "string", default: "1" },
    runs: { type: "string", default: "3" },
    scale: { type: "string", default: "1" },
    help: { type: "boolean" },
  },
});

await script(async () => {
  const counts = [options.graphs, options.first, options.runs].map(Number);
  const scale = Number(options.scale);
  if (options.help || !counts.every((it) => Number.isInteger(it) && it > 0) || !(scale > 0)) {
    console.log(HELP);
    return options.help ? 0 : 2;
  }
  const [graphs, first, runs] = counts;
  const programs = [await freshExecutable(), await installRival(cachePath("graphcheck-0.4.0"))];
  await using running = new AsyncDisposableStack();
  const server = neo4jFromVariables() ??
    running.use(await startNeo4j({ heap: "3g", pageCache: "2g", production: true }));

  console.log(`Seed ${options.seed}, median of ${runs}\n\n${HEADING}`);
  const ratios: { name: string; ratio: number }[] = [];
  const besideHand: string[] = [];
  for (let number = first; number < first + graphs; number++) {
    const design = drawDesign(options.seed, number, scale);
    const conformance = drawChecks(options.seed, number, design);
    const row: Row = {
      name: `graph ${number}`,
      graph: { name: "race", nodes: design.nodes },
      files: () => suiteOf({ suite: "race", conformance }),
      goal: GOAL,
      warmUp: number === first ? undefined : LATER_WARM_UP,
    };
    await loadDesign(server, design);
    const measured = await measure(row, server, programs, runs);
    const byHand = await runByHand(server, design, conformance, runs);
    if (measured.results) measured.problems.push(...miscounts(measured.results, byHand[0]));
    console.log(tableLine(row, measured));
    const [ours, theirs] = measured.seconds;
    if (measured.problems.length > 0) continue;
    ratios.push({ name: `${row.name} (${formatDesign(design)})`, ratio: theirs / ours });
    const handSeconds = median(byHand.map(({ seconds }) => seconds));
    const times = (ours / handSeconds).toFixed(2);
    besideHand.push(
      `${row.name}: ${handSeconds.toFixed(3)} s by hand, and ours takes ${times}x that`,
    );
  }

  if (ratios.length < graphs) {
    console.log(`\nNo worst ratio: ${graphs - ratios.length} of ${graphs} were refused`);
    return 1;
  }
  console.log(`\n${besideHand.join("\n")}`);
  const [worst] = ratios.sort((a, b) => a.ratio - b.ratio);
  console.log(`\nWorst: ${worst.ratio.toFixed(1)}x, on ${worst.name}`);
  return 0;
});
