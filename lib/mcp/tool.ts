import type { ZodObject, ZodType } from "zod";
import type { Workspace } from "../run/workspace.ts";
import type { SourcePool } from "../sources/pool.ts";

/** What a tool call can draw on. */
export interface ToolContext {
  /** Reads the project afresh. */
  workspace(): Promise<Workspace>;
  /** Connections that outlive the call. */
  pool: SourcePool;
  /** Fires when the client cancels the call, or the server stops. */
  signal: AbortSignal;
  onProgress(done: number, total: number): void;
  reveal: boolean;
}

/** An MCP tool. `call` imports what it needs, so that the server starts without loading it. */
export interface Tool<Input = unknown> {
  name: string;
  description: string;
  input: ZodType<Input> & ZodObject;
  /** Describes the answer, which is then also sent as structured content. */
  output?: ZodObject;
  annotations: { readOnlyHint: boolean; destructiveHint?: boolean; openWorldHint: boolean };
  call(input: Input, context: ToolContext): Promise<unknown>;
}

/** Types a tool by its own input, and gives it the common type that a server holds. */
export function defineTool<Input>(tool: Tool<Input>): Tool {
  return tool as Tool;
}

/** An MCP server: its name, what it tells an agent, and its tools. */
export interface ServerSpec {
  name: string;
  version: string;
  instructions: string;
  tools: Tool[];
}
