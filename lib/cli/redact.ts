import { logText } from "../report/paint.ts";
import { redactFile } from "../run/redact.ts";
import { problemOf } from "../values/problem.ts";
import { type Command, defineCommand, misuse } from "./command.ts";
import { print, printProblems } from "./output.ts";

export const command: Command = defineCommand({
  usage: "redact SOURCE [-o FILE]",
  about: `Writes a copy of a result with no name or value from the graph, suites or profile.
SOURCE is a results.json or a run's directory.

Exit codes: 0 written; 1 the source is not a result; 2 a bad path.`,
  flags: {
    output: { value: "FILE", short: "o", help: "Where to write, if not beside the source" },
  },
  maxArguments: 1,
  async run({ output }, [source]) {
    if (!source) misuse("There is nothing to redact", "Name a result: .graphcheck/runs/latest.");
    try {
      print(logText(`Wrote ${await redactFile(source, output)}`));
      return 0;
    } catch (error) {
      const problem = problemOf(error);
      printProblems([problem]);
      return problem.code === "results.unreadable" ? 1 : 2;
    }
  },
});
