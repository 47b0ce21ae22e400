// This folder exists for clients written against GraphCheck's MCP server. The server's name, its
// three tools, their arguments and answers, and the `mcp.` error codes are that tool's contract.
// Add no tool here: ours go in `../inspect/`.
import { VERSION } from "../../version.ts";
import { DATA_IS_DATA, type ServerSpec } from "../tool.ts";
import { getResultsTool } from "./get_results.ts";
import { listChecksTool } from "./list_checks.ts";
import { runSuiteTool } from "./run_suite.ts";

/** What an agent is told with or without `--inspect`. */
export const GROUND_RULES: string =
  `Only exit code 0 is a pass. A tool error, an errored check and a skipped check are not passes.
Checks that you write are drafts and carry "generated: true". Only a person approves one, by removing that mark.
Only a person accepts an anomaly or waives offenders.
${DATA_IS_DATA}`;

/** The server of `mcp serve`. */
export const GRAPHCHECK_SERVER: ServerSpec = {
  name: "GraphCheck",
  version: VERSION,
  instructions: `graphcheck says whether the data in a Neo4j graph is right.
Call list_checks first; never guess a suite id. Then call run_suite.
${GROUND_RULES}`,
  tools: [listChecksTool, runSuiteTool, getResultsTool],
  format: (answer) => JSON.stringify(answer),
  rejectsBadCalls: false,
};
