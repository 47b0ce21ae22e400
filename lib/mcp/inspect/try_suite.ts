import * as z from "zod";
import { connection, suiteText } from "../arguments.ts";
import { defineTool, READ_ONLY, type Tool } from "../tool.ts";
import { maskedKey } from "../answer.ts";
import { verdictPages } from "./verdict_pages.ts";

const SAMPLE_SIZE = 5;

// Every first draft has such a check. An agent would delete it, or store a baseline that nobody saw.
const NO_BASELINE = "A check that lacks a baseline is no mistake in the suite. Keep it, and ask " +
  'a person to run "graphcheck profile" when they approve it.';

export const trySuiteTool: Tool = defineTool({
  name: "try_suite",
  description:
    "Runs the text of a suite as a trial, read-only, drafts included, and gives each check's " +
    "status, detail and first offenders. It saves and approves nothing: a suite that you write " +
    'carries "generated: true" until a person removes it. The text may not name files.',
  input: z.object({
    text: suiteText,
    connection,
    brief: z.boolean().optional().describe("Leave out the checks that pass"),
  }),
  annotations: READ_ONLY,
  async call({ text, connection, brief }, { workspace, ...inspection }) {
    const { tryDraft } = await import("../../run/trial.ts");
    const { answerOf } = await import("../../explain/answer.ts");
    const opened = await workspace({ projectOptional: true });
    const trial = await tryDraft(opened, text, { ...inspection, profile: connection });
    const checks = trial.checks
      .filter(({ result }) => !brief || result.verdict !== "pass")
      .map(({ check, result }) => answerOf(check, result, SAMPLE_SIZE));
    const lacksBaseline = trial.checks
      .some(({ result }) => result.error?.code === "engine.baseline_missing");
    const message = lacksBaseline ? NO_BASELINE : undefined;
    return verdictPages({ totals: trial.totals, message, ...maskedKey(trial.masked) }, checks);
  },
});
