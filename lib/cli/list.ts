import { listChecks, type SuiteSummary } from "../run/list.ts";
import { openWorkspace } from "../run/workspace.ts";
import { logText } from "../report/paint.ts";
import { plural } from "../values/text.ts";
import { columns, type Command, defineCommand } from "./command.ts";
import { FLAGS } from "./flags.ts";
import { print, printJson, printProblems } from "./output.ts";

export const command: Command = defineCommand({
  usage: "list [FILE] [--json]",
  about: "Lists the suites and their checks, without a database. Exits 1 if a suite is invalid.",
  flags: { json: FLAGS.json },
  maxArguments: 1,
  async run({ json }, [file]) {
    const loaded = (await openWorkspace({ file })).suites();
    const listing = listChecks(loaded);
    if (json) printJson(listing);
    else {
      print(listing.suites.map(formatSuite).join("\n\n") || "There are no valid suites.");
      printProblems(loaded.flatMap(({ problems }) => problems));
    }
    return listing.problems ? 1 : 0;
  },
});

function formatSuite({ suite, checks }: SuiteSummary): string {
  const rows = checks.map(({ id, kind, severity, tags, generated }) =>
    [id, kind, severity, tags.map((tag) => `tag:${tag}`).join(" "), generated ? "generated" : ""]
      .map(logText)
  );
  return `${logText(suite)} (${plural(checks.length, "check")})\n${columns(rows)}`.trimEnd();
}
