import { flatten, listChecks } from "../run/list.ts";
import { validateWaivers } from "../run/validate_waivers.ts";
import { suitesIn } from "../run/workspace.ts";
import { plural, quote } from "../values/text.ts";
import { scheduleProblems } from "../watch/schedules.ts";
import { type Command, defineCommand } from "./command.ts";
import { FLAGS, LOADING_FLAGS, varsFlag } from "./flags.ts";
import { print, printJson, printProblems } from "./output.ts";

export const command: Command = defineCommand({
  usage: "validate [FILE...] [options]",
  about: `Loads every suite, or the files named, without a database, and reports every problem.
Exits 1 if there is one.`,
  flags: { ...LOADING_FLAGS, json: FLAGS.json },
  maxArguments: Infinity,
  async run({ json, profile, var: assignments }, files) {
    const place = { strict: true, vars: await varsFlag(assignments) };
    const loaded = await suitesIn(files, place, { profile, purpose: "validate" });
    const unset = [...new Set(loaded.flatMap(({ unsetVars = [] }) => unsetVars))];
    const { suites, problems: inSuites = [] } = listChecks(loaded);
    const { mistakes: inWaivers, notices } = await validateWaivers(
      Deno.cwd(),
      files.length > 0 ? undefined : loaded,
    );
    const mistakes = [...scheduleProblems(loaded, { file: files[0] }), ...inWaivers];
    const problems = [...inSuites, ...mistakes.map(flatten)];
    printProblems(notices);
    const checks = suites.flatMap((suite) => suite.checks);
    const drafts = checks.filter(({ generated }) => generated).length;
    if (json) {
      printJson({
        ok: problems.length === 0,
        problems,
        ...unset.length > 0 && { unset_vars: unset },
      });
    } else if (problems.length > 0) {
      const located = [...loaded.flatMap((it) => it.problems), ...mistakes];
      printProblems(located);
      const invalid = new Set(located.map(({ at }) => at?.file)).size;
      print(`${plural(problems.length, "problem")} in ${plural(invalid, "file")}.`);
    } else {
      const awaiting = drafts > 0 ? ` (${drafts} awaiting approval)` : "";
      print(
        `Valid: ${plural(suites.length, "suite")}, ${plural(checks.length, "check")}${awaiting}.`,
      );
      if (unset.length > 0) print(`A run needs a value for ${unset.map(quote).join(", ")}.`);
    }
    return problems.length > 0 ? 1 : 0;
  },
});
