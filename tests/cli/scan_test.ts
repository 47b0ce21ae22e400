import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { scratchProject } from "../support/cli.ts";
import { scratchNeo4j } from "../support/neo4j.ts";

const USERS = `UNWIND range(1, 40) AS i CREATE (:User {id: i,
  email: CASE i WHEN 1 THEN 'NULL' WHEN 2 THEN ' two@example.org' ELSE 'u' + i + '@example.org' END})`;

Deno.test("scan needs only the environment, stores nothing, and masks what is personal", async () => {
  await using db = await scratchNeo4j(USERS);
  await using project = await scratchProject({}, db);
  for (const file of ["graphcheck.yml", "profiles.yml"]) Deno.removeSync(join(project.root, file));
  project.env = { NEO4J_URI: db.uri, NEO4J_USERNAME: db.user, NEO4J_PASSWORD: db.password };
  const { code, stdout } = await project.cli("scan");
  assert.equal(code, 0);
  assert.match(
    stdout,
    /User.email {2}1 of 40 \(2.5%\) hold a placeholder.*\n +"NULL" +in \{id: 1\}/,
  );
  assert.match(stdout, /" xxx@xxxxxxx.xxx" +in \{id: 2\}/);
  assert.doesNotMatch(stdout, /example\.org/);
  const { findings } = JSON.parse(
    (await project.cli("scan", "--json", "--reveal", "--all")).stdout,
  );
  const { kind, label, property, count, population, examples } = findings.find(({ kind }) =>
    kind === "whitespace"
  );
  assert.deepEqual(
    [kind, label, property, count, population, examples[0].value],
    ["whitespace", "User", "email", 1, 40, " two@example.org"],
  );
  const personal = findings.find(({ kind }) => kind === "personal_data");
  assert.doesNotMatch(JSON.stringify(personal), /example\.org/);
  assert.equal(existsSync(join(project.root, ".graphcheck")), false);
});

Deno.test("each step from a scan to a passing run names the next", async () => {
  await using db = await scratchNeo4j(USERS);
  await using project = await scratchProject({}, db);
  const written = await project.cli("scan", "--write", "checks/draft.yml");
  assert.match(written.stdout, /Drafted \d+ checks[^]*first baseline[^]*try checks\/draft.yml\n$/);
  const draft = Deno.readTextFileSync(join(project.root, "checks/draft.yml"));
  assert.doesNotMatch(draft, /example\.org/);

  const trial = await project.cli("try", "checks/draft.yml");
  assert.equal(trial.code, 1);
  assert.match(trial.stdout, /FAIL +draft\/User.email.not_in[^]*nothing was published/);
  assert.match(trial.stdout, /delete "generated: true"[^]*waive --all[^]*graphcheck run/);
  assert.equal(existsSync(join(project.root, ".graphcheck/runs")), false);
  assert.equal((await project.cli("run")).code, 2);

  await project.write("checks/draft.yml", draft.replace(/^generated: true$/m, ""));
  const again = await project.cli("scan", "--write", "checks/draft.yml");
  assert.deepEqual([again.code, /never replaces/.test(again.stderr)], [1, true]);
  const waived = await project.cli("waive", "--all", "--reason", "Before checks");
  assert.deepEqual([waived.code, /graphcheck run/.test(waived.stdout)], [0, true]);
  assert.equal((await project.cli("run")).code, 0);
});

Deno.test("scan says that an empty database is empty, and drafts nothing from it", async () => {
  await using db = await scratchNeo4j();
  await using project = await scratchProject({}, db);
  assert.match((await project.cli("scan")).stdout, /empty, so nothing was examined/);
  assert.match((await project.cli("scan", "--write", "draft.yml")).stderr, /scan.nothing_to_draft/);
});
