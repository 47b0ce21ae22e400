// `deno compile` needs a download, so the program here only says that it is compiled.
import assert from "node:assert/strict";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { pathToFileURL } from "node:url";
import { ROOT, run } from "../../scripts/programs.ts";
import { scratchProject } from "../support/cli.ts";

const PROGRAM = `
Object.defineProperty(Deno, "build", { value: { ...Deno.build, standalone: true } });
const { runSuites } = await import("${pathToFileURL(join(ROOT, "mod.ts"))}");
const { checks } = await runSuites({ cwd: import.meta.dirname });
console.log(JSON.stringify(checks.map((it) => it.error?.code ?? it.verdict)));
`;

const SUITE = `
competency:
  - { id: many, question: All there?, query: SELECT n FROM t, expect: { rows: { min: 50000, max: 50000 } } }
  - { id: late, question: Any late?, query: SELECT n FROM t WHERE n > 49998, expect: { empty: true } }
  - { id: wrong, question: Any?, query: SELECT nothing_here FROM t, expect: { empty: true } }
  - id: endless
    question: Does it end?
    timeout: 500ms
    query: WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c) SELECT max(n) FROM c
    expect: { rows: { min: 1 } }
`;

Deno.test("a compiled program reads SQLite without starting any process", async () => {
  await using project = await scratchProject({ "checks/t.yml": SUITE, "program.js": PROGRAM });
  await project.write("profiles.yml", "default: db\nprofiles:\n  db: { uri: 'sqlite:t.db' }\n");
  const db = new DatabaseSync(join(project.root, "t.db"));
  db.exec(`CREATE TABLE t AS
    WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < 50000) SELECT n FROM c`);
  db.close();
  const flags = ["-A", "--deny-run", `--config=${join(ROOT, "deno.json")}`];
  const output = await run(Deno.execPath(), ["run", ...flags, join(project.root, "program.js")]);
  assert.deepEqual(JSON.parse(output), ["pass", "fail", "sqlite.query_failed", "engine.timeout"]);
});
