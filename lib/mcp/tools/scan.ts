import * as z from "zod";
import { connection } from "../arguments.ts";
import { defineTool, READ_ONLY, type Tool } from "../tool.ts";

export const scanTool: Tool = defineTool({
  name: "scan",
  description:
    "Reads the whole graph and reports what looks wrong, worst first, with exact counts and " +
    "examples: placeholders, numbers stored as text, gaps, duplicates, orphans and the like. " +
    "Needs no checks. A finding is a suspicion, not a verdict.",
  input: z.object({ connection }),
  annotations: READ_ONLY,
  async call({ connection }, { workspace, ...inspection }) {
    const { scanFindings } = await import("../../run/inspect/findings.ts");
    return await scanFindings(await workspace({ projectOptional: true }), {
      ...inspection,
      profile: connection,
    });
  },
});
