import type { Results } from "../../lib/results/results.ts";
import { latestResults, writeProject } from "../project.ts";
import type { Neo4jAccess } from "../servers/neo4j_client.ts";
import { scratchFolder } from "../servers/process.ts";
import { disagreements, flaws } from "./agreement.ts";
import type { Row } from "./row.ts";
import { type Contender, type Sample, sample } from "./sample.ts";

/** What a row's runs gave. With `problems`, it has no figures. */
export interface Measurement {
  /** Median seconds: ours, then GraphCheck's if it ran. */
  seconds: number[];
  /** Our peak resident memory. */
  megabytes?: number;
  /** What our last run found, if the row is of a run. */
  results?: Results;
  problems: string[];
}

/** The server compiles its hot paths and fills its page cache during these. */
const WARM_UP = { rounds: 4, ms: 5_000 };

/** Times `programs`, ours first, by turns on one row, checking their answers in every round. */
export async function measure(
  row: Row,
  server: Neo4jAccess,
  programs: string[],
  runs: number,
): Promise<Measurement> {
  using scratch = scratchFolder("bench");
  const env = { DO_NOT_TRACK: "1", XDG_CACHE_HOME: scratch.path };
  const contenders = programs.map((program, i) => ({ program, env, cwd: `${scratch.path}/${i}` }));
  for (const contender of contenders) {
    await writeProject(contender.cwd, row.files(row.graph.nodes), server);
    for (const args of row.setup ?? []) {
      const { code, stderr } = await sample(contender, args);
      if (code !== 0) return { seconds: [], problems: [`${args.join(" ")}: ${stderr}`] };
    }
  }

  const args = row.args ?? ["run"];
  const timed: Sample[][] = [];
  const { warmUp = WARM_UP } = row;
  const warmAt = Date.now() + warmUp.ms;
  for (let round = 0; timed.length < runs; round++) {
    const warm = round >= warmUp.rounds && Date.now() >= warmAt;
    const samples: Sample[] = [];
    for (const contender of contenders) samples.push(await sample(contender, args, row));
    const problems = await problemsOf(row, contenders, samples);
    if (problems.length > 0) return { seconds: [], problems };
    if (warm) timed.push(samples);
  }
  // Watching costs time, so it has a run of its own.
  const { megabytes } = await sample(contenders[0], args, { ...row, watchMemory: true });
  const seconds = contenders.map((_, i) => median(timed.map((samples) => samples[i].seconds)));
  const results = args[0] === "run" ? await latestResults(contenders[0].cwd) : undefined;
  return { seconds, megabytes, results, problems: [] };
}

async function problemsOf(row: Row, contenders: Contender[], samples: Sample[]): Promise<string[]> {
  const isRun = (row.args?.[0] ?? "run") === "run";
  const broken = samples.filter(({ code, answer }) =>
    row.request ? !answer.includes('"result"') : !(isRun ? [0, 1, 2] : [0]).includes(code)
  );
  if (broken.length > 0 || !isRun) {
    return broken.map(({ code, answer, stderr }) => `exit code ${code}: ${stderr || answer}`);
  }
  const results = await Promise.all(contenders.map(({ cwd }) => latestResults(cwd)));
  return [
    ...results.flatMap((each) => flaws(each, row.offenders?.(row.graph.nodes))),
    ...results[1] ? disagreements(results[0], results[1], row.verdictsOnly) : [],
  ];
}

/** The middle value. */
export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
