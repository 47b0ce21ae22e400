import { isDeepStrictEqual } from "node:util";
// @ts-types="@modelcontextprotocol/sdk/types"
import {
  type CallToolResult,
  ErrorCode,
  McpError,
  type Tool as ListedTool,
} from "@modelcontextprotocol/sdk/types.js";
import * as z from "zod";
import { fail, GraphcheckError, locatedMessage, problemOf } from "../values/problem.ts";
import { cut, nearest, quote } from "../values/text.ts";
import { ANSWER_LIMIT, fitter } from "./fit.ts";
import { answerCall } from "./long_calls.ts";
import type { CallContext, ServerSpec, Tool } from "./tool.ts";

const UNKNOWN_TOOL = "mcp.unknown_tool";
const INVALID_ARGUMENTS = "mcp.invalid_arguments";
const MESSAGE_LIMIT = 20_000;
// Some tools pick a database with one of these names, and some with the other.
const DATABASE_ARGUMENTS = ["profile", "connection"];

/** A tool as `tools/list` gives it. */
export function describeTool({ name, description, input, output, annotations }: Tool): ListedTool {
  return {
    name,
    description,
    annotations,
    // The protocol assumes this dialect.
    inputSchema: { ...schemaOf(input), $schema: undefined },
    outputSchema: output && schemaOf(output),
  };
}

// An agent reads the list on every turn, so whatever goes without saying is left out.
function schemaOf(schema: z.ZodObject): ListedTool["inputSchema"] {
  return z.toJSONSchema(schema, {
    io: "input",
    override({ jsonSchema }) {
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (isDeepStrictEqual(jsonSchema.additionalProperties, {})) {
        delete jsonSchema.additionalProperties;
      }
    },
  }) as ListedTool["inputSchema"];
}

/** Calls a tool. Any failure is told with a code, a message and a fix. */
export async function callTool(
  spec: ServerSpec,
  name: string,
  args: Record<string, unknown>,
  context: CallContext,
): Promise<CallToolResult> {
  const { tools, format, rejectsBadCalls } = spec;
  try {
    const names = tools.map((tool) => tool.name).join(", ");
    const tool = tools.find((tool) => tool.name === name) ??
      fail(UNKNOWN_TOOL, `There is no tool ${quote(name)}`, `Use one of: ${names}.`);
    const answer = await answerOf(spec, tool, parseArguments(tool, args), context);
    const structuredContent = tool.output && answer as Record<string, unknown>;
    return { isError: false, content: [{ type: "text", text: format(answer) }], structuredContent };
  } catch (error) {
    const { code, message, fix } = problemOf(error);
    const [first] = error instanceof GraphcheckError ? error.problems : [];
    const said = first?.message === message ? locatedMessage(first) : message;
    const text = `${code}: ${cut(said, MESSAGE_LIMIT)}\nFix: ${cut(fix, MESSAGE_LIMIT)}`;
    if (rejectsBadCalls && [UNKNOWN_TOOL, INVALID_ARGUMENTS].includes(code)) {
      throw new McpError(ErrorCode.InvalidParams, text);
    }
    return { isError: true, content: [{ type: "text", text }] };
  }
}

function answerOf(
  { tools, format }: ServerSpec,
  tool: Tool,
  input: unknown,
  context: CallContext,
): Promise<unknown> {
  const toolContext = { ...context, fit: fitter(ANSWER_LIMIT, format) };
  if (tool.collectsJobs) return tool.call(input, toolContext);
  // An output schema promises the result, and leaves no room for word of a job.
  const mayAnswerEarly = !tool.output && tools.some(({ collectsJobs }) => collectsJobs);
  return answerCall(
    JSON.stringify([tool.name, input]),
    (signal, onProgress) => tool.call(input, { ...toolContext, signal, onProgress }),
    mayAnswerEarly,
    context,
  );
}

function parseArguments({ name, input }: Tool, args: Record<string, unknown>): unknown {
  const given = Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null));
  refuseMisnamed(Object.keys(given), Object.keys(input.shape));
  const { data, error } = input.safeParse(given);
  if (!error) return data;
  const faults = error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`);
  const fix = `Call ${name} with the arguments that its input schema lists.`;
  fail(INVALID_ARGUMENTS, faults.join("; "), fix);
}

// Clients may add arguments of their own. But ignoring `profil` would check the wrong database.
function refuseMisnamed(given: string[], known: string[]): void {
  const absent = known.filter((name) => !given.includes(name));
  for (const name of given.filter((name) => !known.includes(name))) {
    const meant = DATABASE_ARGUMENTS.includes(name)
      ? absent.find((other) => DATABASE_ARGUMENTS.includes(other))
      : nearest(name, absent);
    if (meant) {
      fail(INVALID_ARGUMENTS, `There is no argument ${quote(name)}`, `Use ${quote(meant)}.`);
    }
  }
}
