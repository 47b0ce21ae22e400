import * as z from "zod";
import { connection } from "../arguments.ts";
import { defineTool, READ_ONLY, type Tool } from "../tool.ts";
import { notingHiddenData } from "../answer.ts";

export const describeSchemaTool: Tool = defineTool({
  name: "describe_schema",
  description:
    "Lists the tables and their columns. Call it before writing a check: never guess a name. " +
    "In a graph, a table is a label or relationship type and its columns are properties; it also " +
    "gives counts, constraints and the patterns that occur. On a large graph, what was read only " +
    "in part is marked sampled.",
  input: z.object({
    connection,
    schema: z.string().optional().describe(
      'Only this schema. In a graph, "node" or "relationship"',
    ),
  }),
  annotations: READ_ONLY,
  async call({ connection, schema }, { workspace, fit, ...inspection }) {
    const { readSchema } = await import("../../run/schema.ts");
    const opened = await workspace({ projectOptional: true });
    return await notingHiddenData(async (onHiddenData) => {
      const access = { ...inspection, profile: connection, onHiddenData };
      const answer = await readSchema(opened, schema, access);
      return fit(answer, "columns", "patterns", "constraints", "tables");
    });
  },
});
