import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/sdk/client";
// @ts-types="@modelcontextprotocol/sdk/client/stdio"
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { command, type Launcher, type ScratchProject } from "./cli.ts";

/** Parsed JSON, which a test looks into freely. */
// deno-lint-ignore no-explicit-any
export type Answer = any;
type Arguments = Record<string, unknown>;

/** The SDK's client, connected to a graphcheck process that ends on disposal. */
export interface McpSession extends AsyncDisposable {
  client: Client;
  /** The one text block of a call that must succeed. */
  text(tool: string, args?: Arguments): Promise<string>;
  /** The same, parsed. */
  call(tool: string, args?: Arguments): Promise<Answer>;
  /** The text of a call that must give an error result, with a code and a fix. */
  error(tool: string, args?: Arguments): Promise<string>;
}

/** Starts `graphcheck mcp` with these arguments in a project. */
export async function mcpSession(
  project: Pick<ScratchProject, "root" | "env">,
  args: string[] = ["serve", "--inspect"],
  launcher: Launcher = { command },
): Promise<McpSession> {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({
      command: launcher.command[0],
      args: [...launcher.command.slice(1), "mcp", ...args],
      cwd: project.root,
      env: { ...launcher.env ?? Deno.env.toObject(), ...project.env },
    }),
  );
  // Having seen the output schemas, the client holds every answer to them.
  await client.listTools();
  async function textOf(name: string, args: Arguments, isError: boolean): Promise<string> {
    const result: Answer = await client.callTool({ name, arguments: args });
    assert.deepEqual(result.content.map(({ type }: Answer) => type), ["text"]);
    const [{ text }] = result.content;
    assert.equal(result.isError, isError, text);
    if (isError) {
      assert.equal(result.structuredContent, undefined);
      assert.match(text, /^\w+\.\w+: .+\nFix: .+/s);
    }
    return text;
  }
  return {
    client,
    text: (tool, args = {}) => textOf(tool, args, false),
    call: async (tool, args = {}) => JSON.parse(await textOf(tool, args, false)),
    error: (tool, args = {}) => textOf(tool, args, true),
    [Symbol.asyncDispose]: () => client.close(),
  };
}

/** The request that opens a session. */
export function initialize(protocolVersion = "2025-06-18"): Arguments {
  const clientInfo = { name: "test", version: "1" };
  return { method: "initialize", params: { protocolVersion, capabilities: {}, clientInfo } };
}

/** The request that calls a tool. */
export function toolCall(name: string, args: Arguments = {}): Arguments {
  return { method: "tools/call", params: { name, arguments: args } };
}

/**
 * Talks to a server with no client between, one request at a time, then closes its input. Gives
 * its exit code and every line that it wrote. Text is sent as it is, and no answer is awaited.
 */
export async function rawSession(
  project: ScratchProject,
  args: string[],
  requests: (Arguments | string)[],
): Promise<{ code: number; lines: string[]; answers: Answer[] }> {
  const child = project.spawn("mcp", ...args);
  const [input, output] = [
    child.stdin.getWriter(),
    child.stdout.pipeThrough(new TextDecoderStream()).getReader(),
  ];
  let [stdout, id] = ["", 0];
  const lines = (): string[] => stdout.split("\n").slice(0, -1);
  async function readUntil(count: number): Promise<void> {
    while (lines().length < count) {
      const { value, done } = await output.read();
      if (done) return;
      stdout += value;
    }
  }
  for (const request of requests) {
    const line = typeof request === "string"
      ? request
      : JSON.stringify({ jsonrpc: "2.0", id: ++id, ...request });
    await input.write(new TextEncoder().encode(`${line}\n`));
    await readUntil(id);
  }
  await input.close();
  await Promise.all([readUntil(Infinity), child.stderr.cancel()]);
  assert.ok(stdout.endsWith("\n"), stdout);
  const { code } = await child.status;
  return { code, lines: lines(), answers: lines().map((line) => JSON.parse(line)) };
}
