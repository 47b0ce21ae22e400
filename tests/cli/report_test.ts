import assert from "node:assert/strict";
import { join } from "node:path";
import { readResults } from "../../lib/results/read.ts";
import { scratchProject } from "../support/cli.ts";
import { failedRun, mixedRun, publish } from "../support/results.ts";

async function projectWithRuns() {
  const project = await scratchProject();
  const artifacts = join(project.root, ".graphcheck");
  const ids = [await publish(artifacts, failedRun()), await publish(artifacts, mixedRun())];
  return Object.assign(project, { ids, runs: join(artifacts, "runs") });
}

Deno.test("report lists the runs newest first, and prunes the old ones", async () => {
  await using project = await projectWithRuns();
  const [old, newest] = project.ids;
  const lines = (await project.cli("report", "--list")).stdout.trimEnd().split("\n");
  assert.match(
    lines[1],
    RegExp(`${newest} +${old} .* failed +partial +shop at .*:7687 +orders 30$`),
  );
  assert.match(lines[2], RegExp(`${old} +- .* could not run +failed`));
  assert.match((await project.cli("report", "--prune", "--keep", "1")).stdout, /Deleted 1 run /);
  assert.ok(!(await project.cli("report", "--history")).stdout.includes(old));
});

Deno.test("report prints any stored run, in any format", async () => {
  await using project = await projectWithRuns();
  const json = await project.cli("report", "--format", "json");
  const stored = await Deno.readTextFile(join(project.runs, "latest/results.json"));
  assert.deepEqual([json.code, json.stdout], [0, stored]);
  assert.match((await project.cli("report", project.ids[0])).stdout, /Fix: Start the server/);
  await project.cli("report", project.ids[0], "--format", "junit", "-o", "out/junit.xml");
  assert.match(await Deno.readTextFile(join(project.root, "out/junit.xml")), /neo4j.unreachable/);
});

Deno.test("report --open hands the page to the browser, or says where it is", async () => {
  await using project = await projectWithRuns();
  await project.write("browser", '#!/bin/sh\nprintf %s "$1" > opened\n');
  project.env.BROWSER = join(project.root, "browser");
  await Deno.chmod(project.env.BROWSER, 0o755);
  assert.equal((await project.cli("report", "--open", project.ids[0])).code, 0);
  const page = join(project.runs, project.ids[0], "report.html");
  assert.equal(await Deno.readTextFile(join(project.root, "opened")), page);

  for (project.env.BROWSER of ["false", join(project.root, "absent")]) {
    const { code, stderr } = await project.cli("report", "--open");
    assert.equal(code, 1);
    assert.match(stderr, /Open .*latest\/report.html yourself/);
  }
});

Deno.test("report refuses bad flags and ids, and deletes nothing", async () => {
  await using project = await projectWithRuns();
  const cases = [
    ["", 0, /^$/],
    ["--prune", 2, /go together/],
    ["--prune --keep 0", 2, /whole number/],
    ["latest --prune --keep 1", 2, /no run id/],
    ["--list --open", 2, /exclude/],
    ["--format pdf", 2, /junit/],
    ["--open nothing", 1, /results.not_found/],
    ["../.. --format json", 1, /run.invalid_id/],
  ] as const;
  for (const [args, exit, message] of cases) {
    const { code, stderr } = await project.cli("report", ...args.split(" ").filter(Boolean));
    assert.equal(code, exit, args);
    assert.match(stderr, message);
  }
  for (const id of project.ids) await readResults(join(project.runs, id));
});

Deno.test("redact writes beside its source, and never over it", async () => {
  await using project = await projectWithRuns();
  const source = join(project.runs, "latest/results.json");
  assert.equal((await project.cli("redact", ".graphcheck/runs/latest")).code, 0);
  const copy = await readResults(join(project.runs, "latest/results.redacted.json"));
  assert.deepEqual([copy.run.redaction.applied, copy.totals.fail], [true, 1]);

  await Deno.symlink(source, join(project.root, "link.json"));
  await project.write("bad.json", "{}");
  const cases = [
    [[source, "-o", "link.json"], 2],
    [[source, "-o", "absent/a.json"], 2],
    [["absent.json"], 2],
    [[], 2],
    [["bad.json"], 1],
  ] as const;
  for (const [args, exit] of cases) assert.equal((await project.cli("redact", ...args)).code, exit);
  assert.equal((await readResults(source)).run.redaction.applied, false);
});
