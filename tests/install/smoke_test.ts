// The release workflow runs this file on each platform's executable, where there is no server.
import assert from "node:assert/strict";
import { VERSION } from "../../lib/version.ts";
import { scratchProject } from "../support/cli.ts";
import { assertChecksSqlite } from "./offline.ts";

Deno.test("graphcheck prints its version", async () => {
  await using project = await scratchProject();
  assert.equal((await project.cli("--version")).stdout, `graphcheck ${VERSION}\n`);
});

Deno.test("graphcheck runs a config.hcl on SQLite", () => assertChecksSqlite());
