import * as z from "zod";
import { connection, suiteText } from "../arguments.ts";
import { defineTool, READ_ONLY, type Tool } from "../tool.ts";
import { maskedKey } from "../answer.ts";
import { verdictPages } from "./verdict_pages.ts";

const SAMPLE_SIZE = 5;

export const trySuiteTool: Tool = defineTool({
  name: "try_suite",
  description:
    "Runs the text of a suite as a trial, read-only, drafts included, and gives each check's " +
    "status, detail and first offenders. It saves and approves nothing: a suite that you write " +
    'carries "generated: true" until a person removes it. The text may not name files.',
  input: z.object({ text: suiteText, connection }),
  annotations: READ_ONLY,
  async call({ text, connection }, { workspace, ...inspection }) {
    const { tryDraft } = await import("../../run/trial.ts");
    const { answerOf } = await import("../../explain/answer.ts");
    const opened = await workspace({ projectOptional: true });
    const trial = await tryDraft(opened, text, { ...inspection, profile: connection });
    const checks = trial.checks.map(({ check, result }) => answerOf(check, result, SAMPLE_SIZE));
    return verdictPages({ totals: trial.totals, ...maskedKey(trial.masked) }, checks);
  },
});
