import * as z from "zod";
import { suiteText } from "../arguments.ts";
import { defineTool, READ_ONLY, type Tool } from "../tool.ts";

export const validateSuiteTool: Tool = defineTool({
  name: "validate_suite",
  description:
    "Finds every mistake in the text of a suite at once, each with its line, column and fix. " +
    "Needs no database, so ok does not mean that the names exist or the checks pass: call try_suite.",
  input: z.object({ text: suiteText }),
  annotations: READ_ONLY,
  async call({ text }, { workspace, fit }) {
    const { loadDraft } = await import("../../run/trial.ts");
    const { flatten } = await import("../../run/list.ts");
    const opened = await workspace({ projectOptional: true });
    const draft = loadDraft(opened, text, { purpose: "validate" });
    const problems = draft.problems.map(flatten).map(({ file: _file, ...problem }) => problem);
    return fit({ ok: problems.length === 0, problems }, "problems");
  },
});
