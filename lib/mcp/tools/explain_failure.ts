import * as z from "zod";
import { checkName } from "../arguments.ts";
import { defineTool, READ_ONLY, type Tool } from "../tool.ts";

export const explainFailureTool: Tool = defineTool({
  name: "explain_failure",
  description:
    "Runs one check now and, unless it passes, gives a sample of the offenders with their " +
    "bad values, its query, and a hint at the cause: what the offenders have in common, " +
    "how the previous run went, a near name, a reversed direction. Stores nothing.",
  input: z.object({ name: checkName }),
  annotations: READ_ONLY,
  async call({ name }, { workspace, ...inspection }) {
    const { explainFailure } = await import("../../run/inspect/explain.ts");
    return await explainFailure(await workspace(), name, inspection);
  },
});
