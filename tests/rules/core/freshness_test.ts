import assert from "node:assert/strict";
import { testRule } from "../../support/rules.ts";

testRule("freshness", "{ label: T, property: at, max_age: 18h }", [
  {
    name: "picks the newest instant across types",
    seed: "(:T {at: date('2019-01-01')}), (:T {at: 'N/A'}), (:T {at: datetime()})",
    bad: 0,
    verify: ({ measured }) => assert.equal(measured.not_temporal, 1),
  },
  {
    name: "fails old values with one aggregate",
    seed: "(:T {at: datetime() - duration('PT19H')}), (:T {at: date('2019-01-01')})",
    bad: 1,
    verify: ({ evidence }) =>
      assert.deepEqual([evidence.total_count, evidence.elements[0].kind], [1, "aggregate"]),
  },
  {
    name: "leaves out values far ahead",
    seed: "(:T {at: date('2019-01-01')}), (:T {at: date('9999-12-31')})",
    bad: 1,
    verify: ({ measured }) => assert.equal(measured.in_future, 1),
  },
  {
    name: "counts a date as its day's end",
    seed: "(:T {at: date({timezone: 'UTC'})})",
    with: "{ label: T, property: at, max_age: 1m }",
    bad: 0,
  },
  {
    name: "reads a local time in its zone",
    seed: "(:T {at: localdatetime({timezone: 'Asia/Tokyo'}) - duration('PT20H')})",
    with: "{ label: T, property: at, max_age: 18h, timezone: Asia/Tokyo }",
    bad: 1,
  },
  { name: "fails when no value is a time", seed: "(:T {at: '2024-01-01'})", bad: 1 },
  {
    name: "errors when no member has the property",
    seed: "(:T)",
    error: "engine.nothing_examined",
  },
]);
