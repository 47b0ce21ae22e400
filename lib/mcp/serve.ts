import process from "node:process";
import { setTimeout as delay } from "node:timers/promises";
import { Server } from "@modelcontextprotocol/sdk/server";
// @ts-types="@modelcontextprotocol/sdk/server/stdio"
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
// @ts-types="@modelcontextprotocol/sdk/types"
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { SourcePool } from "../sources/pool.ts";
import { Jobs } from "../work/jobs.ts";
import { MAX_TIMER_MS } from "../work/limits.ts";
import { callTool, describeTool } from "./calls.ts";
import { DEFAULT_PATIENCE_MS } from "./long_calls.ts";
import { Progress } from "./progress.ts";
import type { CallContext, ServerSpec } from "./tool.ts";

// A script may close its input right after its last request, and still want the answer.
const FINISH_MS = 2000;

// The SDK would build Ajv at every start, only to check answers to questions that we never ask.
const jsonSchemaValidator = {
  getValidator(): never {
    throw new Error("This server asks its client nothing");
  },
};

/** How a server runs. */
export interface ServeOptions {
  reveal: boolean;
  /** Stops the server and its calls. */
  signal: AbortSignal;
  /** How long a call may wait before it answers with a job to collect. */
  patienceMs?: number;
  workspace: CallContext["workspace"];
}

/** Serves tools on stdin and stdout until stdin closes or the signal fires. */
export async function serve(
  spec: ServerSpec,
  { reveal, signal, workspace, patienceMs = DEFAULT_PATIENCE_MS }: ServeOptions,
): Promise<void> {
  const { name, version, instructions, tools } = spec;
  await using pool = new SourcePool();
  await using jobs = new Jobs();
  signal.addEventListener("abort", () => jobs.stopAll());
  const calls = new Set<Promise<unknown>>();
  const server = new Server({ name, version }, {
    capabilities: { tools: {} },
    instructions,
    jsonSchemaValidator,
  });
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: tools.map(describeTool) }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, extra) => {
    const progressToken = params._meta?.progressToken;
    using progress = progressToken === undefined
      ? undefined
      : new Progress((progress, total) =>
        extra.sendNotification({
          method: "notifications/progress",
          params: { progressToken, progress, total },
        })
      );
    const call = callTool(spec, params.name, params.arguments ?? {}, {
      workspace,
      pool,
      reveal,
      jobs,
      patienceMs: Math.min(patienceMs, MAX_TIMER_MS),
      signal: extra.signal,
      onProgress: progress?.report,
    });
    calls.add(call);
    return await call.finally(() => calls.delete(call));
  });
  await server.connect(new StdioServerTransport());
  await untilClientLeaves(signal);
  // A turn of the event loop lets the last requests become calls.
  await delay(0);
  await Promise.race([Promise.allSettled(calls), delay(FINISH_MS)]);
  jobs.stopAll();
  await Promise.allSettled(calls);
  // Another lets the SDK write their answers, which are then flushed.
  await delay(0);
  await new Promise((resolve) => process.stdout.write("", resolve));
}

function untilClientLeaves(signal: AbortSignal): Promise<unknown> {
  return new Promise((resolve) => {
    process.stdin.once("end", resolve);
    process.stdout.on("error", resolve);
    if (signal.aborted) resolve(undefined);
    signal.addEventListener("abort", resolve);
  });
}
