import * as z from "zod";
import { defineTool, READ_ONLY, type Tool } from "../tool.ts";

export const listChecksTool: Tool = defineTool({
  name: "list_checks",
  description: "Lists the project's suites and their checks. Never guess a suite " +
    "id. A check with generated: true is a draft that no person has approved, and runs skip it. " +
    "Invalid suite files are left out and described in problems. Needs no database.",
  input: z.object({}),
  output: z.object({
    suites: z.array(z.object({
      suite: z.string(),
      checks: z.array(z.object({
        id: z.string(),
        kind: z.enum(["conformance", "drift", "competency-shape", "competency-regression"]),
        severity: z.enum(["error", "warn"]),
        tags: z.array(z.string()),
        generated: z.boolean(),
        owner: z.string().optional(),
        description: z.string().optional(),
      })),
    })),
    problems: z.array(z.looseObject({ code: z.string(), message: z.string(), fix: z.string() }))
      .optional(),
  }),
  annotations: READ_ONLY,
  async call(_, { workspace }) {
    const { listChecks } = await import("../../run/list.ts");
    return listChecks((await workspace()).suites({ purpose: "list" }));
  },
});
