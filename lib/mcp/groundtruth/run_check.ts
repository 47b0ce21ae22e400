import * as z from "zod";
import { checkArgument } from "../arguments.ts";
import { defineTool, READ_ONLY, type Tool } from "../tool.ts";

export const runCheckTool: Tool = defineTool({
  name: "run_check",
  description:
    "Runs one check now and stores nothing. Gives its status (pass, warn, fail, error, or " +
    "skipped for an unapproved draft), a detail and a sample of the offenders. Only pass is a pass.",
  input: z.object({ name: checkArgument }),
  annotations: READ_ONLY,
  async call({ name }, { workspace, fit, ...inspection }) {
    const { examineCheck } = await import("../../run/one_check.ts");
    const { namedAnswer } = await import("./check_answer.ts");
    const examined = await examineCheck(await workspace(), name, inspection);
    return fit(namedAnswer(name, examined), "sample");
  },
});
