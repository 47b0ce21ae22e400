import * as z from "zod";
import { collectJob, stopJob } from "../long_calls.ts";
import { defineTool, READ_ONLY, type Tool } from "../tool.ts";

export const collectTool: Tool = defineTool({
  name: "collect",
  description: 'Waits for a job whose status is "running", or returns a later page of an answer.',
  input: z.object({
    job: z.string(),
    page: z.int().min(1).optional(),
    stop: z.boolean().optional().describe("Stop the job instead"),
  }),
  annotations: READ_ONLY,
  collectsJobs: true,
  call({ job, page = 1, stop }, context) {
    return stop ? stopJob(job, context) : collectJob(job, page, context);
  },
});
