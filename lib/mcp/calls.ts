// @ts-types="@modelcontextprotocol/sdk/types"
import type { CallToolResult, Tool as ListedTool } from "@modelcontextprotocol/sdk/types.js";
import * as z from "zod";
import { fail, problemOf } from "../values/problem.ts";
import { quote } from "../values/text.ts";
import type { Tool, ToolContext } from "./tool.ts";

const PROGRESS_MS = 200;

/** A tool as `tools/list` gives it. */
export function describeTool({ name, description, input, output, annotations }: Tool): ListedTool {
  const schemaOf = (schema: z.ZodObject): ListedTool["inputSchema"] =>
    z.toJSONSchema(schema, { io: "input" }) as ListedTool["inputSchema"];
  return {
    name,
    description,
    annotations,
    inputSchema: schemaOf(input),
    outputSchema: output && schemaOf(output),
  };
}

/** Calls a tool. Any failure is an error result with a code, a message and a fix. */
export async function callTool(
  tools: Tool[],
  name: string,
  args: Record<string, unknown>,
  context: ToolContext,
): Promise<CallToolResult> {
  try {
    const names = tools.map((tool) => tool.name).join(", ");
    const tool = tools.find((tool) => tool.name === name) ??
      fail("mcp.unknown_tool", `There is no tool ${quote(name)}`, `Use one of: ${names}.`);
    const answer = await tool.call(parseArguments(tool, args), context);
    const content = [{ type: "text" as const, text: JSON.stringify(answer) }];
    const structuredContent = tool.output && answer as Record<string, unknown>;
    return { isError: false, content, structuredContent };
  } catch (error) {
    const { code, message, fix } = problemOf(error);
    return { isError: true, content: [{ type: "text", text: `${code}: ${message}\nFix: ${fix}` }] };
  }
}

function parseArguments({ name, input }: Tool, args: Record<string, unknown>): unknown {
  const given = Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null));
  const { data, error } = input.safeParse(given);
  if (!error) return data;
  const faults = error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`);
  const fix = `Call ${name} with the arguments that its input schema lists.`;
  fail("mcp.invalid_arguments", faults.join("; "), fix);
}

/** Reports progress at most a few times a second, and only as it grows. */
export function throttled(
  send: (done: number, total: number) => Promise<void>,
): ToolContext["onProgress"] {
  let [sentAt, sent] = [0, -1];
  return (done, total) => {
    if (done <= sent || (Date.now() - sentAt < PROGRESS_MS && done < total)) return;
    [sentAt, sent] = [Date.now(), done];
    send(done, total).catch(() => {});
  };
}
