import * as z from "zod";
import { connection } from "../arguments.ts";
import { defineTool, READ_ONLY, type Tool } from "../tool.ts";
import { maskedKey, notingHiddenData } from "../answer.ts";
import { Pages } from "../pages.ts";

/** A larger draft is made as several suites, one to a page. This leaves room for the findings. */
const MAX_DRAFT_BYTES = 24_000;

export const scanTool: Tool = defineTool({
  name: "scan",
  description:
    "Reads the whole graph and reports what looks wrong, worst first, with exact counts and " +
    "examples: duplicates, impossible values, disagreements, placeholders, gaps and the like. " +
    "Needs no checks. A finding is a suspicion, not a verdict.",
  input: z.object({
    connection,
    all: z.boolean().optional().describe("Also list the doubtful findings"),
    draft: z.boolean().optional().describe("Also draft a model of the graph, for try_suite"),
  }),
  annotations: READ_ONLY,
  async call({ connection, all, draft }, { workspace, fit, ...inspection }) {
    const { scanGraph } = await import("../../run/scan.ts");
    const opened = await workspace({ projectOptional: true });
    const masked = new Set<string>();
    const options = { ...inspection, profile: connection, all, masked };
    const drafting = { draft, maxDraftBytes: MAX_DRAFT_BYTES };
    const { layout, findings, doubtful, covered, drafts = [], hidden_data } =
      await notingHiddenData(
        (onHiddenData) => scanGraph(opened, { ...options, ...drafting, onHiddenData }),
      );
    const found = { layout, findings, doubtful, covered, hidden_data, ...maskedKey(masked) };
    const [first = draft ? { draft: null } : {}, ...later] = drafts.map(({ text, checks }) => (
      { draft: text, draft_checks: checks }
    ));
    return new Pages([fit({ ...found, ...first }, "examples", "findings"), ...later]);
  },
});
