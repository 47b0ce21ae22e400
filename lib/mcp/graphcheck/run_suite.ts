import * as z from "zod";
import { fail, GraphcheckError } from "../../values/problem.ts";
import { maxEvidence, resultsAnswer, resultsOutput } from "./results_answer.ts";
import { AGENT_RUN, defineTool, STORES_A_RUN, type Tool } from "../tool.ts";

export const runSuiteTool: Tool = defineTool({
  name: "run_suite",
  description:
    "Runs one suite against the database, read-only, stores the result and returns it. " +
    "Only run.exit_code 0 is a pass: errored and skipped checks were not judged. A failed check " +
    "lists its offenders' keys and bad values in measured.offenders.",
  input: z.object({
    suite: z.string().describe("A suite id from list_checks"),
    profile: z.string().nullish().describe("The profile to connect with, if not the default"),
    max_evidence: maxEvidence,
  }),
  output: resultsOutput,
  annotations: STORES_A_RUN,
  async call({ suite, profile, max_evidence }, { workspace, ...context }) {
    const { run } = await import("../../run/run.ts");
    const { results, storeError } = await run(await workspace(), {
      ...context,
      ...AGENT_RUN,
      suites: [suite],
      profile: profile ?? undefined,
    }).catch(throwWithMcpCode);
    if (storeError?.code === "run.artifacts_locked") {
      const message = "Another process holds the artifacts lock, so this run is not the latest";
      fail("mcp.artifact_write_failed", message, `Call get_results with run_id ${results.run.id}.`);
    }
    if (storeError) throwWithMcpCode(storeError);
    return await resultsAnswer(results, max_evidence);
  },
});

/** Throws the error. A failure to store gets the code of the contract, and loses its path. */
function throwWithMcpCode(error: GraphcheckError): never {
  if (error.code !== "run.artifact_failed") throw error;
  const message = "The result cannot be stored in the project's artifacts folder";
  throw new GraphcheckError({ code: "mcp.artifact_write_failed", message, fix: error.fix });
}
