import { GRAPHCHECK_SERVER, GROUND_RULES } from "../graphcheck/server.ts";
import { checkConnectionTool } from "../groundtruth/check_connection.ts";
import { describeSchemaTool } from "../groundtruth/describe_schema.ts";
import { explainFailureTool } from "../groundtruth/explain_failure.ts";
import { runCheckTool } from "../groundtruth/run_check.ts";
import { sampleTableTool } from "../groundtruth/sample_table.ts";
import type { ServerSpec } from "../tool.ts";
import { collectTool } from "./collect.ts";
import { describeRulesTool } from "./describe_rules.ts";
import { listOffendersTool } from "./list_offenders.ts";
import { runChecksTool } from "./run_checks.ts";
import { runQueryTool } from "./run_query.ts";
import { scanTool } from "./scan.ts";
import { trySuiteTool } from "./try_suite.ts";
import { validateSuiteTool } from "./validate_suite.ts";

/** The server of `mcp serve --inspect`. */
export const INSPECT_SERVER: ServerSpec = {
  ...GRAPHCHECK_SERVER,
  instructions: `graphcheck says whether the data in a Neo4j graph is right.
Call run_checks to learn what fails. list_checks, run_suite and get_results answer whole, which is too much for hundreds of checks.
To diagnose a failure, call explain_failure, list_offenders or run_query. Fix the data or its loader; never weaken a check to make it pass.
To write checks: scan with draft, edit the model (see describe_rules), then try_suite with brief.
No tool saves a suite: put the draft in the checks folder yourself, and ask a person to review it.
An answer with "job" is still running or has more pages: call collect.
${GROUND_RULES}`,
  tools: [
    ...GRAPHCHECK_SERVER.tools,
    runChecksTool,
    runCheckTool,
    explainFailureTool,
    listOffendersTool,
    checkConnectionTool,
    describeSchemaTool,
    sampleTableTool,
    runQueryTool,
    describeRulesTool,
    validateSuiteTool,
    trySuiteTool,
    scanTool,
    collectTool,
  ],
};
