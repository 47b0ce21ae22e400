import assert from "node:assert/strict";
import { join } from "node:path";
import fc from "fast-check";
import { FORMATS, renderFormat } from "../../lib/report/formats.ts";
import { renderHtml } from "../../lib/report/html.ts";
import { renderTerminal } from "../../lib/report/terminal.ts";
import { digestOf } from "../../lib/results/digest.ts";
import { readResults } from "../../lib/results/read.ts";
import { redactResults } from "../../lib/results/redact.ts";
import { publishRun } from "../../lib/results/store.ts";
import * as make from "../support/results.ts";
import { SEEDED } from "./arbitrary.ts";

// Every name and value holds one of these marks, which no escaping would alter.
const MARKS = /zqxj|987654321987/i;
const name = fc.string({ unit: "binary", maxLength: 4 }).map((text) => `zqxj${text}`);
const { data } = fc.letrec((tie) => ({
  data: fc.oneof(
    { maxDepth: 3 },
    name,
    fc.constant(987654321987),
    fc.array(tie("data"), { maxLength: 3 }),
    fc.dictionary(name, tie("data"), { maxKeys: 3 }),
  ),
}));
const ownKey = fc.constantFrom("findings", "equals", "values", "columns", "current", "waive");
const map = fc.dictionary(fc.oneof(name, ownKey), data as fc.Arbitrary<never>, { maxKeys: 4 });

function secretRun(text: string, measured: object, expected: object, params: object) {
  const results = make.runSaying(text);
  const { target } = results.run;
  Object.assign(target!, { edition: "community", server_version: "5.26.30", fingerprint: text });
  Object.assign(target!, { labels: [text], relationship_types: [text] });
  results.suites[0].source_sha = text;
  const [failure, broken] = results.checks;
  broken.error!.code = "neo4j.query_failed";
  failure.evidence!.elements = [{ kind: "rel", id: text, labels: [text], type: text }];
  Object.assign(failure.measured!, measured);
  Object.assign(failure.expected, expected);
  Object.assign(failure.params!, params);
  return results;
}

Deno.test("no name or value survives in any redacted artifact", async () => {
  const property = fc.asyncProperty(name, map, map, map, fc.boolean(), async (...drawn) => {
    const [text, measured, expected, params, runFails] = drawn;
    using dir = make.scratchDirectory();
    const identity = { host: text, port: 987654321987, database: text };
    const original = runFails
      ? make.resultsOf([], { error: { code: "run.configuration", message: text, fix: text } })
      : secretRun(text, measured, expected, params);
    assert.match(await renderFormat("json", original, { identity }), MARKS);

    const results = redactResults(original);
    const html = renderHtml(results, { identity, history: [digestOf(original)] });
    const directory = await publishRun(dir.path, { results, html, identity });
    const artifacts = [
      results.run.id,
      renderTerminal(results, { color: false, identity }),
      ...await Promise.all(FORMATS.map((format) => renderFormat(format, results, { identity }))),
      ...[...Deno.readDirSync(directory)].map((it) =>
        Deno.readTextFileSync(join(directory, it.name))
      ),
    ];
    for (const artifact of artifacts) assert.doesNotMatch(artifact, MARKS);
    assert.deepEqual((await readResults(directory)).totals, original.totals);
  });
  await fc.assert(property, { ...SEEDED, numRuns: 100 });
});

Deno.test("redaction keeps counts and our own keys, and drops offenders", () => {
  const [check] = redactResults(make.resultsOf([make.failed("a", 70)])).checks;
  assert.deepEqual([check.suite_id, check.id, check.evidence?.total_count], [
    "suite-1",
    "check-1",
    70,
  ]);
  assert.deepEqual(check.measured, { violations: "[REDACTED]", population: "[REDACTED]" });
  assert.deepEqual(check.params, { "key-1": ["[REDACTED]", "[REDACTED]"] });
});

Deno.test("twelve labels get aliases in the order that the format requires", () => {
  const target = { ...make.target, labels: [..."ABCDEFGHIJKL"] };
  const labels = redactResults(make.resultsOf([], { target })).run.target!.labels!;
  assert.deepEqual(labels.slice(0, 5), ["label-1", "label-10", "label-11", "label-12", "label-2"]);
});

Deno.test("an alias is never a name that was hidden", () => {
  const { checks } = redactResults(make.resultsOf([make.passed("a"), make.passed("check-1")]));
  assert.deepEqual(checks.map((check) => check.id), ["check-2", "check-3"]);
});
