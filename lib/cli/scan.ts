import { relative } from "node:path";
import { renderScan } from "../report/scan.ts";
import { scanGraph } from "../run/scan.ts";
import { openWorkspace } from "../run/workspace.ts";
import { type Command, defineCommand } from "./command.ts";
import { accessFlags, FLAGS, SIGN_IN_FLAGS, signInFlags } from "./flags.ts";
import { interruptSignal } from "./interrupt.ts";
import { measuring } from "./measuring.ts";
import { hasColor, print, printJson } from "./output.ts";

const { profile, concurrency, timeout, reveal, json } = FLAGS;

export const command: Command = defineCommand({
  usage: "scan [options]",
  about:
    `Finds what looks wrong in a graph, worst first, with exact counts and examples. It needs only
a connection: a project's profile, --env-file, or NEO4J_URI, NEO4J_USERNAME and NEO4J_PASSWORD.
In a project, it leaves out what approved checks already cover or waive.

It exits 0 when it ran, whatever it found.`,
  flags: {
    write: { value: "FILE", help: "Draft the checks that are missing. Never overwrites" },
    all: { help: "Also list the doubtful findings" },
    json,
    reveal,
    profile,
    ...SIGN_IN_FLAGS,
    concurrency,
    timeout,
  },
  async run(flags) {
    const { write, all, reveal } = flags;
    const options = { ...accessFlags(flags), write, all, reveal, signal: interruptSignal() };
    const workspace = await openWorkspace({ projectOptional: true, ...signInFlags(flags) });
    const scan = await measuring(
      "Scanning",
      (callbacks) => scanGraph(workspace, { ...options, ...callbacks }),
    );
    const { findings, doubtful, covered, written } = scan;
    if (written?.baseline) written.baseline = relative(Deno.cwd(), written.baseline);
    if (flags.json) printJson({ findings, doubtful, covered, drafted: written?.paths ?? [] });
    else print(renderScan(scan, hasColor()));
    return 0;
  },
});
