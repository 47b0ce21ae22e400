import * as z from "zod";
import { connection } from "../arguments.ts";
import { AGENT_RUN, defineTool, STORES_A_RUN, type Tool } from "../tool.ts";
import { verdictPages } from "./verdict_pages.ts";

export const runChecksTool: Tool = defineTool({
  name: "run_checks",
  description: "Runs the approved checks, stores the result, and briefly tells of those that did " +
    "not pass. Only exit_code 0 is a pass.",
  input: z.object({ suite: z.string().optional().describe("By default, all"), connection }),
  annotations: STORES_A_RUN,
  async call({ suite, connection }, { workspace, ...inspection }) {
    const { runBriefly } = await import("../../run/run_briefly.ts");
    const suites = suite === undefined ? [] : [suite];
    const options = { ...inspection, ...AGENT_RUN, suites, profile: connection };
    const { checks, ...head } = await runBriefly(await workspace(), options);
    return verdictPages(head, checks);
  },
});
