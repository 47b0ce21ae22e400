import assert from "node:assert/strict";
import fc from "fast-check";
import type { Cell } from "../../../lib/values/cell.ts";
import { TextCounts } from "../../../lib/checks/reconcile/text_counts.ts";

Deno.test("counts agree with a Map's as entries come, cancel and are dropped", () => {
  const counts = new TextCounts();
  const model = new Map<string, number>();
  const odd = ["", "a", "a\0", "客户😀", "é".repeat(200_000)];
  for (let i = 0, seed = 1; i < 200_000; i++) {
    seed = seed * 48_271 % 2_147_483_647;
    const text = i % 1000 < 5 ? odd[i % 1000] : `row ${seed % 30_011}`;
    const change = seed & 64 ? 1 : -1;
    counts.add(text, change);
    model.set(text, (model.get(text) ?? 0) + change);
  }
  for (const [text, count] of model) assert.equal(counts.get(text), count);
  for (const sign of [1, -1] as const) {
    assert.deepEqual(
      new Map(counts.positions(sign).map((at) => [counts.textAt(at), counts.countAt(at)])),
      new Map([...model].filter(([, count]) => sign * count > 0)),
    );
  }
  for (const [text, count] of model) counts.add(text, -count);
  assert.equal(counts.bytes, 0);
});

Deno.test("a row counts as its JSON", () => {
  const counts = new TextCounts();
  const rows = fc.array(fc.oneof(fc.string(), fc.integer(), fc.jsonValue({ maxDepth: 1 })));
  const isItsJson = fc.property(rows, (row) => {
    counts.add(row as Cell[], 1);
    assert.equal(counts.add(JSON.stringify(row), -1), 1);
  });
  fc.assert(isItsJson, { seed: 1, numRuns: 2000 });
});
