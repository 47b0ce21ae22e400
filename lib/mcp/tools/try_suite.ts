import * as z from "zod";
import { connection, suiteText } from "../arguments.ts";
import { defineTool, READ_ONLY, type Tool } from "../tool.ts";

export const trySuiteTool: Tool = defineTool({
  name: "try_suite",
  description:
    "Runs the text of a suite as a trial, read-only, drafts included, and gives each check's " +
    "status, detail and first offenders. It saves and approves nothing: a suite that you write " +
    'carries "generated: true" until a person removes it. The text may not name files.',
  input: z.object({ text: suiteText, connection }),
  annotations: READ_ONLY,
  async call({ text, connection }, { workspace, ...inspection }) {
    const { tryDraft } = await import("../../run/inspect/trial.ts");
    return await tryDraft(await workspace({ projectOptional: true }), text, {
      ...inspection,
      profile: connection,
    });
  },
});
