import assert from "node:assert/strict";
import * as z from "zod";
import { callTool } from "../../lib/mcp/calls.ts";
import { Jobs } from "../../lib/work/jobs.ts";

const echo = {
  name: "echo",
  input: z.object({ suite: z.string(), profile: z.string().optional() }),
  call: (input) => Promise.resolve(input),
};
const server = { tools: [echo], format: JSON.stringify };
const context = { jobs: new Jobs(), patienceMs: Infinity, signal: new AbortController().signal };
const answer = async (args) =>
  (await callTool(server, "echo", { suite: "a", ...args }, context)).content[0].text;

Deno.test("a misnamed argument is refused, and an unrelated one is ignored", async () => {
  for (const name of ["profil", "Profile", "connection"]) {
    assert.match(await answer({ [name]: "staging" }), /^mcp.invalid_arguments[^]*Use "profile"/);
  }
  assert.equal(await answer({ reason: "why", sessionId: 1, profil: null }), '{"suite":"a"}');
});
