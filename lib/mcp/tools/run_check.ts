import * as z from "zod";
import { checkName } from "../arguments.ts";
import { defineTool, READ_ONLY, type Tool } from "../tool.ts";

export const runCheckTool: Tool = defineTool({
  name: "run_check",
  description:
    "Runs one check now and stores nothing. Gives its status (pass, warn, fail, error, or " +
    "skipped for an unapproved draft), a detail and a sample of the offenders. Only pass is a pass.",
  input: z.object({ name: checkName }),
  annotations: READ_ONLY,
  async call({ name }, { workspace, ...inspection }) {
    const { runCheck } = await import("../../run/inspect/check.ts");
    return await runCheck(await workspace(), name, inspection);
  },
});
