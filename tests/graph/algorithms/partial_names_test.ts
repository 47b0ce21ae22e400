import assert from "node:assert/strict";
import { HUB_DEGREE, partialNames } from "../../../lib/graph/algorithms/partial_names.ts";

/** Each entity is `[name, neighbours, labels]`, and its id is its position. */
function pairsAmong(...rows) {
  const work = partialNames(
    rows.map(([name, near = [-1], labels = []], id) => (
      { id, name, labels, neighbours: new Set(near) }
    )),
  );
  let step = work.next();
  while (!step.done) step = work.next();
  return step.value.map(({ short, full }) => `${short.name} < ${full.name}`);
}

Deno.test("a part of a name is whole words, in order", () => {
  const alike = [
    ["RIVERA", "SAM RIVERA"],
    ["sam", "Sam Rivera"],
    ["Sam Rivera", "Dr. Sam J. Rivera"],
    ["Rivera", "Rivera, Sam"],
    ["Acme", "ACME_CORP"],
  ];
  for (const [short, full] of alike) {
    assert.deepEqual(pairsAmong([full], [short]), [`${short} < ${full}`]);
  }
  const apart = [
    ["RIVER", "SAM RIVERA"],
    ["ANA RIVERA", "SAM RIVERA"],
    ["RIVERA", "rivera"],
    ["APOLLO", "APOLLO 11"],
    ["LEEDS", "UNIVERSITY OF LEEDS"],
    ["SAM RIVERA", "SAM RIVERA JR."],
    ["SAM", "SAM RIVERA'S FIRM"],
    ["SHOPS", "BAKERS' SHOPS"],
    ["MISSION", "MISSION TO MARS"],
    ["RIVERA", "MRS. RIVERA"],
    ["", "SAM"],
  ];
  for (const [short, full] of apart) assert.deepEqual(pairsAmong([short], [full]), [], full);
});

Deno.test("two entities are one only if their neighbours and kinds agree", () => {
  const found = (short, full) => pairsAmong(["YORK", ...short], ["NEW YORK", ...full]).length;
  assert.equal(found([[7, 8]], [[7, 9, 10, 11]]), 1);
  assert.equal(found([[7, 8, 12]], [[7, 9, 10, 11]]), 0);
  assert.equal(found([[7, 1]], [[7, 0]]), 0);
  assert.equal(found([[7], ["Person"]], [[7], ["City"]]), 0);
  assert.equal(found([[7], []], [[7], ["City"]]), 1);
});

Deno.test("a third of the neighbours is enough if they are ten", () => {
  const from = (first) => Array.from({ length: 27 }, (_, i) => first + i);
  assert.equal(pairsAmong(["RIVERA", from(100)], ["SAM RIVERA", from(117)]).length, 1);
  assert.equal(pairsAmong(["RIVERA", from(100)], ["SAM RIVERA", from(118)]).length, 0);
});

Deno.test("of several fuller names, the one that shares most is given", () => {
  assert.deepEqual(
    pairsAmong(["RIVERA", [7, 8]], ["ANA RIVERA", [7]], ["SAM RIVERA", [7, 8]]),
    ["RIVERA < SAM RIVERA"],
  );
});

Deno.test("a hub alone is no evidence", () => {
  const crowd = Array.from({ length: HUB_DEGREE }, (_, i) => [`P${i}`, [-1]]);
  assert.deepEqual(pairsAmong(["RIVERA", [-1]], ["SAM RIVERA", [-1]], ...crowd), []);
  assert.equal(pairsAmong(["RIVERA", [-1, -2]], ["SAM RIVERA", [-1, -2]], ...crowd).length, 1);
});
