import assert from "node:assert/strict";
import { present } from "../../../lib/graph/conditions/condition.ts";
import {
  deservesPilot,
  groupRequests,
  shareScan,
  sliceScans,
} from "../../../lib/graph/plan/scan_plan.ts";
import { TUNING } from "../../../lib/graph/plan/tuning.ts";
import { nodes, rels } from "../../../lib/graph/population.ts";

const SETTINGS = { tuning: TUNING, evidenceCap: 10 };

function request(order, changes = {}) {
  const { population = nodes("Book"), timeoutMs = 1000, kind = "violation", size = 100 } = changes;
  const test = { population, needs: ["isbn"], ok: present(`p${order}`) };
  return { order, kind, size, test, limits: { timeoutMs } };
}

const orders = (requests) => requests.map(({ order }) => order);

Deno.test("requests share a scan if their population and their time limit are the same", () => {
  const groups = groupRequests([
    request(4),
    request(1, { population: rels("Book") }),
    request(2, { population: nodes() }),
    request(3, { timeoutMs: 5 }),
    request(0),
  ]);
  assert.deepEqual(groups.map(orders), [[0, 4], [1], [2], [3]]);
});

Deno.test("a scan takes at most 96 flags, and none is lost", () => {
  const requests = Array.from({ length: 200 }, (_, order) => request(order));
  const groups = groupRequests(requests);
  assert.deepEqual(groups.map((group) => group.length), [96, 96, 8]);
  assert.deepEqual(groups.flat(), requests);
});

Deno.test("with no forecast, only the examined members are counted apart", () => {
  const group = [request(0), request(1, { kind: "examined" }), request(2, { kind: "excluded" })];
  const { passes } = shareScan(group, SETTINGS);
  assert.deepEqual(passes.map(({ flags }) => orders(flags)), [[0, 2], [1]]);
});

Deno.test("a forecast moves common flags to the counting pass, and late offenders only if they are many", () => {
  const group = [request(0), request(1), request(2), request(3, { kind: "excluded" }), request(4)];
  const flags = [
    { share: 0.01, early: true },
    { share: 0.1, early: true },
    { share: 0.1, early: false },
    { share: 0.1, early: false },
    { share: 0.2, early: false },
  ];
  const { passes } = shareScan(group, SETTINGS, { flags, layout: { keys: 9, large: new Set() } });
  assert.deepEqual(passes.map(({ flags }) => orders(flags)), [[0, 2], [1, 3, 4]]);
});

Deno.test("a long scan gets a pilot and slices, and a short one neither", () => {
  const long = shareScan([request(0, { size: 5_000_000 })], SETTINGS);
  const short = shareScan([request(1, { population: nodes("Author") })], SETTINGS);
  assert.deepEqual([long, short].map((scan) => deservesPilot(scan, TUNING)), [true, false]);

  const [sliced, whole] = sliceScans([long, short], { workers: 2, waitingCosts: [] }, TUNING);
  assert.deepEqual(whole.slices, [[{ conditions: [], cost: 100 * short.passes[0].costPerMember }]]);
  const [slices] = sliced.slices;
  assert.deepEqual(slices.map(({ conditions }) => conditions.map((it) => it.compile())), [
    [{ text: "id(n) % 4096 < $p0", params: { p0: 2048n } }],
    [{ text: "id(n) % 4096 >= $p0", params: { p0: 2048n } }],
  ]);
  const cost = slices[0].cost + slices[1].cost;
  assert.equal(Math.round(cost), Math.round(5_000_000 * long.passes[0].costPerMember));
});
