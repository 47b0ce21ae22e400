// Times every command, MCP tool and library call at one size and at ten times that size, to show
// whether anything grows faster than its job.
import { parseArgs } from "node:util";
import { freshExecutable } from "../build/executable.ts";
import { script } from "../programs.ts";
import { serveGraph } from "./graph.ts";
import { median } from "./measure.ts";
import { ENTRIES } from "./sweep/entries.ts";
import type { Entry } from "./sweep/entry.ts";
import { openSite, type Size } from "./sweep/site.ts";

const USAGE = `Usage: deno task bench:sweep [TEXT...] [options]

Times the entries whose name has one of the texts in it, or all of them.

  --runs N     Timed runs of each entry, after one that warms up. By default, 3
  --scale X    What the sizes are multiplied by. 0.02 tries the sweep out
  --keep       Load each graph once, and keep its store in the cache

Entries:`;

const { values: options, positionals: wanted } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: "string", default: "3" },
    scale: { type: "string", default: "1" },
    keep: { type: "boolean" },
    help: { type: "boolean" },
  },
});

await script(async () => {
  if (options.help) {
    console.log([USAGE, ...ENTRIES.map(({ name }) => name)].join("\n  "));
    return 0;
  }
  const unknown = wanted.find((text) => !ENTRIES.some(({ name }) => name.includes(text)));
  if (unknown !== undefined) {
    console.error(`No entry has "${unknown}" in its name. --help lists them.`);
    return 1;
  }
  const entries = ENTRIES.filter(({ name }) =>
    wanted.length === 0 || wanted.some((text) => name.includes(text))
  );
  const program = await freshExecutable();
  const small = await sweep(entries, program, sizeOf(1));
  const large = await sweep(entries, program, sizeOf(10));
  console.log("| Work | Small | Ten times that |\n| --- | --: | --: |");
  for (const [at, { name }] of entries.entries()) {
    console.log(`| ${name} | ${figure(small[at])} | ${figure(large[at])} |`);
  }
  return [...small, ...large].includes(undefined) ? 1 : 0;
});

function sizeOf(times: number): Size {
  const scaled = (size: number): number => Math.ceil(size * times * Number(options.scale));
  return { nodes: scaled(50_000), labels: scaled(20), runs: scaled(500) };
}

/** The milliseconds of each entry. One that fails has none, and the others go on. */
async function sweep(
  entries: Entry[],
  program: string,
  size: Size,
): Promise<(number | undefined)[]> {
  await using server = await serveGraph({ name: "library", nodes: size.nodes }, options.keep);
  await using site = await openSite(program, server, size);
  const medians: (number | undefined)[] = [];
  for (const entry of entries) {
    try {
      const taken: number[] = [];
      while (taken.length <= Number(options.runs)) taken.push(await entry.time(site));
      medians.push(median(taken.slice(1)));
    } catch (error) {
      console.error(`${entry.name} failed on ${size.nodes} nodes. ${error}`);
      medians.push(undefined);
    }
  }
  return medians;
}

function figure(ms: number | undefined): string {
  return ms === undefined ? "failed" : `${Math.round(ms)} ms`;
}
