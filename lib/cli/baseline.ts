import { describeAccepted, describeBaseline } from "../report/diff.ts";
import { logText } from "../report/paint.ts";
import { setBaseline } from "../run/baselines.ts";
import { type Command, defineCommand, misuse } from "./command.ts";
import { SIGN_IN_FLAGS, signInFlags } from "./flags.ts";
import { print } from "./output.ts";

export const command: Command = defineCommand({
  usage: "baseline set [FILE] [options]",
  about:
    `Pins a baseline for its database, by default the profile's newest. "baseline: latest" and "diff"
then compare with it, however many are stored later. Other databases keep their own pins.
After an anomalies check has failed, it also accepts the graph as that check saw it.`,
  flags: {
    profile: { value: "NAME", help: "The profile whose baseline to pin, if not the default" },
    "env-file": SIGN_IN_FLAGS["env-file"],
  },
  maxArguments: 2,
  async run(flags, [action, name]) {
    if (action !== "set") misuse('"baseline" takes the word "set"', "Run: graphcheck baseline set");
    const choice = { profile: flags.profile, ...signInFlags(flags) };
    const { pinned, accepted } = await setBaseline(name, choice);
    const now = new Date();
    const lines = [
      ...accepted.length > 0 ? [`Accepted ${describeAccepted(accepted, now)}.`] : [],
      ...pinned ? [`Pinned ${describeBaseline(pinned, now)}.`] : [],
    ];
    for (const line of lines) print(logText(line));
    return 0;
  },
});
