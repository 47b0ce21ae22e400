// Pins what people read. The inputs in fixtures/reports/ are two real runs on the demo's bookshop
// and the SQLite example, with data and a tolerance changed in between, and a run of the config.hcl
// example. Together they have every kind of check, waivers, a sample, masks, an error and a draft.
import { fileURLToPath } from "node:url";
import { renderChanges } from "../../lib/report/changes.ts";
import { renderDiff } from "../../lib/report/diff.ts";
import { renderFormat } from "../../lib/report/formats.ts";
import { renderHtml } from "../../lib/report/html.ts";
import { renderProfile } from "../../lib/report/profile.ts";
import { renderScan } from "../../lib/report/scan.ts";
import { renderTerminal } from "../../lib/report/terminal.ts";
import { diffBaselines } from "../../lib/results/baseline/diff.ts";
import { readBaseline } from "../../lib/results/baseline/read.ts";
import { changesOf } from "../../lib/results/changes.ts";
import { digestOf } from "../../lib/results/digest.ts";
import { readResults } from "../../lib/results/read.ts";
import { redactResults } from "../../lib/results/redact.ts";
import { parseJson } from "../../lib/values/json.ts";
import { failedRun, identity } from "../support/results.ts";
import { assertSnapshot } from "../support/snapshot.ts";

const fixture = (path) => fileURLToPath(new URL(`../fixtures/${path}.json`, import.meta.url));
const pin = (name, text) => assertSnapshot(import.meta, name, text);

/** The same run with an id and times that do not change from one test to the next. */
function fixed(results) {
  const time = "2031-03-04T05:06:07.000000Z";
  return { ...results, run: { ...results.run, id: "run", started_at: time, finished_at: time } };
}

const before = await readResults(fixture("reports/before"));
const after = await readResults(fixture("reports/after"));
const RUNS = {
  suites: after,
  hcl: await readResults(fixture("reports/hcl")),
  redacted: fixed(redactResults(after)),
  graphcheck: await readResults(fixture("results/2.0-python-0.4.0")),
  failed: fixed(failedRun()),
};

for (const [name, results] of Object.entries(RUNS)) {
  Deno.test(`the text formats of a run read as pinned: ${name}`, async () => {
    pin(`${name}.terminal`, renderTerminal(results, { color: false, identity }));
    for (const format of ["markdown", "junit", "github"] as const) {
      pin(`${name}.${format}`, await renderFormat(format, results, { identity }));
    }
  });
}

Deno.test("the terminal's colours are as pinned", () => {
  pin("hcl.colours", renderTerminal(RUNS.hcl, { color: true, identity }));
});

Deno.test("the body of the page is as pinned", () => {
  const page = renderHtml(after, { identity, history: [digestOf(before)] });
  pin("suites.html", page.slice(page.indexOf("<body>"), page.indexOf("</body>")));
});

Deno.test("the keys that redaction keeps are as pinned", () => {
  const lines = [after, RUNS.hcl].flatMap((results) => redactResults(results).checks)
    .map(({ measured, expected }) => `${Object.keys(measured ?? {})} | ${Object.keys(expected)}\n`);
  pin("redacted.keys", lines.join(""));
});

Deno.test("changes read as pinned, in both directions", () => {
  for (const [name, previous, latest] of [["worse", before, after], ["better", after, before]]) {
    const pairs = latest.checks.map((check, at) => ({ before: previous.checks[at], after: check }));
    const changes = changesOf({ latest, previous, pairs, scoresBefore: new Map() });
    pin(`changes.${name}`, renderChanges(changes, false));
  }
});

Deno.test("a profile, a diff and a scan read as pinned", () => {
  const old = readBaseline(fixture("reports/before-baseline"));
  const baseline = readBaseline(fixture("reports/after-baseline"));
  pin("profile", renderProfile(baseline, "baselines/shop.json", false));

  const comparison = {
    before: { name: "old", baseline: old },
    after: { name: "new", baseline },
    differences: diffBaselines(old, baseline),
  };
  const anHourLater = new Date(Date.parse(baseline.generated_at) + 3_600_000);
  pin("diff", renderDiff(comparison, false, anHourLater));

  const { findings } = parseJson(Deno.readTextFileSync(fixture("reports/scan")));
  pin("scan", renderScan({ ...baseline, findings }, false));
});
