import * as z from "zod";
import { checkArgument } from "../arguments.ts";
import { defineTool, READ_ONLY, type Tool } from "../tool.ts";
import type { CheckAnswer } from "../../explain/answer.ts";

const NOTHING_TO_EXPLAIN: Partial<Record<CheckAnswer["status"], string>> = {
  pass: "The check passes, so there is no failure to explain.",
  skipped: "The check was not run, so there is no failure to explain. That is not a pass.",
};

export const explainFailureTool: Tool = defineTool({
  name: "explain_failure",
  description:
    "Runs one check now and, unless it passes, gives a sample of the offenders with their " +
    "bad values, its query, and a hint at the cause: what the offenders have in common, " +
    "when it last passed and what moved since, a near name, a reversed direction. Stores nothing.",
  input: z.object({ name: checkArgument }),
  annotations: READ_ONLY,
  async call({ name }, { workspace, fit, ...inspection }) {
    const { examineCheck, findHint } = await import("../../run/one_check.ts");
    const { namedAnswer, queryText } = await import("./check_answer.ts");
    const opened = await workspace();
    const examined = await examineCheck(opened, name, inspection);
    const answer = namedAnswer(name, examined);
    const { status, detail, hidden_data } = answer;
    const message = NOTHING_TO_EXPLAIN[status];
    if (message) return { name, status, detail, message, ...hidden_data && { hidden_data } };
    const hint = await findHint(opened, examined, inspection);
    return fit({ ...answer, query: queryText(examined), hint }, "sample");
  },
});
