import { serve } from "../mcp/server.ts";
import { GRAPHCHECK_SERVER } from "../mcp/servers.ts";
import { type Command, defineCommand, misuse } from "./command.ts";
import { FLAGS } from "./flags.ts";
import { interruptSignal } from "./interrupt.ts";

export const command: Command = defineCommand({
  usage: "mcp serve [options]",
  about: "Serves the project to an AI agent over MCP, on stdin and stdout.",
  flags: { reveal: FLAGS.reveal },
  maxArguments: 1,
  async run({ reveal = false }, [what]) {
    if (what !== "serve") misuse("There is nothing to serve", 'Run "graphcheck mcp serve".');
    await serve(GRAPHCHECK_SERVER, { reveal, signal: interruptSignal() });
    return 0;
  },
});
