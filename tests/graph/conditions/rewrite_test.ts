import assert from "node:assert/strict";
import {
  and,
  eachItem,
  hasType,
  inRange,
  isIn,
  linked,
  matchesRegex,
  not,
  or,
  ordered,
  rawCondition,
} from "../../../lib/graph/conditions/condition.ts";
import {
  cheaperEquivalent,
  cheaperSufficient,
  cheaperTogether,
} from "../../../lib/graph/conditions/rewrite.ts";
import { cypher } from "../../../lib/graph/cypher.ts";

const assertKept = (rewrite, condition) => assert.deepEqual(rewrite(condition), condition);
const isEven = (value) => cypher`${value} % 2 = 0`;

Deno.test("a value that should be a list is not tried as a single one", () => {
  assertKept(cheaperSufficient, { ...eachItem("x", matchesRegex("x", "a+")), expectsLists: true });
});

Deno.test("a set becomes a map only if no other type has the same text", () => {
  assert.deepEqual(
    cheaperEquivalent(or(eachItem("x", isIn("x", ["new", "on hold"])))),
    or(eachItem("x", { kind: "inWords", property: "x", words: ["new", "on hold"] })),
  );
  for (const other of ["1", "true", "NaN", "2024-01-31", "P1D", 1n]) {
    assertKept(cheaperEquivalent, isIn("x", ["new", other]));
  }
});

Deno.test("a bracket of digits is shortened only in a simple code", () => {
  assert.deepEqual(
    cheaperEquivalent(matchesRegex("x", "O-[0-9]{4}-[0-9]+")),
    matchesRegex("x", "O-\\d{4}-\\d+"),
  );
  for (const regex of ["\\[0-9]", "\\Q[0-9]\\E", "(?U)[0-9]"]) {
    assertKept(cheaperEquivalent, matchesRegex("x", regex));
  }
});

Deno.test("a far label is left out only if it is implied", () => {
  const condition = linked({ direction: "out", rel_type: "R", to_label: "A" });
  assertKept(cheaperEquivalent, condition);
  assert.deepEqual(cheaperEquivalent({ ...condition, scansStoredDegree: true }).links, {
    direction: "out",
    rel_type: "R",
    to_label: null,
  });
});

Deno.test("raw Cypher gives way to its faster form", () => {
  const faster = (value) => cypher`${value} IN [0, 2]`;
  assert.equal(cheaperEquivalent(rawCondition(["x"], isEven, { faster })).write, faster);
});

Deno.test("a single value is tested without a loop, and a list never passes for one", () => {
  const positive = inRange("x", { min: 0n });
  assert.deepEqual(cheaperSufficient(eachItem("x", positive)), positive);
  const allowed = not(isIn("x", ["N/A"]));
  assert.deepEqual(
    cheaperSufficient(eachItem("x", allowed)),
    and(allowed, not(hasType("x", "list"))),
  );
  assertKept(cheaperSufficient, eachItem("x", and(positive, rawCondition(["x"], isEven))));
});

Deno.test("a loop stays if its condition is true of a missing value", () => {
  assertKept(cheaperSufficient, eachItem("x", not(hasType("x", "string"))));
});

Deno.test("a pair is first compared as it is stored", () => {
  assert.equal(cheaperSufficient(ordered("x", "y", "parsed")).compare, "plain");
});

Deno.test("nothing inside a not is rewritten", () => {
  assertKept(cheaperEquivalent, not(isIn("x", ["new"])));
  assertKept(cheaperSufficient, not(eachItem("x", isIn("x", ["new"]))));
  assertKept(cheaperSufficient, not(ordered("x", "y", "parsed")));
});

Deno.test("two tests of order do not each leave ruling out text to the other", () => {
  const both = [ordered("x", "y", "stored"), ordered("y", "z", "stored")].map(cheaperSufficient);
  assertKept(cheaperTogether, both);
  assert.equal(cheaperTogether([both[0], inRange("y", { min: 0n })])[0].compare, "bare");
});
