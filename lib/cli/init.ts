import { writeStarter } from "../project/starter.ts";
import { diagnose } from "../run/debug.ts";
import { columns, type Command, defineCommand } from "./command.ts";
import { formatDiagnosis } from "./debug.ts";
import { print, printProblems } from "./output.ts";

export const command: Command = defineCommand({
  usage: "init",
  about: "Makes this folder a project, and tries to connect. It never overwrites a file.",
  flags: {},
  async run() {
    print(columns(writeStarter(Deno.cwd()).map(({ outcome, path }) => [outcome, path])));
    const diagnosis = await diagnose({});
    if (diagnosis.ok) {
      print(`\n${formatDiagnosis(diagnosis)}\n\nNext: "graphcheck scan", or "graphcheck run".`);
    } else {
      print('\nNot connected yet. Edit profiles.yml, then try "graphcheck debug".');
      printProblems([diagnosis.error]);
    }
    return 0;
  },
});
