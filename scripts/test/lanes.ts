// Runs many test files on every core. A lane runs one file at a time, each in a process of its own,
// and has its servers to itself.
import { availableParallelism } from "node:os";
import { needsNothing, needsOnlyNeo4j, prepare, startsNeo4j, startTestNeo4j } from "./prepare.ts";
import { denoTest, type Outcome } from "./process.ts";

interface Lane {
  /** The variables that name its servers, once those run. */
  starting: Promise<Record<string, string>>;
  /** The queues that it takes files from. It empties one before it turns to the next. */
  queues: string[][];
}

/** Starts the servers and runs the files. Prints each file's output as it ends, and failures last. */
export async function runInLanes(
  files: string[],
  flags: string[],
  version: string | undefined,
  servers: AsyncDisposableStack,
): Promise<Outcome[]> {
  const lanes = startLanes(files, version, servers);
  // An install may ask a question, which must not be lost among the output of tests.
  if (Deno.stdin.isTerminal()) await Promise.all(lanes.map(({ starting }) => starting));
  const failsFast = flags.some((flag) => flag.startsWith("--fail-fast"));
  const outcomes: Outcome[] = [];
  const failures = new Map<string, Outcome>();

  async function work({ starting, queues }: Lane): Promise<void> {
    const variables = await starting;
    for (const queue of queues) {
      while (queue.length > 0 && !(failsFast && failures.size > 0)) {
        const file = queue.shift()!;
        const outcome = await denoTest([file, ...flags], variables, "pipe");
        outcomes.push(outcome);
        if (outcome.failed > 0) failures.set(file, outcome);
        console.log(outcome.failed > 0 ? `${file} FAILED, as shown at the end\n` : outcome.output);
      }
    }
  }

  await Promise.all(lanes.map(work));
  for (const { output } of failures.values()) console.log(output);
  for (const file of failures.keys()) console.log(`Failed: ${file}`);
  return outcomes;
}

/** The first lane has every server, the second only a Neo4j, and the others none. */
function startLanes(
  files: string[],
  version: string | undefined,
  servers: AsyncDisposableStack,
): Lane[] {
  const { plain = [], graph = [], others = [] } = Object.groupBy(files, (file) => {
    if (needsNothing(file)) return "plain";
    return needsOnlyNeo4j(file) ? "graph" : "others";
  });
  const cores = availableParallelism();
  const lanes: Lane[] = [
    { starting: prepare(files, version, servers), queues: [others, graph, plain] },
  ];
  if (cores > 1 && graph.length > 0 && startsNeo4j(version)) {
    lanes.push({ starting: startTestNeo4j(version, servers), queues: [graph, plain] });
  }
  while (lanes.length < cores) lanes.push({ starting: Promise.resolve({}), queues: [plain] });
  return lanes;
}
