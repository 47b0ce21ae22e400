import { relative } from "node:path";
import { renderProfile } from "../report/profile.ts";
import { takeBaseline } from "../run/profile.ts";
import { type Command, defineCommand } from "./command.ts";
import { accessFlags, FLAGS, SIGN_IN_FLAGS, signInFlags } from "./flags.ts";
import { interruptSignal } from "./interrupt.ts";
import { measuring } from "./measuring.ts";
import { hasColor, print, printJson } from "./output.ts";

const { profile, concurrency, timeout, json } = FLAGS;

export const command: Command = defineCommand({
  usage: "profile [options]",
  about:
    `Measures the graph exactly and stores the result as a baseline, for drift checks and "diff".
It holds names, counts and what values are like, and no personal value.`,
  flags: {
    output: { value: "FILE", short: "o", help: "Write it to this file instead, to commit" },
    json,
    profile,
    ...SIGN_IN_FLAGS,
    concurrency,
    timeout,
  },
  async run(flags) {
    const access = { ...accessFlags(flags), ...signInFlags(flags), signal: interruptSignal() };
    const { baseline, path } = await measuring(
      "Profiling",
      (callbacks) => takeBaseline({ ...access, ...callbacks }, flags.output),
    );
    if (flags.json) printJson(baseline);
    else print(renderProfile(baseline, relative(Deno.cwd(), path), hasColor()));
    return 0;
  },
});
