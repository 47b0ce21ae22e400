// The release workflow runs this file on each platform's executable, where there is no server.
import assert from "node:assert/strict";
import config from "../../deno.json" with { type: "json" };
import { DRIVER_VERSION } from "../../lib/version.ts";
import { scratchProject } from "../support/cli.ts";
import { assertChecksSqlite } from "./offline.ts";

Deno.test("graphcheck states the versions that deno.json does", async () => {
  await using project = await scratchProject();
  assert.equal((await project.cli("--version")).stdout, `graphcheck ${config.version}\n`);
  assert.equal(config.imports["neo4j-driver"].split("@")[1], DRIVER_VERSION);
});

Deno.test("graphcheck runs a config.hcl on SQLite", () => assertChecksSqlite());
