import { describeBaseline } from "../report/diff.ts";
import { logText } from "../report/paint.ts";
import { setBaseline } from "../run/baselines.ts";
import { type Command, defineCommand, misuse } from "./command.ts";
import { print } from "./output.ts";

export const command: Command = defineCommand({
  usage: "baseline set [FILE]",
  about:
    `Pins a baseline, by default the newest. "baseline: latest" and "diff" then compare with it,
however many are stored later.`,
  flags: {},
  maxArguments: 2,
  async run(_, [action, name]) {
    if (action !== "set") misuse('"baseline" takes the word "set"', "Run: graphcheck baseline set");
    print(logText(`Pinned ${describeBaseline(await setBaseline(name))}.`));
    return 0;
  },
});
