import assert from "node:assert/strict";
import fc from "fast-check";
import { compareQueries } from "../../../lib/checks/reconcile/compare.ts";
import { Decimal, type Value } from "../../../lib/values/value.ts";
import { rowsSide, terms } from "./sides.ts";

function compare(actual: Value[][], expected: Value[][], within?: number, key: string[] = []) {
  const columns = ["a", "b", "c"].slice(0, (actual[0] ?? expected[0] ?? [0]).length);
  const reads = { actual: rowsSide(columns, actual), expected: rowsSide(columns, expected) };
  return compareQueries(reads, { ...terms(key), within });
}

Deno.test("within is exact at its edge, and applies to numbers alone", async () => {
  const cases: [Value, Value, number, boolean][] = [
    [1.01, new Decimal("1.00"), 0.01, true],
    [1.0100000000000002, 1n, 0.01, false],
    [-0.005, 0.005, 0.01, true],
    [9007199254740993n, 9007199254740992n, 0.5, false],
    [9007199254740993n, 9007199254740992n, 1, true],
    [new Decimal("1e400"), new Decimal("2e400"), 1, false],
    [[0.1 + 0.2, { x: 1.001 }], [0.3, { x: 1n }], 0.01, true],
    [[1], [1, 1], 5, false],
    [null, 0, 1, false],
    [NaN, 0, 1, false],
    [Infinity, Number.MAX_VALUE, 1, false],
    ["1.001", "1", 1, false],
  ];
  for (const [ours, theirs, within, matches] of cases) {
    for (const key of [[], ["a"]]) {
      const { summary } = await compare([[1n, ours]], [[1n, theirs]], within, key);
      assert.equal(summary === "", matches, `${ours} ${theirs} ${key}`);
    }
  }
});

Deno.test("within spares the key, and a different row shows only what is beyond it", async () => {
  const { counts, offenders } = await compare(
    [[1n, 5.5, 9], [2n, 0, 0]],
    [[1n, 5, 7], [3n, 0, 0]],
    1,
    ["a"],
  );
  assert.deepEqual(counts, { missing: 1, extra: 1, different: 1 });
  assert.deepEqual(offenders[2].value, { c: { expected: 7, actual: 9 } });
});

Deno.test("within leaves as few rows as the best pairing does", async () => {
  const small = fc.integer({ min: 0, max: 4 });
  const rows = fc.array(fc.tuple(fc.integer({ min: 0, max: 1 }), small, small), { maxLength: 7 });
  const agrees = fc.asyncProperty(rows, rows, fc.boolean(), async (actual, expected, keyed) => {
    const near = (a: number[], b: number[]) =>
      a.every((it, at) => Math.abs(it - b[at]) <= (keyed && at === 0 ? 0 : 1));
    const most = ([row, ...rest]: number[][], others: number[][]): number =>
      !row ? 0 : Math.max(
        most(rest, others),
        ...others.map((it, at) => near(row, it) ? 1 + most(rest, others.toSpliced(at, 1)) : 0),
      );
    const pairs = most(actual, expected);
    const { counts } = await compare(actual, expected, 1, keyed ? ["a"] : []);
    assert.equal(counts.extra + counts.different, actual.length - pairs);
    assert.equal(counts.missing + counts.different, expected.length - pairs);
  });
  await fc.assert(agrees, { seed: 1, numRuns: 1500 });
});

Deno.test("within finds the one wrong row among many that have no key", async () => {
  const expected = Array.from({ length: 20_000 }, (_, n) => [n % 3, n / 10]);
  const actual = expected.map(([a, b]) => [a, b + 1e-9]).reverse();
  actual[0] = [1, -5];
  const { offenders } = await compare(actual, expected, 0.001);
  assert.deepEqual(offenders.map(({ value }) => value), [{ a: 1, b: 1999.9 }, { a: 1, b: -5 }]);
});

Deno.test("within is suggested for rounding, and not for a real difference", async () => {
  const cases: [Value, Value, boolean][] = [
    [0.1 + 0.2, 0.3, true],
    [Math.fround(0.1), 0.1, true],
    [1_000_000.01, 1_000_000.02, false],
    [9007199254740993n, 9007199254740992n, false],
  ];
  for (const [ours, theirs, isSuggested] of cases) {
    for (const key of [[], ["a"]]) {
      const { advice } = await compare([[1n, ours]], [[1n, theirs]], undefined, key);
      assert.equal(advice.join().includes("within: 0.000001"), isSuggested, `${ours}`);
    }
  }
});

Deno.test("pairing rows for within ends with the check's timeout, or when it is cancelled", async () => {
  const reads = { actual: rowsSide(["a"], [[1.5]]), expected: rowsSide(["a"], [[1.25]]) };
  const options = { ...terms([]), within: 1 };
  const late = { ...options.limits, timeoutMs: 0 };
  await assert.rejects(compareQueries(reads, { ...options, limits: late }), {
    code: "engine.timeout",
  });
  const cancelled = { ...options.limits, signal: AbortSignal.abort(new Error("cancelled")) };
  await assert.rejects(compareQueries(reads, { ...options, limits: cancelled }), /cancelled/);
});
