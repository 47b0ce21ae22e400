import assert from "node:assert/strict";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { type Launcher, scratchProject } from "../support/cli.ts";

const CONFIG = `
connection "sqlite" "library" { dsn = "sqlite:library.db" }

check "overdue" {
  query = "select id from loans where late"
  fail  = rows.count > 1
}
`;

/** Needs no server, yet uses the parts most easily lost in packaging: HCL and the SQLite child. */
export async function assertChecksSqlite(launcher?: Launcher): Promise<void> {
  // The user's own JavaScript project, however broken, is none of the runtime's business.
  const files = { "config.hcl": CONFIG, "deno.json": "{", "deno.lock": "{", "package.json": "{" };
  await using project = await scratchProject(files, undefined, launcher);
  const db = new DatabaseSync(join(project.root, "library.db"));
  db.exec("CREATE TABLE loans (id, late); INSERT INTO loans VALUES (1, 1), (2, 0), (3, 1)");
  db.close();

  const { code, stdout, stderr } = await project.cli("run", "config.hcl");
  assert.equal(code, 1, stdout + stderr);
  const [check] = (await project.results()).checks;
  assert.deepEqual([check.id, check.verdict], ["overdue", "fail"]);
}
