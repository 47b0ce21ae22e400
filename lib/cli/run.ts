import { relative } from "node:path";
import { pathInRepository } from "../project/repository.ts";
import { FORMATS, renderFormat } from "../report/formats.ts";
import { renderTerminal } from "../report/terminal.ts";
import { openForRun } from "../run/run.ts";
import { isHclFile, type Place } from "../run/workspace.ts";
import { GraphcheckError, type Problem } from "../values/problem.ts";
import { runAndTell, type TellingOptions } from "../watch/run_once.ts";
import { type Command, defineCommand, misuse } from "./command.ts";
import { accessFlags, choiceFlag, FLAGS, SIGN_IN_FLAGS, signInFlags, varsFlag } from "./flags.ts";
import { interruptSignal } from "./interrupt.ts";
import { hasColor, print, printJson, printProblems, save } from "./output.ts";
import { withProgress } from "./progress.ts";

const PLAN_FORMATS = ["json"] as const;

/** The options that concern verdicts or results, which a plan does not have. */
const NOT_FOR_PLAN = ["fail-fast", "redact", "redacted", "notify", "json"] as const;

export const command: Command = defineCommand({
  usage: "run [FILE] [options]",
  about: `Runs the project's suites, or one file of checks, and stores results.json and report.html.

Exit codes: 0 all passed; 1 a check failed or errored; 2 review it (a warning, a partial run,
or nothing ran); 3 the run could not be done. With --plan: 0, or 3 if it cannot plan.
A config.hcl exits as in groundtruth: 0 if every check passed or warned, else 1.`,
  flags: {
    suite: { value: "ID", multiple: true, help: "Run only this suite (repeatable)" },
    select: {
      value: "tag:NAME",
      multiple: true,
      help: "Run only checks with this tag (repeatable)",
    },
    check: FLAGS.check,
    profile: FLAGS.profile,
    var: FLAGS.var,
    ...SIGN_IN_FLAGS,
    plan: { help: "Print what would be read and by which queries, and run nothing" },
    "fail-fast": { help: "Stop at the first failure" },
    concurrency: FLAGS.concurrency,
    timeout: FLAGS.timeout,
    format: { value: "FORMAT", help: `Print ${FORMATS.join(", ")} instead of the summary` },
    output: {
      value: "FILE",
      short: "o",
      help: "Write that format to a file, and print the summary",
    },
    json: { help: "For a config.hcl: print the checks as groundtruth does" },
    notify: { help: "Send an alert for what has changed since the last such run" },
    reveal: FLAGS.reveal,
    redact: { help: "Hide every name and value, to share the result" },
    redacted: { help: "The same as --redact" },
  },
  maxArguments: 1,
  exitCodes: { usage: 3, error: 3 },
  async run(flags, [file]) {
    const format = choiceFlag("format", flags.format, flags.plan ? PLAN_FORMATS : FORMATS);
    if (flags.output !== undefined && !format) {
      misuse("--output needs --format", "Add --format json.");
    }
    const refused = flags.plan && NOT_FOR_PLAN.find((name) => flags[name]);
    if (refused) misuse(`--${refused} cannot be used with --plan`, "Leave one of them out.");
    if (flags.json && (format || !isHclFile(file))) {
      misuse("--json is for a config.hcl, with no --format", "Use --format json alone.");
    }
    const place = { file, vars: await varsFlag(flags.var), ...signInFlags(flags) };
    const options = {
      ...accessFlags(flags),
      suites: flags.suite,
      select: flags.select,
      checks: flags.check,
      failFast: flags["fail-fast"],
      reveal: flags.reveal,
      redact: flags.redact || flags.redacted,
      signal: interruptSignal(),
    };
    if (flags.plan) {
      const { printPlan } = await import("./run_plan.ts");
      await printPlan(place, options, { json: format === "json", output: flags.output });
      return 0;
    }
    const output = { format, path: flags.output, asGroundtruth: flags.json };
    try {
      return await runAndPrint(place, { ...options, notify: flags.notify }, output);
    } catch (error) {
      if (!isHclFile(file) || !(error instanceof GraphcheckError)) throw error;
      printProblems(error.problems);
      return 1;
    }
  },
});

/** What the user asked to have printed or saved. */
interface Output {
  format?: (typeof FORMATS)[number];
  path?: string;
  asGroundtruth?: boolean;
}

async function runAndPrint(place: Place, options: TellingOptions, output: Output): Promise<number> {
  const { format, path, asGroundtruth } = output;
  const onNotice = (notice: Problem): void => printProblems([notice]);
  const workspace = await openForRun(place);
  printProblems(workspace.notices ?? []);
  const { results, identity, problems, reportPath, storeError, exitCode, answers } =
    await withProgress(
      "Checking",
      (onProgress) => runAndTell(workspace, place, { ...options, onProgress, onNotice }),
    );
  printProblems(problems);
  const text = format &&
    await renderFormat(format, results, { identity, project: pathInRepository(workspace.root) });
  const shownPath = reportPath && relative(Deno.cwd(), reportPath);
  if (asGroundtruth) printJson(answers ?? []);
  else if (text !== undefined && path === undefined) print(text);
  else {print(
      renderTerminal(results, { color: hasColor(), identity, reportPath: shownPath, exitCode }),
    );}
  if (path !== undefined) save(path, text!);
  if (storeError) throw storeError;
  return exitCode;
}
