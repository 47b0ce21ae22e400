import { renderApproval } from "../report/approval.ts";
import { renderTerminal } from "../report/terminal.ts";
import { evaluate } from "../run/evaluate.ts";
import { openWorkspace } from "../run/workspace.ts";
import { type Command, defineCommand, misuse } from "./command.ts";
import { accessFlags, FLAGS, SIGN_IN_FLAGS, signInFlags, varsFlag } from "./flags.ts";
import { interruptSignal } from "./interrupt.ts";
import { hasColor, print, printProblems } from "./output.ts";
import { withProgress } from "./progress.ts";

const { profile, concurrency, timeout, reveal } = FLAGS;

export const command: Command = defineCommand({
  usage: "try FILE [options]",
  about:
    `Runs one suite file as a trial, generated checks included, to show what approving it would do.
It stores nothing, needs no project, and exits as "run" would.`,
  flags: {
    check: FLAGS.check,
    profile,
    var: FLAGS.var,
    ...SIGN_IN_FLAGS,
    concurrency,
    timeout,
    reveal,
  },
  maxArguments: 1,
  exitCodes: { usage: 3, error: 3 },
  async run(flags, [file]) {
    if (file === undefined) {
      misuse("No suite file is named", "Run: graphcheck try checks/draft.yml");
    }
    const options = { ...accessFlags(flags), reveal: flags.reveal, signal: interruptSignal() };
    const vars = await varsFlag(flags.var);
    const workspace = await openWorkspace({ file, vars, ...signInFlags(flags) });
    const { results, identity, problems, hasDrafts } = await withProgress(
      "Trying",
      (onProgress) =>
        evaluate(workspace, { ...options, checks: flags.check, trial: true, onProgress }),
    );
    printProblems(problems);
    print(renderTerminal(results, { color: hasColor(), identity, trial: true }));
    if (hasDrafts) print(renderApproval(results, file, hasColor()));
    return results.run.exit_code;
  },
});
