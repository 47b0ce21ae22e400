import { renderDiff } from "../report/diff.ts";
import { compareBaselines } from "../run/baselines.ts";
import { type Command, defineCommand, misuse } from "./command.ts";
import { FLAGS } from "./flags.ts";
import { hasColor, print, printJson } from "./output.ts";

export const command: Command = defineCommand({
  usage: "diff [A B] [options]",
  about:
    `Compares two baselines, each a path or a stored name. By default it compares the pinned one,
or else the second newest, with the newest.

Exit codes: 0 they are the same; 1 they differ; 2 they cannot be compared.`,
  flags: { json: FLAGS.json, "across-databases": { help: "Allow baselines of two databases" } },
  maxArguments: 2,
  exitCodes: { error: 2 },
  async run(flags, names) {
    if (names.length === 1) misuse("Only one baseline is named", "Name two, or none.");
    const comparison = await compareBaselines(names, flags["across-databases"]);
    const { before, after, differences } = comparison;
    const drift_detected = differences.length > 0;
    if (flags.json) {
      printJson({ baseline_a: before.name, baseline_b: after.name, drift_detected, differences });
    } else print(renderDiff(comparison, hasColor()));
    return drift_detected ? 1 : 0;
  },
});
