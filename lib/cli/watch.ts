import { once } from "node:events";
import { DEFAULT_ADDR } from "../watch/http/listener.ts";
import { startWatch } from "../watch/watch.ts";
import { type Command, defineCommand } from "./command.ts";
import { countFlag, FLAGS, SIGN_IN_FLAGS, signInFlags, varsFlag } from "./flags.ts";
import { interruptSignal } from "./interrupt.ts";
import { print } from "./output.ts";

export const command: Command = defineCommand({
  usage: "watch [FILE] [options]",
  about: `Runs the project's suites, or a config.hcl, on a schedule. It sends alerts, and serves the
report, /checks, /metrics and /healthz. Exits 0 when it is stopped, and 1 if it cannot start.`,
  flags: {
    addr: { value: "HOST:PORT", help: `Where to listen. By default, ${DEFAULT_ADDR}` },
    "allow-unauthenticated": { help: "Listen beyond loopback with no GRAPHCHECK_TOKEN" },
    profile: FLAGS.profile,
    var: FLAGS.var,
    ...SIGN_IN_FLAGS,
    concurrency: FLAGS.concurrency,
  },
  maxArguments: 1,
  async run(flags, [file]) {
    const signal = interruptSignal();
    await using _watch = await startWatch({
      file,
      addr: flags.addr ?? DEFAULT_ADDR,
      allowUnauthenticated: flags["allow-unauthenticated"],
      profile: flags.profile,
      vars: await varsFlag(flags.var),
      ...signInFlags(flags),
      concurrency: countFlag("concurrency", flags.concurrency),
      onLog: (line) => print(`${new Date().toISOString()} ${line}`, Deno.stderr),
    });
    if (!signal.aborted) await once(signal, "abort");
    return 0;
  },
});
