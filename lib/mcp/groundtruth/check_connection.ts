import * as z from "zod";
import { connection } from "../arguments.ts";
import { defineTool, READ_ONLY, type Tool } from "../tool.ts";

export const checkConnectionTool: Tool = defineTool({
  name: "check_connection",
  description: "Says, within 10 seconds, whether a database answers and accepts the account. " +
    "If ok is false, error has the cause and the fix.",
  input: z.object({ connection }),
  annotations: READ_ONLY,
  async call({ connection }, { workspace, ...inspection }) {
    const { checkConnection } = await import("../../run/connection.ts");
    const { name, elapsedMs, problem } = await checkConnection(
      await workspace({ projectOptional: true }),
      { ...inspection, profile: connection },
    );
    const answer = { connection: name, ok: !problem, elapsed_ms: elapsedMs };
    const { problemText } = await import("../../explain/answer.ts");
    return problem ? { ...answer, error: problemText(problem) } : answer;
  },
});
