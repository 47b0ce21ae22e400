import { resolve } from "node:path";
import { serve, type ServeOptions } from "../mcp/serve.ts";
import { GRAPHCHECK_SERVER } from "../mcp/graphcheck/server.ts";
import { GROUNDTRUTH_SERVER } from "../mcp/groundtruth/server.ts";
import { INSPECT_SERVER } from "../mcp/inspect/server.ts";
import type { Place, SignIn } from "../run/workspace.ts";
import type { ServerSpec } from "../mcp/tool.ts";
import { type Command, defineCommand, misuse } from "./command.ts";
import { durationFlag, FLAGS, SIGN_IN_FLAGS, signInFlags, varsFlag } from "./flags.ts";
import { interruptSignal } from "./interrupt.ts";

export const command: Command = defineCommand({
  usage: "mcp serve|FILE.hcl [options]",
  about: `Serves an AI agent over MCP, on stdin and stdout. "serve" offers the project's suites.
A config.hcl is offered with groundtruth's six tools.`,
  flags: {
    inspect: { help: "Add tools that inspect the data, try a draft and explain a failure" },
    "answer-within": {
      value: "TIME",
      help: "When a long call answers with a job to collect. By default, 45s",
    },
    reveal: FLAGS.reveal,
    var: FLAGS.var,
    ...SIGN_IN_FLAGS,
  },
  maxArguments: 1,
  async run(flags, [what]) {
    const { inspect, reveal = false } = flags;
    const signIn = signInFlags(flags);
    if (what === undefined) {
      misuse("There is nothing to serve", 'Run "graphcheck mcp serve", or name a config.hcl.');
    }
    if (inspect && what !== "serve") {
      misuse('--inspect goes only with "mcp serve"', "Remove it: a config.hcl has its own tools.");
    }
    if (flags.var && what !== "serve") {
      misuse('--var goes only with "mcp serve"', "Remove it: a config.hcl has no variables.");
    }
    const patienceMs = durationFlag("answer-within", flags["answer-within"]);
    const options = { reveal, patienceMs, signal: interruptSignal() };
    if (what === "serve") {
      const place = { ...signIn, vars: await varsFlag(flags.var) };
      await serveProject(inspect ? INSPECT_SERVER : GRAPHCHECK_SERVER, place, options);
    } else {
      await serveHclFile(resolve(what), signIn, options);
    }
    return 0;
  },
});

type Options = Omit<ServeOptions, "workspace">;

// The project is read again for each call, and the code that reads it is loaded by the first.
async function serveProject(spec: ServerSpec, place: Place, options: Options): Promise<void> {
  if (place.envFile !== undefined) {
    // Read now only so that whoever starts the server is told of a wrong path.
    const { readVariables } = await import("../project/variables.ts");
    readVariables(place.envFile);
  }
  await serve(spec, {
    ...options,
    async workspace(needs) {
      const { openWorkspace } = await import("../run/workspace.ts");
      return await openWorkspace({ ...needs, ...place });
    },
  });
}

// The file is read once, as groundtruth does: an agent that edits it does not get to run its edit.
async function serveHclFile(path: string, signIn: SignIn, options: Options): Promise<void> {
  const { openHclWorkspace } = await import("../run/workspace.ts");
  const workspace = await openHclWorkspace(path, signIn);
  await serve(GROUNDTRUTH_SERVER, { ...options, workspace: () => Promise.resolve(workspace) });
}
