import { relative } from "node:path";
import { renderScan } from "../report/scan.ts";
import { scanGraph } from "../run/scan.ts";
import { openWorkspace } from "../run/workspace.ts";
import { type Command, defineCommand, misuse } from "./command.ts";
import { accessFlags, choiceFlag, FLAGS, SIGN_IN_FLAGS, signInFlags } from "./flags.ts";
import { interruptSignal } from "./interrupt.ts";
import { measuring } from "./measuring.ts";
import { hasColor, print, save } from "./output.ts";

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
    format: { value: "FORMAT", help: "Print json, or html for one page with a map of the graph" },
    output: {
      value: "FILE",
      short: "o",
      help: "Write that format to a file, and print the summary",
    },
    reveal,
    profile,
    ...SIGN_IN_FLAGS,
    concurrency,
    timeout,
  },
  async run(flags) {
    const { write, all, reveal, output } = flags;
    if (flags.json && flags.format) {
      misuse("--json and --format exclude each other", "Give one of them.");
    }
    const format = flags.json
      ? "json"
      : choiceFlag("format", flags.format, ["json", "html"] as const);
    if (output !== undefined && !format) misuse("--output needs --format", "Add --format html.");
    const options = { ...accessFlags(flags), write, all, reveal, signal: interruptSignal() };
    const workspace = await openWorkspace({ projectOptional: true, ...signInFlags(flags) });
    const scan = await measuring(
      "Scanning",
      (callbacks) => scanGraph(workspace, { ...options, ...callbacks }),
    );
    const { findings, doubtful, covered, layout, written } = scan;
    if (written?.baseline) written.baseline = relative(Deno.cwd(), written.baseline);
    if (!format || output !== undefined) print(renderScan(scan, hasColor()));
    if (!format) return 0;

    const data = { findings, doubtful, covered, layout, drafted: written?.paths ?? [] };
    const text = format === "json"
      ? `${JSON.stringify(data, null, 2)}\n`
      : await (await import("../run/scan_page.ts")).scanPage(workspace, options, scan);
    if (output === undefined) print(text);
    else save(output, text);
    return 0;
  },
});
