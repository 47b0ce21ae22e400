import * as z from "zod";
import { connection } from "../arguments.ts";
import { defineTool, READ_ONLY, type Tool } from "../tool.ts";

export const sampleTableTool: Tool = defineTool({
  name: "sample_table",
  description:
    "Returns a few rows of a table, or members of a label or relationship type. They are the " +
    "first that the database finds, so they show what values look like, not how often they occur. " +
    "Long values are cut. Columns listed in masked show only the shape of their values.",
  input: z.object({
    table: z.string().describe("A table from describe_schema, alone or as schema.table"),
    connection,
    limit: z.int().min(0).optional().describe("How many rows: 10 by default, at most 100"),
  }),
  annotations: READ_ONLY,
  async call({ table, connection, limit }, { workspace, ...inspection }) {
    const { sampleTable } = await import("../../run/inspect/sample.ts");
    return await sampleTable(await workspace({ projectOptional: true }), table, limit, {
      ...inspection,
      profile: connection,
    });
  },
});
