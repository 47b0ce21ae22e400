import { relative } from "node:path";
import type { WaiverChange } from "../project/waivers/edit.ts";
import { pruneWaivers, waive } from "../run/waive.ts";
import { openWorkspace } from "../run/workspace.ts";
import type { Problem } from "../values/problem.ts";
import { plural } from "../values/text.ts";
import { type Command, defineCommand, misuse } from "./command.ts";
import { accessFlags, FLAGS, SIGN_IN_FLAGS, signInFlags, varsFlag } from "./flags.ts";
import { interruptSignal } from "./interrupt.ts";
import { print, printProblems } from "./output.ts";

export const command: Command = defineCommand({
  usage: "waive SUITE/ID|--all --reason TEXT [options]",
  about: `Records today's offenders by key in graphcheck.waivers, so that only new ones fail.
Exits 1 if a check could not be waived; the others are recorded all the same.`,
  flags: {
    all: { help: "Every check that fails or warns" },
    reason: { value: "TEXT", help: "Why these offenders are accepted" },
    until: { value: "DATE", help: "The last day (UTC) on which they are, such as 2030-06-30" },
    prune: { help: "Add nothing, and drop the entries that have expired or match no offender" },
    file: FLAGS.suiteFile,
    profile: FLAGS.profile,
    var: FLAGS.var,
    ...SIGN_IN_FLAGS,
  },
  maxArguments: 1,
  async run(flags, [name]) {
    const { all = false, prune, reason, until, file } = flags;
    if (all === (name !== undefined)) {
      misuse("Name one check, or give --all", 'Run: graphcheck waive SUITE/ID --reason "TEXT"');
    }
    if (prune && (reason ?? until) !== undefined) {
      misuse("--prune records nothing", "Leave out --reason and --until.");
    }
    if (!prune && reason === undefined) misuse("A waiver needs a reason", 'Add --reason "TEXT".');
    const access = { ...accessFlags(flags), signal: interruptSignal() };
    const vars = await varsFlag(flags.var);
    const workspace = await openWorkspace({ file, vars, ...signInFlags(flags) });
    const { path, changes, refused } = reason === undefined
      ? await pruneWaivers(workspace, name, access)
      : await waive(workspace, name, { reason, until }, access);
    for (const change of changes) print(prune ? pruned(change) : waived(change));
    const verb = prune ? "pruned" : "waived";
    printProblems(refused.map(({ check, problem }) => (
      { ...problem, message: `${check} was not ${verb}. ${problem.message}` } as Problem
    )));
    if (changes.length > 0) {
      print(`Wrote ${relative(Deno.cwd(), path)}. Review it, and commit it.`);
      if (!prune) print('From now on, "graphcheck run" fails only on new offenders.');
    } else if (refused.length === 0) print(`Nothing needs to be ${verb}.`);
    return refused.length > 0 ? 1 : 0;
  },
});

function waived({ check, offenders, sharedKeys }: WaiverChange): string {
  const line = `${check}: waived ${plural(offenders, "offender")}`;
  if (sharedKeys === 0) return line;
  return `${line}. Several share a key (${plural(sharedKeys, "such key")}): ` +
    "one more with it fails, but one that takes another's place does not";
}

function pruned({ check, offenders }: WaiverChange): string {
  return `${check}: dropped ${plural(offenders, "waiver")}`;
}
