import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { redactResults } from "../../lib/results/redact.ts";
import { storedIdentity } from "../../lib/results/recent.ts";
import { runPath } from "../../lib/results/layout.ts";
import { pastOutcomes, recentRuns } from "../../lib/results/recent.ts";
import { checkWritable, publishRun } from "../../lib/results/store.ts";
import {
  failed,
  failedRun,
  identity,
  mixedRun,
  passed,
  publish,
  resultsOf,
  scratchDirectory,
  skipped,
  target,
} from "../support/results.ts";

const elsewhere = { ...identity, host: "staging.example.com" };

Deno.test("publishRun() puts the same bytes in the run's directory and in latest", async () => {
  using dir = scratchDirectory();
  await publish(dir.path, mixedRun());
  const directory = await publishRun(dir.path, { results: mixedRun(), html: "page", identity });
  for (const name of ["results.json", "report.html", "database.json", "digest.json"]) {
    assert.deepEqual(
      await Deno.readFile(join(dir.path, "runs/latest", name)),
      await Deno.readFile(join(directory, name)),
    );
  }
  assert.deepEqual(storedIdentity(directory), identity);
});

Deno.test("publishRun() never overwrites a run", async () => {
  using dir = scratchDirectory();
  const results = mixedRun();
  const directory = await publishRun(dir.path, { results, html: "first", identity });
  await assert.rejects(publish(dir.path, results), { code: "run.artifact_failed" });
  assert.equal(await Deno.readTextFile(join(directory, "report.html")), "first");
});

Deno.test("publishRun() leaves nothing in latest that describes the run before", async () => {
  using dir = scratchDirectory();
  await publish(dir.path, mixedRun());
  const latest = runPath(dir.path, "latest");
  await Deno.writeTextFile(join(latest, "summary.json"), "{}");
  await publish(dir.path, redactResults(mixedRun()));
  assert.equal(storedIdentity(latest), null);
  assert.ok(!existsSync(join(latest, "summary.json")));
});

Deno.test("publishRun() stores a run on a database with any name", async () => {
  using dir = scratchDirectory();
  for (const database of ["../../x", "客户", "", `/${"deep/".repeat(100)}a.db`]) {
    const results = resultsOf([], { target: { ...target, database } });
    await publish(dir.path, results);
    assert.ok(existsSync(join(dir.path, "runs", results.run.id, "results.json")));
  }
});

Deno.test("a link in place of latest is refused, and not followed", async () => {
  using dir = scratchDirectory();
  using other = scratchDirectory();
  await Deno.mkdir(join(dir.path, "runs"));
  await Deno.symlink(other.path, runPath(dir.path, "latest"));
  await assert.rejects(checkWritable(dir.path), { code: "run.artifact_failed" });
  await assert.rejects(publish(dir.path, mixedRun()), { code: "run.artifact_failed" });
  assert.deepEqual([...Deno.readDirSync(other.path)], []);
});

Deno.test("runPath() refuses an id that is not a name inside runs/", () => {
  for (const id of ["", ".", "..", "../x", "a/b", "a\\b", "/tmp", "C:x", ".staging", "a\0"]) {
    assert.throws(() => runPath("artifacts", id), { code: "run.invalid_id" });
  }
});

Deno.test("recentRuns() gives the newest runs that checked this database", async () => {
  using dir = scratchDirectory();
  assert.deepEqual(await recentRuns(dir.path, identity, 2), []);
  for (const count of [1, 2, 3]) await publish(dir.path, resultsOf([failed("a", count)]));
  await publish(dir.path, resultsOf([failed("a", 9)]), elsewhere);
  await publish(dir.path, failedRun());
  const damaged = await publish(dir.path, resultsOf([failed("a", 8)]));
  await Deno.writeTextFile(join(runPath(dir.path, damaged), "digest.json"), "[");
  const runs = await recentRuns(dir.path, identity, 2);
  assert.deepEqual(runs.map((run) => run.counts), [[3], [2]]);
});

Deno.test("pastOutcomes() looks past runs that did not judge the check", async () => {
  using dir = scratchDirectory();
  const runId = await publish(dir.path, resultsOf([failed("a", 7)]));
  await publish(dir.path, resultsOf([skipped("a", "not_run")]));
  await publish(dir.path, resultsOf([passed("a", { suite_id: "other" })]));
  await publish(dir.path, resultsOf([passed("a")]), elsewhere);
  const [outcome] = pastOutcomes(dir.path, identity, { suite_id: "orders", id: "a" });
  assert.partialDeepStrictEqual(outcome, { verdict: "fail", count: 7, runId });
  assert.deepEqual([...pastOutcomes(dir.path, identity, { suite_id: "orders", id: "b" })], []);
});
