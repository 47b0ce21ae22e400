import * as z from "zod";
import { connection } from "../arguments.ts";
import { defineTool, READ_ONLY, type Tool } from "../tool.ts";
import { maskedKey, notingHiddenData } from "../answer.ts";
import { fit } from "../fit.ts";

export const scanTool: Tool = defineTool({
  name: "scan",
  description:
    "Reads the whole graph and reports what looks wrong, worst first, with exact counts and " +
    "examples: duplicates, impossible values, disagreements, placeholders, gaps and the like. " +
    "Needs no checks. A finding is a suspicion, not a verdict.",
  input: z.object({
    connection,
    all: z.boolean().optional().describe("Also list the doubtful findings"),
  }),
  annotations: READ_ONLY,
  async call({ connection, all }, { workspace, ...inspection }) {
    const { scanGraph } = await import("../../run/scan.ts");
    const opened = await workspace({ projectOptional: true });
    const masked = new Set<string>();
    return await notingHiddenData(async (onHiddenData) => {
      const options = { ...inspection, profile: connection, all, masked, onHiddenData };
      const { findings, doubtful, covered } = await scanGraph(opened, options);
      return fit({ findings, doubtful, covered, ...maskedKey(masked) }, "examples", "findings");
    });
  },
});
