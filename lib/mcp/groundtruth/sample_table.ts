import * as z from "zod";
import { connection, rowLimit, rowsWanted } from "../arguments.ts";
import { defineTool, READ_ONLY, type Tool } from "../tool.ts";
import { notingHiddenData, rowsAnswer } from "../answer.ts";

export const sampleTableTool: Tool = defineTool({
  name: "sample_table",
  description:
    "Returns a few rows of a table, or members of a label or relationship type. They are the " +
    "first that the database finds, so they show what values look like, not how often they occur. " +
    "Long values are cut. Columns listed in masked show only the shape of their values.",
  input: z.object({
    table: z.string().describe("A table from describe_schema, alone or as schema.table"),
    connection,
    limit: rowLimit,
  }),
  annotations: READ_ONLY,
  async call({ table, connection, limit }, { workspace, fit, ...inspection }) {
    const { sampleRows } = await import("../../run/sample.ts");
    const opened = await workspace({ projectOptional: true });
    return await notingHiddenData(async (onHiddenData) => {
      const access = { ...inspection, profile: connection, onHiddenData };
      const sample = { table, ...await sampleRows(opened, table, rowsWanted(limit), access) };
      return rowsAnswer(sample, fit);
    });
  },
});
