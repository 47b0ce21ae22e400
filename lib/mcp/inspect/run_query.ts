import * as z from "zod";
import { notingHiddenData, rowsAnswer } from "../answer.ts";
import { connection, rowLimit, rowsWanted } from "../arguments.ts";
import { defineTool, READ_ONLY, type Tool } from "../tool.ts";

export const runQueryTool: Tool = defineTool({
  name: "run_query",
  description: "Returns the first rows of a read-only Cypher or SQL query. Columns listed in " +
    "masked show only the shape of their values.",
  input: z.object({ query: z.string().trim().min(1), connection, limit: rowLimit }),
  annotations: READ_ONLY,
  async call({ query, connection, limit }, { workspace, fit, ...inspection }) {
    const { queryRows } = await import("../../run/query_rows.ts");
    const opened = await workspace({ projectOptional: true });
    return await notingHiddenData(async (onHiddenData) => {
      const access = { ...inspection, profile: connection, onHiddenData };
      return rowsAnswer(await queryRows(opened, query, rowsWanted(limit), access), fit);
    });
  },
});
