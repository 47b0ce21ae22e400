import { projectFolder } from "../project/project_folder.ts";
import { addPacks, writeStarter } from "../project/starter.ts";
import { readVariables } from "../project/variables.ts";
import { LAYOUTS } from "../rules/graphrag/layouts.ts";
import { PACK } from "../rules/graphrag/model.ts";
import { diagnose } from "../run/debug.ts";
import { type PackStart, startPack } from "../run/start_pack.ts";
import { quote } from "../values/text.ts";
import { columns, type Command, defineCommand, misuse } from "./command.ts";
import { formatDiagnosis } from "./debug.ts";
import { SIGN_IN_FLAGS, signInFlags } from "./flags.ts";
import { print, printProblems } from "./output.ts";

const LAYOUT_NAMES = LAYOUTS.map(({ name }) => name).join(", ");

export const command: Command = defineCommand({
  usage: "init [options]",
  about: `Makes this folder a project, and tries to connect. It never overwrites a file.
A new profiles.yml keeps the address, the user and what --allow-… accepts, but not the password.`,
  flags: {
    pack: { value: "NAME", help: `Set up a pack of checks: ${PACK}` },
    layout: { value: "NAME", help: `The pack's layout, if not the graph's own: ${LAYOUT_NAMES}` },
    ...SIGN_IN_FLAGS,
  },
  async run(flags) {
    if (flags.pack !== undefined && flags.pack !== PACK) {
      misuse(`There is no pack ${quote(flags.pack)}`, `Use one of: ${PACK}.`);
    }
    const layout = LAYOUTS.find(({ name }) => name === flags.layout?.toLowerCase());
    if (flags.layout !== undefined && !layout) {
      misuse(`There is no layout ${quote(flags.layout)}`, `Use one of: ${LAYOUT_NAMES}.`);
    }
    const signIn = signInFlags(flags);
    const variables = readVariables(signIn.envFile);
    const files = writeStarter(projectFolder(), { ...signIn, variables });
    print(columns(files.map(({ outcome, path }) => [outcome, path])));
    if (flags.pack || layout) {
      const start = await startPack(signIn, layout);
      print(`\n${formatStart(start)}`);
      const [config] = files;
      if (config.outcome === "created") addPacks(projectFolder(), start.text);
      else print(`\nTo use the pack, ${config.path} needs this:\n\n${start.text.trimEnd()}`);
    }
    const diagnosis = await diagnose(signIn);
    if (diagnosis.ok) {
      print(`\n${formatDiagnosis(diagnosis)}\n\nNext: "graphcheck scan", or "graphcheck run".`);
      if (variables.file.NEO4J_PASSWORD) {
        print("Give each the same --env-file, as the password is only there.");
      }
    } else {
      print('\nNot connected yet. Put this right, then try "graphcheck debug".');
      printProblems(diagnosis.problems);
    }
    return 0;
  },
});

function formatStart({ layout, basis, leftOut }: PackStart): string {
  const generic = "so the model is a generic one. Change its names to those of your graph";
  const chosen = {
    named: `The model is that of the ${layout} layout.`,
    recognised: `The graph has the ${layout} layout.`,
    unrecognised: `The graph has no layout that is known, ${generic}.
LangChain's is known if it was written with baseEntityLabel and include_source.`,
    unread: `The graph could not be read, ${generic},
or run this again once it can be, to see the model that fits.`,
  }[basis];
  if (leftOut.length === 0) return chosen;
  return `${chosen}\nLeft out, as it has nothing for them to check: ${leftOut.join(", ")}.`;
}
