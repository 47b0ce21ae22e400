import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { scratchProject } from "../support/cli.ts";

const asking = (id: string) =>
  `competency: [{ id: ${id}, question: Q, query: SELECT 1, expect: { rows: { exactly: 1 } } }]`;

Deno.test("--project picks the project, and typed paths start from the working directory", async () => {
  await using outer = await scratchProject({
    "checks/outer.yml": asking("outer"),
    "shop/graphcheck.yml": "project: shop\nchecks: checks\nartifacts: .graphcheck",
    "shop/profiles.yml": "default: crm\nprofiles: { crm: { uri: 'sqlite:crm.db' } }",
    "shop/crm.db": "",
    "shop/checks/inner.yml": asking("inner"),
  });
  const has = (path: string) => existsSync(join(outer.root, path));

  const ran = await outer.cli("run", "--project", "shop");
  assert.equal(ran.code, 0, ran.stdout + ran.stderr);
  assert.match(ran.stdout, /shop.\.graphcheck.runs/);
  assert.deepEqual([has("shop/.graphcheck/runs"), has(".graphcheck")], [true, false]);

  const tried = await outer.cli("--project", "shop", "try", "shop/checks/inner.yml");
  assert.equal(tried.code, 0, tried.stdout + tried.stderr);

  await outer.cli("--project=shop", "report", "--format", "junit", "-o", "out.xml");
  assert.deepEqual([has("out.xml"), has("shop/out.xml")], [true, false]);

  const file = await outer.cli("run", "--project", "graphcheck.yml");
  assert.deepEqual([file.code, /which is a file/.test(file.stderr)], [3, true]);
  assert.match((await outer.cli("list", "--project", "shpo")).stderr, /which does not exist/);
});
