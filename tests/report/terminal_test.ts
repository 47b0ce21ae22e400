import assert from "node:assert/strict";
import { stripVTControlCharacters } from "node:util";
import { renderProblems } from "../../lib/report/problems.ts";
import { renderTerminal } from "../../lib/report/terminal.ts";
import type { CheckResult } from "../../lib/results/results.ts";
import * as make from "../support/results.ts";

const { failed, identity, passed, resultsOf } = make;
const plain = { color: false, identity };
const printed = (check: CheckResult) => renderTerminal(resultsOf([check]), plain);

Deno.test("the terminal names the database, each finding and the outcome", () => {
  const results = make.mixedRun();
  results.run.finished_at = results.run.started_at;
  assert.equal(
    renderTerminal(results, { ...plain, reportPath: "report.html" }),
    `Database shop at db.example.com:7687 (community 5.26.30, 1,200 nodes, 3,400 relationships)

FAIL  orders/known-status  checks/orders.yml:4
      120 of 800 Order nodes have a "status" outside the allowed values
        number: "O-1", value: "Shipped"
        number: "O-2", value: "Shipped"
        number: "O-3", value: "N/A"
        and 117 more
      Commonest values of the 50 listed: "Shipped" ×34, "N/A" ×16
      To list them all: graphcheck offenders orders/known-status

ERROR orders/has-number  checks/orders.yml:4
      No node has the label "Ordr"
      Fix: Replace it with "Order" [engine.schema_reference_missing]

WARN  orders/has-note  checks/orders.yml:4
      1 of 800 Order nodes have a "status" outside the allowed values
        number: "O-1", value: "Shipped"

SKIP  orders/drafted  checks/orders.yml:4
      A draft awaiting approval: review it with "graphcheck try", then remove "generated"

1 of 5 checks failed.
1 failed, 1 errored, 1 warned, 1 skipped, 1 passed · score 30 · 0ms · exit 1 (failed)
1 drafted check awaits approval and was not run.
To approve, review with "graphcheck try checks/orders.yml", then delete "generated: true" from that file.
Report: report.html
`,
  );
});

Deno.test("colour adds nothing but colour", () => {
  const results = make.mixedRun();
  const coloured = renderTerminal(results, { identity, color: true });
  assert.notEqual(coloured, renderTerminal(results, plain));
  assert.equal(stripVTControlCharacters(coloured), renderTerminal(results, plain));
});

Deno.test("a pass is named when a waiver has expired or is unused", () => {
  const waivers = ["used", "unused", "expired"]
    .map((status) => ({ key: { id: status }, reason: "Old", until: "2020-01-01", status }));
  const text = printed(passed("a", { measured: { waived: 1, waivers } }));
  assert.match(text, /PASS {2}orders\/a[^]*"unused"} matches no[^]*"expired"} expired after 2020/);
  assert.doesNotMatch(text, /"used"/);
});

Deno.test("a row keeps the query's column order, and a relationship names its ends", () => {
  const row = { id: "row:1", key: {}, kind: "missing", value: { a: null, b: 1 } };
  const measured = { columns: ["b", "a"] };
  assert.match(
    printed(failed("a", 1, { pattern: "competency-shape", offenders: [row], measured })),
    /missing, b: 1, a: null\n/,
  );
  const rel = { id: "5", key: { at: 3, from: { id: 1 }, to: { id: 2 } }, value: null };
  assert.match(
    printed(failed("a", 1, { offenders: [rel] })),
    / from: {id: 1}, to: {id: 2}, at: 3\n/,
  );
});

Deno.test("a node in a row reads as it does in Cypher", () => {
  const node = { kind: "node", id: "4", labels: ["Book"], properties: { isbn: "1" } };
  const offenders = [{ id: "4", key: {}, value: { b: node } }];
  const text = printed(failed("a", 1, { pattern: "competency-shape", offenders }));
  assert.ok(text.includes('b: (:Book {isbn: "1"})\n'));
});

Deno.test("a result without offenders lists element ids", () => {
  const check = failed("a", 1, { measured: { offenders: "something else" } });
  assert.match(printed(check), /element id: 4:db:0, labels: Order\n/);
});

Deno.test("stored text cannot drive the terminal or a CI runner", () => {
  for (const text of [make.ACTIVE_TEXT, "::error::boom"]) {
    const problem = { code: "a.b", message: text, fix: text };
    const output = renderTerminal(make.runSaying(text), plain) +
      renderProblems([problem, {
        ...problem,
        at: { file: text, line: 1, column: 1, excerpt: text },
      }], false);
    assert.doesNotMatch(output, /^\s*::|##\[|[^\P{Cc}\n]|\u202e/mu);
  }
});

Deno.test("a problem shows its place, a caret, its fix and its code", () => {
  const at = {
    file: "checks/a.yml",
    line: 4,
    column: 12,
    excerpt: "    check: completness # typo",
  };
  const problem = { code: "suite.unknown_check", message: "No such rule", fix: "Rename it" };
  assert.equal(
    renderProblems([{ ...problem, at }, problem], false),
    `checks/a.yml:4:12: No such rule
  4 |     check: completness # typo
    |            ^^^^^^^^^^^
  fix: Rename it [suite.unknown_check]

suite.unknown_check: No such rule
Fix: Rename it
`,
  );
});
