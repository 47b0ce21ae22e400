// The build rewrites how the drivers load Node's modules, so they are tried in the executable.
import assert from "node:assert/strict";
import { scratchProject } from "../support/cli.ts";
import { installedExecutable } from "../support/executable.ts";
import { scratchSql, SERVERS, sqlProfiles, sqlTest } from "../support/sql.ts";

for (const provider of SERVERS) {
  sqlTest(provider, "is checked by the executable", async () => {
    await using installed = await installedExecutable();
    await using db = await scratchSql(
      provider,
      "CREATE TABLE loans (id int)",
      "INSERT INTO loans VALUES (1), (1), (2)",
    );
    const files = { "checks/loans.yml": "model: { tables: { loans: { key: id } } }" };
    const launcher = { command: [installed.path], env: installed.env };
    await using project = await scratchProject(files, undefined, launcher);
    await project.write("profiles.yml", sqlProfiles({ library: db.uri }));

    const { code, stdout, stderr } = await project.cli("run");
    assert.equal(code, 1, stdout + stderr);
    assert.equal((await project.results()).checks[0].evidence.total_count, 2);
  });
}
