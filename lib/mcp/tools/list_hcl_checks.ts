import * as z from "zod";
import { defineTool, READ_ONLY, type Tool } from "../tool.ts";

export const listHclChecksTool: Tool = defineTool({
  name: "list_checks",
  description: "Lists the checks of the file, each with its connection, query and conditions. " +
    "Call it first: never guess a name. Needs no database.",
  input: z.object({}),
  annotations: READ_ONLY,
  async call(_, { workspace }) {
    const { listHclChecks } = await import("../../run/inspect/hcl_checks.ts");
    return listHclChecks(await workspace());
  },
});
